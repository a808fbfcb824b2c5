"""Rounds: initiative, steps, the orders that wait for them, and morale."""

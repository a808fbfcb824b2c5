"""Rounds: initiative, steps, held orders and morale."""

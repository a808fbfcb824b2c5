"""Stunts: what a player tries in their own words, and how the GM rules on it."""

"""Dice: plain rolls and macros."""

"""Dice and stat lines: parse, print, roll."""

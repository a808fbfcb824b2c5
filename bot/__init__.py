"""Boxcars: a Discord dice-and-combat bot for old-school D&D."""

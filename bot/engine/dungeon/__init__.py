"""The dungeon: turns, light, wandering monsters, checks and blind rolls."""

"""The sheet: a character as the system in play works it out, and what is done from it."""

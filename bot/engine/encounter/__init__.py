"""The encounter: opening and closing a fight, and who is in it."""

"""The encounter: opening and closing a fight, who is in it, its tracker, undo and its log."""

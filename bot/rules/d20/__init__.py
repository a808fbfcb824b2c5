"""The d20 system: the classic attack roll against THAC0 less AC."""

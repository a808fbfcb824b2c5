"""Random tables: saving them, and how a roll on one reads."""

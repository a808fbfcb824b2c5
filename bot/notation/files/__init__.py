"""The two kinds of bestiary file, each cut into rows."""

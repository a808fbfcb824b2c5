"""/help: written guides, and a page for each spell, condition, item and table option."""

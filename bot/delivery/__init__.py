"""Taking an interaction in, and getting its reply and the tracker back to Discord."""

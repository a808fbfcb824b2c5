"""What each command does to a fight."""

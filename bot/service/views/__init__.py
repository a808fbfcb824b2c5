"""What each reader may see. Nothing here changes a fight."""

"""Combat: attacks, shields, retreats and their odds."""

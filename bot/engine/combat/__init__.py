"""Combat: melee and missile attacks, shields, retreats, parries and the ranks."""

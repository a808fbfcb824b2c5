"""The party: its card, rests, awards, levels and new characters."""

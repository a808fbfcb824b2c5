"""The party: what lasts between fights, and its rests, awards, levels and new characters."""

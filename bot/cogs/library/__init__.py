"""The library: each user's saved characters and monsters."""

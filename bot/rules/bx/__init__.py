"""The Basic/Expert game by the book."""

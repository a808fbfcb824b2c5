"""Channels, transactions and migrations."""

"""Forecasts, for the bot and for the command line."""

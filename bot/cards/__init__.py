"""Views and events into embeds, within Discord's limits."""

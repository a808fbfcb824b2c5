"""The cards: views and events drawn as embeds, within Discord's limits."""

"""Every topic of /help."""

from functools import cache

from bot.cogs.general.help import conditions, guides, items, options, spells
from bot.cogs.general.help.topic import Topic


@cache
def all_topics() -> dict[str, Topic]:
    """Returns the topics by their full names. Of two with one name, the likelier comes first."""
    sources = (guides, spells, conditions, items, options)
    return {topic.full_name: topic for source in sources for topic in source.topics()}

"""The pages of /help as cards, and the buttons that lead from one to another."""

from collections.abc import Iterable

import discord

from bot.cogs.general.help.catalog import all_topics
from bot.cogs.general.help.search import namesakes
from bot.cogs.general.help.topic import InPlay, Topic
from bot.ui import control_ids as ids
from bot.ui.components import Item, button
from bot.ui.pages import pages

_MOST_BUTTONS = 5
_FOOTER = "/help also takes any spell, condition, item, option or command."


def help_card(topic: Topic, in_play: InPlay, is_opening: bool = False) -> list[discord.Embed]:
    footer = _FOOTER if is_opening else ""
    return pages(f"Help · {topic.full_name}", topic.lines(in_play), footer=footer)


def onward_buttons(topic: Topic, other_meanings: Iterable[Topic]) -> list[Item]:
    """Returns buttons for what else the reader may have meant, and then for where to read on."""
    see = [all_topics()[name] for name in topic.see]
    others = (*other_meanings, *namesakes(topic.name), *see)
    return topic_buttons(other for other in others if other is not topic)


def topic_buttons(topics: Iterable[Topic]) -> list[Item]:
    names = list(dict.fromkeys(topic.full_name for topic in topics))[:_MOST_BUTTONS]
    return [button(name, ids.HelpTopic(ids.key_of(name))) for name in names]

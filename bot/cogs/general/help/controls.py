"""Answers /help, its autocomplete and its buttons."""

from collections.abc import Iterable

from bot.cogs.general.help.cards import help_card, onward_buttons, topic_buttons
from bot.cogs.general.help.catalog import all_topics
from bot.cogs.general.help.guides import NO_MONSTERS
from bot.cogs.general.help.search import completions, guesses, meanings, namesakes
from bot.cogs.general.help.topic import InPlay, Topic
from bot.delivery.call import Call
from bot.delivery.messages import Reply, add_buttons, note, privately
from bot.errors import quoted
from bot.notation.bestiary import built_in
from bot.notation.spells import part_of
from bot.notation.text import fold
from bot.rules import Options, rules_for
from bot.service.library import named_sheet
from bot.service.views.suggestions import MOST, Suggestion, Typing
from bot.ui import control_ids as ids
from bot.ui.markup import dotted

_ABOUT_MONSTERS = ("encounter", "specials", "library")


async def answer(call: Call, text: str | None) -> Reply:
    if not text:
        opening = "anywhere" if call.caller.is_bot_absent else "first fight"
        return await _page(call, all_topics()[opening], is_opening=True)
    if found := meanings(text):
        return await _page(call, found[0], found[1:])
    if named_sheet(built_in(), fold(text)):
        return note(NO_MONSTERS, topic_buttons(all_topics()[name] for name in _ABOUT_MONSTERS))
    nearest = [*guesses(text)[:4], all_topics()["topics"]]
    return note(f"There is no topic {quoted(text)}. Try one of these.", topic_buttons(nearest))


async def open_topic(call: Call, control: ids.HelpTopic) -> Reply:
    topic = ids.keyed(control.topic, all_topics().values(), lambda each: each.full_name)
    return await _page(call, topic)


async def suggest_topics(typing: Typing) -> list[Suggestion]:
    return [_suggestion(topic, typing.text) for topic in completions(typing.text)[:MOST]]


def _suggestion(topic: Topic, text: str) -> Suggestion:
    """Suggests a topic by its name, or by its full name if the name alone opens another.

    One that was found by another of its words shows that word, to say why it is offered.
    """
    found_by = part_of(text, (topic.name, *topic.words))
    detail = found_by[0] if found_by and found_by[0] != topic.name else topic.detail
    if namesakes(topic.name)[0] is topic:
        return Suggestion(topic.name, dotted(topic.kind, detail))
    return Suggestion(topic.full_name, detail)


async def _page(
    call: Call, topic: Topic, other_meanings: Iterable[Topic] = (), is_opening: bool = False
) -> Reply:
    reply = privately(help_card(topic, await _in_play(call), is_opening))
    add_buttons(reply.private, onward_buttons(topic, other_meanings))
    return reply


async def _in_play(call: Call) -> InPlay:
    if call.caller.is_bot_absent:
        return InPlay(rules_for(Options()), None)
    lookup = call.services.lookup
    return InPlay(await lookup.rules(call.caller), await lookup.options(call.caller))

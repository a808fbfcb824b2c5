"""A fight's record, as its reader may see it."""

import operator
import re
from typing import Any, NamedTuple

import msgspec

from bot.engine.events import AnyEvent, Undone
from bot.errors import UnknownName, quoted
from bot.notation.text import fold
from bot.notation.tidy import stat_line
from bot.rules import rules_for
from bot.service.caller import Caller
from bot.service.views.fight import FightView, view_of
from bot.service.views.secrets import Reader
from bot.service.write.channels import Channels

LOG_FORMAT = 1
# User ids are nobody's business in a file that gets passed around.
_PRIVATE_KEYS = {"gm", "player", "secret"}


class Entry(NamedTuple):
    """The events of one command."""

    events: list[AnyEvent]
    undone: bool


class Log(NamedTuple):
    view: FightView
    entries: list[Entry]

    def as_json(self) -> bytes:
        combatants = [
            {"name": each.name, "side": each.side, "health": each.health.word}
            | {"hp": each.health.hp, "max_hp": each.health.max_hp}
            | {"stats": each.stats and stat_line(each.stats)}
            | {"conditions": [condition.name for condition in each.conditions]}
            for each in self.view.combatants
        ]
        events = [
            msgspec.to_builtins(event) | {"undone": entry.undone or None}
            for entry in self.entries
            for event in entry.events
        ]
        head = {"format": LOG_FORMAT, "system": self.view.rules.name, "title": self.view.title}
        document = _pruned(head | {"combatants": combatants, "events": events})
        return msgspec.json.format(msgspec.json.encode(document))


async def read_log(channels: Channels, caller: Caller, which: str | None) -> Log:
    channel = await channels.peek(caller.channel_id)
    if channel.head is None or channel.options is None:
        raise UnknownName("No fight has been run in this channel. Open one with /encounter start.")
    head = channel.head
    if which:
        number = _number(which, await channels.history.titles(caller.channel_id))
        head = await channels.history.latest(caller.channel_id, number) or head
    versions = await channels.history.events(caller.channel_id, head.number)
    undone = {each.version for _, events in versions for each in events if isinstance(each, Undone)}
    reader = Reader.of(head.fight, channel.options, caller.user_id)
    rules = rules_for(channel.options, head.fight.system)
    entries = [Entry(reader.events(events), version in undone) for version, events in versions]
    view = view_of(head.number, head.fight, rules, reader, with_stats=True)
    return Log(view, entries)


def _number(which: str, titles: list[tuple[int, str]]) -> int:
    """Any fight by its number, or a recent one by its title."""
    typed = fold(which)
    if (digits := re.fullmatch(r"#?([0-9]{1,9})", typed)) and 1 <= int(digits[1]) <= titles[0][0]:
        return int(digits[1])
    for fits in (operator.eq, operator.contains):
        for number, title in titles:
            if fits(fold(title), typed):
                return number
    latest = "; ".join(f"#{number} {title}" for number, title in titles[:5])
    raise UnknownName(f"This channel has no fight {quoted(which)}. The latest are: {latest}.")


def _pruned(value: Any) -> Any:
    """What is secret or does not apply is left out, not null."""
    if isinstance(value, dict):
        kept = (pair for pair in value.items() if pair[1] is not None)
        return {key: _pruned(inner) for key, inner in kept if key not in _PRIVATE_KEYS}
    return [_pruned(inner) for inner in value] if isinstance(value, list | tuple) else value

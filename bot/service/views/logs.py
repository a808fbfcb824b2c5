"""A fight's record, as its reader may see it."""

import operator
import re
from itertools import takewhile
from typing import Any, NamedTuple

import msgspec

from bot.engine.events import AnyEvent, Ended, Undone
from bot.engine.ruleset import RuleSet
from bot.errors import UnknownName, quoted
from bot.notation.text import fold
from bot.notation.tidy import stat_line
from bot.rules import Options, rules_for
from bot.service.caller import Caller
from bot.service.views.fight import FightView, view_of
from bot.service.views.secrets import Reader
from bot.service.write.channels import Channels
from bot.storage.history import Change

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
            msgspec.to_builtins(event)
            | {"undone": entry.undone or None, "hidden": event.hidden or None}
            for entry in self.entries
            for event in entry.events
        ]
        head = {"format": LOG_FORMAT, "system": self.view.rules.name, "title": self.view.title}
        document = _pruned(head | {"combatants": combatants, "events": events})
        return msgspec.json.format(msgspec.json.encode(document))


async def read_log(channels: Channels, caller: Caller, which: str | None) -> Log:
    """A fight's log goes on with what its party did before the next. `party` gives all of that."""
    channel = await channels.peek(caller.channel_id)
    head, options = channel.head, await channels.options(channel, caller)
    is_partys = head is None or fold(which or "") == "party"
    if is_partys and (
        camp := await channels.parties.meant_by(caller, head.fight if head else None)
    ):
        entries = await _entries(channels, caller, camp, options)
        reader = Reader.of(camp.fight, options, caller.user_id)
        return Log(view_of(0, camp.fight, rules_for(options), reader, with_stats=True), entries)
    if head is None:
        raise UnknownName("No fight has been run in this channel. Open one with /encounter start.")
    if which:
        number = _number(which, await channels.history.titles(caller.channel_id))
        head = await channels.history.latest(caller.channel_id, number) or head
    fight, entries = head.fight, await _entries(channels, caller, head, options)
    if fight.ended and fight.party and (camp := await channels.parties.of_fight(caller, fight)):
        since = await _entries(channels, caller, camp, options, fight.party_version)
        entries += takewhile(lambda entry: not isinstance(entry.events[-1], Ended), since)
    reader, rules = Reader.of(fight, options, caller.user_id), rules_for(options, fight.system)
    return Log(view_of(head.number, fight, rules, reader, with_stats=True), entries)


async def read_card(
    channels: Channels, caller: Caller, number: int, version: int
) -> tuple[list[AnyEvent], RuleSet]:
    """What one command told the channel."""
    head = await channels.history.version(caller.channel_id, number, version)
    if head is None:
        raise UnknownName("That fight is no longer stored.")
    options = await channels.options(await channels.peek(caller.channel_id), caller)
    happened = await channels.history.events_of(caller.channel_id, number, version)
    return Reader.of(head.fight, options).events(happened), rules_for(options, head.fight.system)


async def _entries(
    channels: Channels, caller: Caller, head: Change, options: Options, after: int = 0
) -> list[Entry]:
    where = caller.family_id if head.fight.is_camp else caller.channel_id
    versions = await channels.history.events(where, head.number, after)
    undone = {each.version for _, events in versions for each in events if isinstance(each, Undone)}
    reader = Reader.of(head.fight, options, caller.user_id)
    seen = ((reader.events(events), version) for version, events in versions)
    return [Entry(events, version in undone) for events, version in seen if events]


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

"""A fight's record, as its reader may see it."""

import operator
import re
from collections.abc import AsyncGenerator, AsyncIterator
from math import inf
from typing import NamedTuple

from bot.engine.events import AnyEvent, Ended, Undone
from bot.engine.ruleset import RuleSet
from bot.errors import UnknownName, quoted
from bot.notation.text import fold
from bot.rules import rules_for
from bot.service.caller import Caller
from bot.service.lanes import in_lane
from bot.service.views.fight import FightView, view_of
from bot.service.views.secrets import Reader
from bot.service.write.channels import Channels
from bot.storage.history import Change, History, Page


class Entry(NamedTuple):
    """The events of one command."""

    events: list[AnyEvent]
    undone: bool


class _Stretch(NamedTuple):
    """The commands of a fight or of a camp, as one reader sees them."""

    history: History
    channel_id: int
    head: Change
    reader: Reader
    after: int = 0
    until: float = inf  # Those from this version on are left out, but their undos still count.

    async def versions(self) -> AsyncIterator[list[tuple[int, Entry]]]:
        """The latest first, so that an undo is met before what it took back."""
        undone: set[int] = set()

        def seen(page: Page) -> list[tuple[int, Entry]]:
            found = []
            for version, events in page.decoded():
                undone.update(each.version for each in events if isinstance(each, Undone))
                if version < self.until and (events := self.reader.events(events)):
                    found.append((version, Entry(events, version in undone)))
            return found

        span = self.channel_id, self.head.number, self.head.version, self.after
        async for page in self.history.pages_back(*span):
            yield await in_lane("logs", seen, page)

    async def before_next_fight(self) -> "_Stretch":
        until = inf
        async for page in self.versions():
            ends = (version for version, entry in page if isinstance(entry.events[-1], Ended))
            until = min(ends, default=until)
        return self._replace(until=until)


class Log(NamedTuple):
    view: FightView
    stretches: list[_Stretch]

    async def entries(self) -> AsyncGenerator[list[Entry], None]:
        """A few at a time, the latest first."""
        for stretch in reversed(self.stretches):
            async for page in stretch.versions():
                yield [entry for _, entry in page]


async def read_log(channels: Channels, caller: Caller, which: str | None) -> Log:
    """A fight's log goes on with what its party did before the next. `party` gives all of that."""
    channel = await channels.peek(caller.channel_id)
    head, options = channel.head, await channels.options(channel, caller)
    is_partys = head is None or fold(which or "") == "party"
    parties = channels.parties

    def of_party(camp: Change, after: int = 0) -> _Stretch:
        reader = Reader.of(camp.fight, options, caller.user_id)
        return _Stretch(parties.history, caller.family_id, camp, reader, after)

    if is_partys and (meant := await parties.meant_by(caller, head.fight if head else None)):
        whole = of_party(meant[0])
        return Log(view_of(0, meant[0].fight, rules_for(options), whole.reader, True), [whole])
    if head is None:
        raise UnknownName("No fight has been run in this channel. Open one with /encounter start.")
    if which:
        number = _number(which, await channels.history.titles(caller.channel_id))
        if not (head := await channels.history.last_of(caller.channel_id, number)):
            raise UnknownName(f"Fight #{number} is no longer stored.")
    fight = await parties.up_to_date(caller.family_id, head.fight)
    reader, rules = Reader.of(fight, options, caller.user_id), rules_for(options, fight.system)
    stretches = [_Stretch(channels.history, caller.channel_id, head, reader)]
    if fight.ended and fight.party and (camp := await parties.of_fight(caller, fight)):
        stretches.append(await of_party(camp, fight.party_version).before_next_fight())
    return Log(view_of(head.number, fight, rules, reader, with_stats=True), stretches)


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

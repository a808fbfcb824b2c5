"""A fight's record, as its reader may see it."""

import operator
import re
from collections.abc import AsyncGenerator, AsyncIterator
from typing import NamedTuple

from bot.engine.events import AnyEvent, Ended, Undone
from bot.engine.ruleset import RuleSet
from bot.errors import UnknownName, quoted
from bot.notation.text import fold
from bot.rules import rules_for
from bot.service.caller import Caller
from bot.service.lanes import in_lane
from bot.service.table_options import options_of
from bot.service.views.encounter import FightView, view_of
from bot.service.views.secrets import Audience
from bot.service.write.channels import Channels
from bot.storage.history import History, Page, PartyHistory, Revision


class Entry(NamedTuple):
    """The events of one command."""

    events: list[AnyEvent]
    undone: bool


class _Stretch(NamedTuple):
    """The commands of a fight or of a camp, as one reader sees them."""

    history: History
    channel_id: int
    number: int
    last: int
    audience: Audience
    after: int = 0
    undone_later: frozenset[int] = frozenset()  # The versions that were taken back after `last`.

    async def entries(self) -> AsyncIterator[list[Entry]]:
        """Yields its commands, the latest first, so that an undo is met before what it undid."""
        undone = set(self.undone_later)

        def seen(page: Page) -> list[Entry]:
            found = []
            for version, events in page.decoded():
                undone.update(each.version for each in events if isinstance(each, Undone))
                if events := self.audience.events(events):
                    found.append(Entry(events, version in undone))
            return found

        span = self.channel_id, self.number, self.last, self.after
        async for page in self.history.pages_back(*span):
            yield await in_lane("logs", seen, page)


async def _before_next_fight(history: PartyHistory, whole: _Stretch) -> _Stretch:
    """Cuts a camp's stretch where a fight next ends, at the same cost however much came later."""
    party = whole.channel_id, whole.number
    async for page in history.pages_on(*party, whole.last, whole.after):
        if until := await in_lane("logs", _first_end, page):
            later = await history.back_into(*party, whole.after, until)
            undone = await in_lane("logs", _undone_by, later)
            return whole._replace(last=until - 1, undone_later=undone)
    return whole


def _first_end(page: Page) -> int | None:
    ends = (at for at, events in page.decoded() if events and isinstance(events[-1], Ended))
    return next(ends, None)


def _undone_by(page: Page) -> frozenset[int]:
    happened = (each for _, events in page.decoded() for each in events)
    return frozenset(each.version for each in happened if isinstance(each, Undone))


class Log(NamedTuple):
    view: FightView
    stretches: list[_Stretch]

    @property
    def is_the_partys(self) -> bool:
        return not self.view.at.fight

    async def entries(self) -> AsyncGenerator[list[Entry], None]:
        """Yields its commands a few at a time, the latest first."""
        for stretch in reversed(self.stretches):
            async for page in stretch.entries():
                yield page


async def read_log(channels: Channels, caller: Caller, which: str | None) -> Log:
    """Returns a fight's log, which goes on with what its party did before the next.

    If `which` is `party`, it returns all that the party did between fights.
    """
    channel = await channels.peek(caller.channel_id)
    head = channel.head
    is_partys = head is None or fold(which or "") == "party"
    parties = channels.parties

    def of_party(camp: Revision, after: int = 0) -> _Stretch:
        audience = Audience.of(
            camp.fight, options_of(camp.fight, caller.channel_id), caller.user_id
        )
        return _Stretch(
            parties.history, caller.family_id, camp.number, camp.version, audience, after
        )

    if is_partys and (meant := await parties.meant_by(caller, head.fight if head else None)):
        whole, options = of_party(meant[0]), options_of(meant[0].fight, caller.channel_id)
        return Log(view_of(0, meant[0].fight, rules_for(options), whole.audience, True), [whole])
    if head is None:
        raise UnknownName("No fight has been run in this channel. Open one with /encounter start.")
    if which:
        number = _number(which, await channels.history.titles(caller.channel_id))
        if not (head := await channels.history.last_of(caller.channel_id, number)):
            raise UnknownName(f"Fight #{number} is no longer stored.")
    fight = await parties.up_to_date(caller.family_id, head.fight)
    options = await channels.options_of_fight(caller.family_id, caller.channel_id, fight)
    audience, rules = Audience.of(fight, options, caller.user_id), rules_for(options, fight.system)
    stretches = [_Stretch(channels.history, caller.channel_id, head.number, head.version, audience)]
    if fight.ended and (camp := await parties.of_fight(caller, fight)):
        stretches.append(
            await _before_next_fight(parties.history, of_party(camp, fight.party_version))
        )
    return Log(view_of(head.number, fight, rules, audience, with_stats=True), stretches)


async def read_card(
    channels: Channels, caller: Caller, number: int, version: int
) -> tuple[list[AnyEvent], RuleSet]:
    """Returns what one command told the channel."""
    head = await channels.history.version(caller.channel_id, number, version)
    if head is None:
        raise UnknownName("That fight is no longer stored.")
    options = await channels.options_of_fight(caller.family_id, caller.channel_id, head.fight)
    happened = await channels.history.events_of(caller.channel_id, number, version)
    return Audience.of(head.fight, options).events(happened), rules_for(options, head.fight.system)


def _number(which: str, titles: list[tuple[int, str]]) -> int:
    """Finds any fight by its number, or a recent one by its title."""
    typed = fold(which)
    if (digits := re.fullmatch(r"#?([0-9]{1,9})", typed)) and 1 <= int(digits[1]) <= titles[0][0]:
        return int(digits[1])
    for fits in (operator.eq, operator.contains):
        for number, title in titles:
            if fits(fold(title), typed):
                return number
    latest = "; ".join(f"#{number} {title}" for number, title in titles[:5])
    raise UnknownName(f"This channel has no fight {quoted(which)}. The latest are: {latest}.")

"""Fights and parties as stored: one appended row for each command, never replayed.

A party's camp is stored like a fight of its family's channel, but under its number with a minus
sign. Nothing outside this package sees that sign.
"""

from collections.abc import AsyncIterator, Iterator, Sequence
from typing import Any, NamedTuple

from sqlalchemy import bindparam, func, insert, select

from bot.engine.events import AnyEvent
from bot.engine.personal import users_in
from bot.engine.state import Fight
from bot.storage.codec import EVENTS, FIGHT
from bot.storage.database import Database, Write
from bot.storage.tables import OF_CAMPS, changes, fights, participants


class Revision(NamedTuple):
    """The state of a fight, or of a party's camp, after one command.

    Undo walks back along `previous`. It appends the earlier state again, with that state's own
    `label`, `basis` and `previous`, so the next undo goes further back and not forward.
    """

    number: int  # This numbers the fight within its channel, or the party within its family.
    version: int
    at: int  # This is in seconds since 1970.
    label: str  # What an undo would take back.
    basis: int  # The version whose command made this state.
    previous: int | None  # The basis before that command.
    fight: Fight

    def then(self, fight: Fight, at: int, label: str) -> "Revision":
        """Returns the next version, made by a command that undo can take back."""
        version = self.version + 1
        return Revision(self.number, version, at, label, version, self.basis, fight)

    def aside(self, fight: Fight, at: int) -> "Revision":
        """Returns the next version, which undo passes over."""
        return self._replace(version=self.version + 1, at=at, fight=fight)

    def back_to(self, earlier: "Revision") -> "Revision":
        """Returns this version, with undo going on from an earlier one."""
        return self._replace(label=earlier.label, basis=earlier.basis, previous=earlier.previous)


class Page(NamedTuple):
    """The events of a few commands, so that a long fight is never in memory whole."""

    rows: Sequence[Any]

    def decoded(self) -> Iterator[tuple[int, list[AnyEvent]]]:
        return ((version, EVENTS.load(events)) for version, events in self.rows)


_RECENT_FIGHTS = 200
_APPEND = insert(changes)
_OPEN = insert(fights)
_IN_CHANNEL = changes.c.channel_id == bindparam("channel")
_IN_FIGHT = changes.c.fight == bindparam("fight")
_CHANGES = select(
    *(changes.c[name] for name in ("fight", "version", "at", "label", "basis", "previous", "state"))
).where(_IN_CHANNEL)
_LAST = _CHANGES.order_by(changes.c.fight.desc(), changes.c.version.desc()).limit(1)
_LATEST = _LAST.where(changes.c.fight > 0)
_LAST_OF = _LAST.where(_IN_FIGHT)
_EXACT = _LAST_OF.where(changes.c.version == bindparam("version"))
_EVENTS_BEFORE = (
    select(changes.c.version, changes.c.events)
    .where(_IN_CHANNEL, _IN_FIGHT)
    .where(changes.c.version > bindparam("after"), changes.c.version < bindparam("before"))
    .order_by(changes.c.version.desc())
    .limit(16)  # One command can store half a megabyte.
)
_EVENTS_AFTER = _EVENTS_BEFORE.order_by(None).order_by(changes.c.version)
_FIRST_BASIS = (
    select(func.min(changes.c.basis))
    .where(_IN_CHANNEL, _IN_FIGHT)
    .where(changes.c.version >= bindparam("after"), changes.c.version < bindparam("until"))
    .correlate(None)
    .scalar_subquery()
)
_BACK_INTO = (
    select(changes.c.version, changes.c.events)
    .where(_IN_CHANNEL, _IN_FIGHT, OF_CAMPS, changes.c.version >= bindparam("until"))
    .where(changes.c.basis >= _FIRST_BASIS, changes.c.basis < bindparam("until"))
)
_LOWEST = select(func.min(changes.c.fight)).where(_IN_CHANNEL)
_PARTIES = (
    select(participants.c.channel_id, participants.c.fight)
    .where(participants.c.user_id == bindparam("user"), participants.c.fight < 0)
    .order_by(participants.c.fight)
)
_PARTIES_IN_FAMILY = _PARTIES.where(participants.c.channel_id == bindparam("channel"))


class History:
    """What fights and parties have in common: a numbered run of versions in a channel."""

    _sign = 1

    def __init__(self, database: Database) -> None:
        self._database = database

    async def last_of(self, channel_id: int, number: int) -> Revision | None:
        return await self._one(_LAST_OF, channel=channel_id, fight=self._sign * number)

    async def version(self, channel_id: int, number: int, version: int) -> Revision | None:
        key = self._sign * number
        return await self._one(_EXACT, channel=channel_id, fight=key, version=version)

    async def pages_back(
        self, channel_id: int, number: int, last: int, after: int = 0
    ) -> AsyncIterator[Page]:
        """Yields pages of events, from version `last` back to the one that follows `after`."""
        where = {"channel": channel_id, "fight": self._sign * number, "after": after}
        before = last + 1
        while rows := await self._database.read(_EVENTS_BEFORE, before=before, **where):
            yield Page(rows)
            before = rows[-1][0]

    def appending(
        self,
        channel_id: int,
        interaction_id: int | None,
        before: Fight | None,
        change: Revision,
        events: list[AnyEvent],
    ) -> list[Write]:
        """Returns the writes that record a change. `before` is None for the first change."""
        where = {"channel_id": channel_id, "fight": self._sign * change.number}
        row = {
            "version": change.version,
            "interaction_id": interaction_id,
            "at": change.at,
            "label": change.label,
            "basis": change.basis,
            "previous": change.previous,
            "state": FIGHT.dump(change.fight),
            "events": EVENTS.dump(events),
        }
        writes = [Write(_APPEND, where | row)]
        # A fight's event can name someone whom only its camp holds, such as a newcomer.
        named = change.fight.named_users() | users_in(events)
        for user_id in named - (before.named_users() if before else set()):
            writes.append(Write(self._database.upsert(participants), where | {"user_id": user_id}))
        return writes

    async def _one(self, query: Any, **values: int) -> Revision | None:
        for key, *columns, state in await self._database.read(query, **values):
            return Revision._make((abs(key), *columns, FIGHT.load(state)))
        return None


class FightHistory(History):
    async def latest(self, channel_id: int) -> Revision | None:
        """Returns the last change of the channel's latest fight."""
        return await self._one(_LATEST, channel=channel_id)

    async def events_of(self, channel_id: int, number: int, version: int) -> list[AnyEvent]:
        where = {"channel_id": channel_id, "fight": number, "version": version}
        rows = await self._database.read(select(changes.c.events).filter_by(**where))
        return EVENTS.load(rows[0][0])

    async def titles(self, channel_id: int) -> list[tuple[int, str]]:
        """Returns the number and title of the channel's recent fights, the latest first."""
        rows = await self._database.read(
            select(fights.c.number, fights.c.title)
            .where(fights.c.channel_id == channel_id)
            .order_by(fights.c.number.desc())
            .limit(_RECENT_FIGHTS)
        )
        return [(number, title) for number, title in rows]

    async def has_acted(self, interaction_id: int) -> bool:
        query = select(changes.c.version).where(changes.c.interaction_id == interaction_id)
        return bool(await self._database.read(query))

    def opening(self, channel_id: int, first: Revision) -> Write:
        row = {"channel_id": channel_id, "number": first.number, "title": first.fight.title}
        return Write(_OPEN, row)


class PartyHistory(History):
    _sign = -1

    async def pages_on(
        self, family_id: int, number: int, last: int, after: int
    ) -> AsyncIterator[Page]:
        """Yields pages of events, from the version that follows `after` on to version `last`."""
        where = {"channel": family_id, "fight": -number, "before": last + 1}
        while rows := await self._database.read(_EVENTS_AFTER, after=after, **where):
            yield Page(rows)
            after = rows[-1][0]

    async def back_into(self, family_id: int, number: int, after: int, until: int) -> Page:
        """Returns the later versions in which undo went back among those from `after` to `until`.

        The end of a fight shuts a party's undo, but undoing that end opens it again.
        """
        where = {"channel": family_id, "fight": -number, "after": after, "until": until}
        return Page(await self._database.read(_BACK_INTO, **where))

    async def with_user(self, user_id: int, family_id: int | None = None) -> list[tuple[int, int]]:
        """Returns the family and number of each party that has had the user, the newest first."""
        query = _PARTIES_IN_FAMILY if family_id else _PARTIES
        rows = await self._database.read(query, user=user_id, channel=family_id)
        return [(family, -key) for family, key in rows]

    async def newest(self, family_id: int) -> int:
        """Returns the number of the family's newest party, or 0 if it has none."""
        ((lowest,),) = await self._database.read(_LOWEST, channel=family_id)
        return max(-(lowest or 0), 0)

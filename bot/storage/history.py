"""Fights as stored: one appended row for each command, never replayed.

A party's camp is stored as a fight of its family's channel, under its number with a minus sign.
"""

from typing import Any, NamedTuple

from sqlalchemy import bindparam, func, insert, select

from bot.engine.events import AnyEvent
from bot.engine.state import Fight
from bot.errors import UnknownName
from bot.storage.codec import EVENTS, FIGHT
from bot.storage.database import Database, Write
from bot.storage.tables import changes, fights, participants


class Change(NamedTuple):
    """A fight's state after one command.

    Undo walks back along `previous`. It appends the earlier state again, with that state's own
    `label`, `basis` and `previous`, so the next undo goes further back and not forward.
    """

    number: int  # Of the fight, within its channel.
    version: int
    at: int  # Seconds since 1970.
    label: str  # What an undo would take back.
    basis: int  # The version whose command made this state.
    previous: int | None  # The basis before that command.
    fight: Fight


_RECENT_FIGHTS = 200
_APPEND = insert(changes)
_OPEN = insert(fights)
_CHANGES = select(
    *(changes.c[name] for name in ("fight", "version", "at", "label", "basis", "previous", "state"))
).where(changes.c.channel_id == bindparam("channel"))
_LAST = _CHANGES.order_by(changes.c.fight.desc(), changes.c.version.desc()).limit(1)
_LATEST = _LAST.where(changes.c.fight > 0)
_LOWEST = select(func.min(changes.c.fight)).where(changes.c.channel_id == bindparam("channel"))
_PARTIES = (
    select(participants.c.channel_id, participants.c.fight)
    .where(participants.c.user_id == bindparam("user"), participants.c.fight < 0)
    .order_by(participants.c.fight)
)
_LAST_OF = _LAST.where(changes.c.fight == bindparam("fight"))
_EXACT = _LAST_OF.where(changes.c.version == bindparam("version"))


class History:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def latest(self, channel_id: int, number: int | None = None) -> Change | None:
        """The last change of a fight; by default, of the channel's latest."""
        if number is None:
            return await self._one(_LATEST, channel=channel_id)
        last = await self.last_of(channel_id, number)
        if last is None and number > 0:
            raise UnknownName(f"Fight #{number} is no longer stored.")
        return last

    async def last_of(self, channel_id: int, number: int) -> Change | None:
        return await self._one(_LAST_OF, channel=channel_id, fight=number)

    async def version(self, channel_id: int, number: int, version: int) -> Change | None:
        return await self._one(_EXACT, channel=channel_id, fight=number, version=version)

    async def events_of(self, channel_id: int, number: int, version: int) -> list[AnyEvent]:
        where = {"channel_id": channel_id, "fight": number, "version": version}
        rows = await self._database.read(select(changes.c.events).filter_by(**where))
        return EVENTS.load(rows[0][0])

    async def titles(self, channel_id: int) -> list[tuple[int, str]]:
        """The channel's recent fights, the latest first."""
        rows = await self._database.read(
            select(fights.c.number, fights.c.title)
            .where(fights.c.channel_id == channel_id)
            .order_by(fights.c.number.desc())
            .limit(_RECENT_FIGHTS)
        )
        return [(number, title) for number, title in rows]

    async def parties(self, user_id: int, family_id: int | None = None) -> list[tuple[int, int]]:
        """The family and number of each party that has had the user in it, the newest first."""
        query = _PARTIES.where(participants.c.channel_id == family_id) if family_id else _PARTIES
        rows = await self._database.read(query, user=user_id)
        return [(family, -number) for family, number in rows]

    async def last_party(self, family_id: int) -> int:
        """The number of the newest, or 0."""
        ((lowest,),) = await self._database.read(_LOWEST, channel=family_id)
        return max(-(lowest or 0), 0)

    async def has_acted(self, interaction_id: int) -> bool:
        query = select(changes.c.version).where(changes.c.interaction_id == interaction_id)
        return bool(await self._database.read(query))

    def appending(
        self,
        channel_id: int,
        interaction_id: int | None,
        before: Fight | None,
        change: Change,
        events: list[AnyEvent],
    ) -> list[Write]:
        """The writes that record a change. `before` is None for a fight's first."""
        fight, number = change.fight, change.number
        row = {
            "channel_id": channel_id,
            "fight": number,
            "version": change.version,
            "interaction_id": interaction_id,
            "at": change.at,
            "label": change.label,
            "basis": change.basis,
            "previous": change.previous,
            "state": FIGHT.dump(fight),
            "events": EVENTS.dump(events),
        }
        writes = [Write(_APPEND, row)]
        if before is None and not fight.is_camp:
            row = {"channel_id": channel_id, "number": number, "title": fight.title}
            writes.append(Write(_OPEN, row))
        for user_id in fight.users() - (before.users() if before else set()):
            row = {"user_id": user_id, "channel_id": channel_id, "fight": number}
            writes.append(Write(self._database.upsert(participants), row))
        return writes

    async def _one(self, query: Any, **values: int) -> Change | None:
        for *columns, state in await self._database.read(query, **values):
            return Change._make((*columns, FIGHT.load(state)))
        return None

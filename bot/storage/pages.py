"""A fight's events, a few commands at a time, so that a long fight is never in memory whole."""

from collections.abc import AsyncIterator, Iterator, Sequence
from typing import Any, NamedTuple

from sqlalchemy import bindparam, select

from bot.engine.events import AnyEvent
from bot.storage.codec import EVENTS
from bot.storage.database import Database
from bot.storage.tables import changes

_BEFORE = (
    select(changes.c.version, changes.c.events)
    .where(changes.c.channel_id == bindparam("channel"), changes.c.fight == bindparam("fight"))
    .where(changes.c.version > bindparam("after"), changes.c.version < bindparam("before"))
    .order_by(changes.c.version.desc())
    .limit(16)  # One command can store half a megabyte.
)


class Page(NamedTuple):
    rows: Sequence[Any]

    def decoded(self) -> Iterator[tuple[int, list[AnyEvent]]]:
        return ((version, EVENTS.load(events)) for version, events in self.rows)


async def pages_back(
    database: Database, channel_id: int, number: int, last: int, after: int = 0
) -> AsyncIterator[Page]:
    """From version `last` back to the one that follows `after`."""
    before, where = last + 1, {"channel": channel_id, "fight": number, "after": after}
    while rows := await database.read(_BEFORE, before=before, **where):
        yield Page(rows)
        before = rows[-1][0]

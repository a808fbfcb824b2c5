"""Finding and deleting what is stored about a user, a fight or a channel."""

from typing import NamedTuple

from sqlalchemy import bindparam, delete, func, select, update

from bot.storage.database import Database, Write
from bot.storage.tables import (
    changes,
    channels,
    display_names,
    fights,
    macros,
    participants,
    previews,
    random_tables,
    rooms,
    sheets,
)

PAGE = 25  # So many rows are read, or rewritten, at once.
_REWRITE = update(changes).where(
    changes.c.channel_id == bindparam("channel"),
    changes.c.fight == bindparam("number"),
    changes.c.version == bindparam("row"),
)
_PAGE = (
    select(changes.c.version, changes.c.label, changes.c.state, changes.c.events)
    .filter_by(channel_id=bindparam("channel"), fight=bindparam("number"))
    .where(changes.c.version > bindparam("after"))
    .order_by(changes.c.version)
    .limit(bindparam("most"))
)
_UNLIST = delete(participants).filter_by(
    user_id=bindparam("user"), channel_id=bindparam("channel"), fight=bindparam("number")
)
_LAST_AT = (
    select(changes.c.at)
    .where(changes.c.channel_id == fights.c.channel_id, changes.c.fight == fights.c.number)
    .order_by(changes.c.version.desc())
    .limit(1)
    .scalar_subquery()
)


class Stored(NamedTuple):
    version: int
    label: str
    state: str
    events: str


class Record(NamedTuple):
    """Where a fight or a camp is stored."""

    channel_id: int
    key: int
    guild_id: int | None
    parent_id: int | None

    @property
    def number(self) -> int:
        return abs(self.key)

    @property
    def is_party(self) -> bool:
        return self.key < 0


async def fights_of(database: Database, user_id: int) -> list[Record]:
    """Returns the camps and fights that hold a user's id.

    Camps come first, since a running fight takes its players from its camp. The fights follow, the
    latest first.
    """
    rows = await database.read(
        select(channels.c.id, participants.c.fight, channels.c.guild_id, channels.c.parent_id)
        .join_from(participants, channels, channels.c.id == participants.c.channel_id)
        .where(participants.c.user_id == user_id)
        .order_by(participants.c.fight > 0, participants.c.fight.desc())
    )
    return [Record(*row) for row in rows]


async def fights_in_family(database: Database, family_id: int) -> list[Record]:
    """Returns the fights of a channel and its threads."""
    rows = await database.read(
        select(channels.c.id, fights.c.number, channels.c.guild_id, channels.c.parent_id)
        .join_from(fights, channels, channels.c.id == fights.c.channel_id)
        .where((channels.c.id == family_id) | (channels.c.parent_id == family_id))
    )
    return [Record(*row) for row in rows]


async def idle_fights(database: Database, since: int) -> list[Record]:
    """Returns the fights with no change after `since`, oldest first. A camp is never among them."""
    rows = await database.read(
        select(channels.c.id, fights.c.number, channels.c.guild_id, channels.c.parent_id)
        .join_from(fights, channels, channels.c.id == fights.c.channel_id)
        .where(since >= _LAST_AT)
        .order_by(fights.c.number)
    )
    return [Record(*row) for row in rows]


async def page_of(database: Database, record: Record, after: int) -> list[Stored]:
    where = {"channel": record.channel_id, "number": record.key, "after": after, "most": PAGE}
    return [Stored(*row) for row in await database.read(_PAGE, **where)]


def rewriting(record: Record, row: Stored) -> Write:
    where = {"channel": record.channel_id, "number": record.key, "row": row.version}
    return Write(_REWRITE, where | {"label": row.label, "state": row.state, "events": row.events})


def unlisting(record: Record, user_id: int) -> Write:
    """Returns the write that takes a user off the participants of a fight or a camp."""
    return Write(_UNLIST, {"user": user_id, "channel": record.channel_id, "number": record.key})


async def display_names_of(database: Database, user_id: int) -> dict[str, str]:
    query = select(display_names.c.name, display_names.c.replacement).filter_by(user_id=user_id)
    return {row[0]: row[1] for row in await database.read(query)}


def noting_name(database: Database, user_id: int, name: str, replacement: str) -> Write:
    row = {"user_id": user_id, "name": name, "replacement": replacement}
    return Write(database.upsert(display_names), row)


def deleting_saved(user_id: int) -> list[Write]:
    saved = sheets, macros, random_tables, rooms, previews
    return [Write(delete(table).filter_by(user_id=user_id)) for table in saved]


def deleting_names(user_id: int) -> Write:
    return Write(delete(display_names).filter_by(user_id=user_id))


async def numbers_in(database: Database, channel_id: int) -> list[int]:
    query = select(fights.c.number).filter_by(channel_id=channel_id).order_by(fights.c.number)
    return [number for (number,) in await database.read(query)]


def deleting_fight(channel_id: int, number: int) -> list[Write]:
    is_highest = func.coalesce(channels.c.last_deleted, 0) < number
    return [
        Write(delete(changes).filter_by(channel_id=channel_id, fight=number)),
        Write(delete(participants).filter_by(channel_id=channel_id, fight=number)),
        Write(delete(fights).filter_by(channel_id=channel_id, number=number)),
        Write(
            update(channels).filter_by(id=channel_id).where(is_highest).values(last_deleted=number)
        ),
    ]


def deleting_channel(channel_id: int) -> list[Write]:
    columns = (changes.c.channel_id, fights.c.channel_id, participants.c.channel_id, channels.c.id)
    return [Write(delete(column.table).where(column == channel_id)) for column in columns]

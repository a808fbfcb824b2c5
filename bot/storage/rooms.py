"""Each GM's prepared rooms."""

from typing import NamedTuple

from sqlalchemy import delete, select

from bot.notation.text import fold
from bot.storage.database import Database, Write
from bot.storage.tables import rooms


class Room(NamedTuple):
    name: str
    monsters: str  # As typed, so that its dice are rolled when the room is opened. It may be empty.
    notes: str


async def read_rooms(database: Database, user_id: int) -> dict[str, Room]:
    """Returns a user's rooms by folded name, in order."""
    columns = (rooms.c[name] for name in ("key", *Room._fields))
    rows = await database.read(select(*columns).where(rooms.c.user_id == user_id))
    return dict(sorted((key, Room(*room)) for key, *room in rows))


def saving(database: Database, user_id: int, room: Room) -> Write:
    row = {"user_id": user_id, "key": fold(room.name), **room._asdict()}
    return Write(database.upsert(rooms, *Room._fields), row)


def deleting(user_id: int, room: Room) -> Write:
    return Write(delete(rooms).filter_by(user_id=user_id, key=fold(room.name)))

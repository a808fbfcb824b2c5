"""Prepared rooms: a name for a list of monsters, with the GM's notes."""

from bot import limits
from bot.engine.state import MONSTERS
from bot.errors import UnknownName, quoted
from bot.notation.text import fold, nearest, one_line, read_name
from bot.service.library import Sheets
from bot.service.requests.roster import monsters
from bot.storage.database import Database
from bot.storage.rooms import Room as Room
from bot.storage.rooms import deleting, read_rooms, saving


class Rooms:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def own(self, user_id: int) -> dict[str, Room]:
        return await read_rooms(self._database, user_id)

    async def named(self, user_id: int, name: str) -> Room | None:
        return (await self.own(user_id)).get(fold(name[:100]))

    async def save(self, user_id: int, typed: Room, bestiary: Sheets) -> tuple[Room, Room | None]:
        """The room, and the one that it replaces. Its monsters are checked now, and not in play."""
        limits.STAT_LINE.check(len(typed.notes), "Shorten the notes.")
        room = Room(read_name(typed.name), one_line(typed.monsters), one_line(typed.notes))
        monsters(typed.monsters, bestiary, MONSTERS)
        own = await self.own(user_id)
        limits.ROOMS.check(len({*own, fold(room.name)}), "Delete some with /encounter prepared.")
        await self._database.write(saving(self._database, user_id, room))
        return room, own.get(fold(room.name))

    async def delete(self, user_id: int, name: str) -> Room:
        own = await self.own(user_id)
        if not (room := own.get(fold(name[:100]))):
            near = " or ".join(nearest(name, (each.name for each in own.values())))
            hint = f" Did you mean {near}?" if near else ""
            raise UnknownName(f"You have no room called {quoted(name)}.{hint}")
        await self._database.write(deleting(user_id, room))
        return room

"""Prepared rooms: a name for a list of monsters, for the GM's notes, or for both."""

from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager

from bot import limits
from bot.engine import commands
from bot.engine.state import MONSTERS
from bot.errors import AgainstTheRules, OverLimit, Refusal, UnknownName, Unreadable, quoted
from bot.notation.text import fold, nearest, one_line, read_name
from bot.rules import SYSTEMS, Options, rules_for
from bot.service.library import Sheets
from bot.service.requests.encounter import monsters
from bot.service.requests.rehearsal import rehearse_opening
from bot.storage.database import Database
from bot.storage.rooms import Room as Room
from bot.storage.rooms import deleting, read_rooms, saving


class Rooms:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def own(self, user_id: int) -> dict[str, Room]:
        return await read_rooms(self._database, user_id)

    async def save(self, user_id: int, typed: Room, bestiary: Sheets) -> tuple[Room, Room | None]:
        """Saves a room, and returns it with the one that it replaces, if any.

        The room is tried now, so that it does not fail in play.
        """
        limits.STAT_LINE.check(len(typed.notes), "Shorten the notes.")
        room = Room(read_name(typed.name), one_line(typed.monsters), one_line(typed.notes))
        if not (room.monsters or room.notes):
            raise Refusal("Give the room its monsters, its notes, or both.")
        with _explained(f"The room {quoted(room.name)} is not saved, since it could fail to open."):
            if room.monsters:
                _rehearse(typed.monsters, bestiary)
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


def opening(room: Room) -> AbstractContextManager[None]:
    """Names the room in a refusal, which may be about monsters that the GM has not just typed."""
    return _explained(f"The room {quoted(room.name)} ({quoted(room.monsters)}) did not open.")


@contextmanager
def _explained(words: str) -> Iterator[None]:
    try:
        yield
    except (AgainstTheRules, OverLimit, UnknownName, Unreadable) as refusal:
        raise Refusal(f"{words} {refusal}") from refusal


def _rehearse(listed: str, bestiary: Sheets) -> None:
    """Tries a room in every system, since it belongs to no table."""
    recruits = tuple(monsters(listed, bestiary, MONSTERS))
    for system in SYSTEMS:
        start = commands.Start(gm=0, system=system, title="", recruits=recruits)
        rehearse_opening(start, rules_for(Options(), system))

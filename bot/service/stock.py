"""The monsters and rooms that a party's game can draw on, whoever has saved them.

A request comes with its caller's own bestiary. Anyone else's is added only once the party is known,
under its lock, so that it cannot be taken to another party or kept after a co-GM's time.
"""

from collections.abc import Iterable
from dataclasses import replace

from bot.engine.state import Fight
from bot.notation.bestiary import built_in
from bot.notation.text import fold
from bot.service.library import Library, Sheets, library_owners
from bot.service.requests.dungeon import Explore
from bot.service.requests.encounter import Add, Start
from bot.service.requests.request import Request
from bot.service.rooms import Room, Rooms


class Stock:
    def __init__(self, library: Library, rooms: Rooms) -> None:
        self._library = library
        self._rooms = rooms

    async def monsters(self, owners: Iterable[int], under: Sheets) -> Sheets:
        """Returns the monsters of each of the owners in turn, over those in `under`."""
        for owner in owners:
            under = under | await self._library.own(owner, "monster")
        return under

    async def rooms(self, owners: Iterable[int]) -> dict[str, Room]:
        found: dict[str, Room] = {}
        for owner in owners:
            found |= await self._rooms.own(owner)
        return found

    async def supplied(self, request: Request, camp: Fight, user_id: int) -> Request:
        """Returns a request that names monsters or rooms, with those that it can name there."""
        if not (isinstance(request, Add) or (isinstance(request, Explore) and request.wanderers)):
            return request
        owners = library_owners(camp, user_id)
        bestiary = await self.monsters(owners[1:], request.bestiary)
        if isinstance(request, Add):
            return replace(request, bestiary=bestiary)
        return replace(request, bestiary=bestiary, rooms=await self.rooms(owners))

    async def opening(self, start: Start, camp: Fight, user_id: int) -> tuple[Start, Room | None]:
        """Returns an opening with all that it can name, and the room that it is for, if any.

        A wanderer means what it did to whoever listed it, even if the party has changed hands.
        """
        if not start.monsters:
            return start, None
        out = camp.expedition
        if start.is_wanderer and out and out.listed_from and out.met == start.monsters:
            owners = out.listed_from
            bestiary = await self.monsters(owners, built_in())
        else:
            owners = library_owners(camp, user_id)
            bestiary = await self.monsters(owners[1:], start.bestiary)
        if room := (await self.rooms(owners)).get(fold(start.monsters[:100])):
            start = replace(start, monsters=room.monsters, notes=room.notes, room=room.name)
        return replace(start, bestiary=bestiary), room

"""The monsters, rooms and tables that a party's game can draw on, whoever has saved them.

A request comes with its caller's own bestiary. Anyone else's is added only once the party is known,
under its lock, so that it cannot be taken to another party or kept after a co-GM's time.
"""

from collections.abc import Iterable
from dataclasses import replace

from bot.engine.state import Fight
from bot.errors import Refusal
from bot.notation.bestiary import built_in
from bot.notation.macros import Macro
from bot.notation.text import fold
from bot.service.access import Access
from bot.service.lanes import in_lane
from bot.service.library import Library, Sheets, library_owners
from bot.service.random_tables import RandomTables
from bot.service.requests.dungeon import Explore
from bot.service.requests.encounter import Add, Start
from bot.service.requests.request import Request
from bot.service.rooms import Room, Rooms
from bot.service.scene import Scene
from bot.service.wanderers import WandererReader, monsters_of


class Stock:
    def __init__(self, library: Library, rooms: Rooms, tables: RandomTables) -> None:
        self._library = library
        self._rooms = rooms
        self._tables = tables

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

    async def tables(self, owners: Iterable[int]) -> dict[str, Macro]:
        """Returns the name and the die of each of the owners' tables."""
        found: dict[str, Macro] = {}
        for owner in owners:
            found |= await self._tables.own(owner)
        return found

    async def supplied(self, request: Request, scene: Scene) -> Request:
        """Returns a request that names monsters, rooms or a table, with what it names there."""
        owners = library_owners(scene.camp, scene.caller.user_id)
        if isinstance(request, Add):
            return replace(request, bestiary=await self.monsters(owners[1:], request.bestiary))
        if isinstance(request, Explore) and scene.camp.is_run_by(scene.caller.user_id):
            return await self._with_wanderers(request, owners, scene.access(request.scope))
        return request

    async def _with_wanderers(
        self, request: Explore, owners: tuple[int, ...], access: Access
    ) -> Explore:
        """Returns the request with its wanderers read, which is too slow for the event loop."""
        if not request.wanderers:
            return request
        saved = None
        for owner in owners:
            saved = await self._tables.named(owner, request.wanderers) or saved
        bestiary, rooms = await self.monsters(owners, built_in()), await self.rooms(owners)
        reader = WandererReader(bestiary, rooms, access)
        try:
            listed = await in_lane("sheets", reader.read, request.wanderers, saved)
        except Refusal as refusal:  # They may yet suit another of the user's parties.
            return replace(request, refusal=refusal)
        return replace(request, listed=listed, remarks=tuple(reader.remarks))

    async def opening(self, start: Start, camp: Fight, user_id: int) -> tuple[Start, Room | None]:
        """Returns an opening with all that it can name, and the room that it is for, if any.

        A wanderer means what it did to whoever listed it, even if the party has changed hands.
        """
        if not (named := start.monsters):
            return start, None
        out = camp.expedition
        if start.is_wanderer and out and out.listed_from and out.met == named:
            owners = out.listed_from
            bestiary = await self.monsters(owners, built_in())
        else:
            owners = library_owners(camp, user_id)
            bestiary = await self.monsters(owners[1:], start.bestiary)
        if room := (await self.rooms(owners)).get(fold(named[:100])):
            start = replace(start, monsters=room.monsters, notes=room.notes, room=room.name)
        elif start.is_wanderer:
            listed = monsters_of(named, bestiary)
            start = replace(start, monsters=listed, notes="" if listed == named else named)
        return replace(start, bestiary=bestiary), room

"""Each party's latest state. It changes only under the lock that its channel and threads share."""

from collections.abc import Sequence

from cachetools import TTLCache

from bot.engine import party
from bot.engine.events import AnyEvent
from bot.engine.state import Fight
from bot.service.caller import Caller
from bot.service.write.locks import locks_by_id
from bot.storage.channels import listing
from bot.storage.database import Database, Write
from bot.storage.history import Change, History


def number_of(head: Change) -> int:
    return -head.number


class Parties:
    def __init__(self, database: Database, kept: int, fresh_seconds: int) -> None:
        self._database = database
        self._history = History(database)
        self._kept: TTLCache[tuple[int, int], Change] = TTLCache(kept, fresh_seconds)
        self.lock = locks_by_id(kept)  # A family's, which is taken before a channel's own.

    async def head(self, family_id: int, number: int) -> Change | None:
        """Only a write fills the memory, so that a slow read cannot put an old state there."""
        try:  # Every command comes here, and `get` looks twice.
            return self._kept[family_id, number]
        except KeyError:
            pass
        return await self._history.latest(family_id, -number)

    async def version(self, family_id: int, number: int, version: int) -> Change:
        change = await self._history.version(family_id, -number, version)
        assert change
        return change

    async def with_user(
        self, user_id: int, family_id: int | None = None
    ) -> list[tuple[int, Change]]:
        """Each party that the user runs or plays in, with its family."""
        found = await self._history.parties(user_id, family_id)
        heads = [(family, await self.head(family, number)) for family, number in found]
        return [(family, head) for family, head in heads if head and user_id in head.fight.users()]

    async def run_by(self, caller: Caller, gm: int | None, latest: Fight | None) -> Change | None:
        """A GM who has been handed a second party runs the one that fought last."""
        if latest and latest.party:
            head = await self.head(caller.family_id, latest.party)
            if head and head.fight.gm == gm:
                return head
        found = await self.with_user(gm, caller.family_id) if gm else []
        return next((head for _, head in found if head.fight.gm == gm), None)

    async def of_fight(self, caller: Caller, fight: Fight) -> Change | None:
        if fight.party:
            return await self.head(caller.family_id, fight.party)
        return await self.run_by(caller, fight.gm, None)

    async def meant_by(self, caller: Caller, latest: Fight | None) -> Change | None:
        """Between fights: the caller's own, else the last fight's, else the newest here."""
        last = await self.of_fight(caller, latest) if latest else None
        if last and last.fight.gm == caller.user_id:
            return last
        found = [head for _, head in await self.with_user(caller.user_id, caller.family_id)]
        run = [head for head in found if head.fight.gm == caller.user_id]
        played = sorted((head for head in found if head not in run), key=lambda head: head != last)
        # Someone who once opened a fight with nobody in it is still a player at this table.
        for head in (*(each for each in run if each.fight.combatants), *played, *run, last):
            if head:
                return head
        newest = await self._history.last_party(caller.family_id)
        return await self.head(caller.family_id, newest) if newest else None

    async def founded(self, caller: Caller, gm: int | None, system: str) -> Change:
        """A party that is stored with its first change."""
        number = await self._history.last_party(caller.family_id) + 1
        return Change(-number, 0, caller.at, "Party", 1, None, party.new_camp(gm, system))

    def appending(
        self,
        caller: Caller,
        head: Change,
        change: Change,
        events: Sequence[AnyEvent] = (),
        interaction_id: int | None = None,
    ) -> list[Write]:
        before, family = head.fight if head.version else None, caller.family_id
        writes = self._history.appending(family, interaction_id, before, change, list(events))
        return writes if before else [*writes, listing(self._database, family, caller.guild_id)]

    def remember(self, family_id: int, change: Change) -> None:
        self._kept[family_id, number_of(change)] = change

    def expire(self, family_id: int) -> None:
        for key in [key for key in self._kept if key[0] == family_id]:
            self._kept.pop(key, None)

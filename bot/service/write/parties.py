"""Each party's latest state. It changes only under the lock that its channel and threads share."""

from collections.abc import AsyncIterator, Sequence

from cachetools import TTLCache
from msgspec.structs import replace

from bot.engine.events import AnyEvent
from bot.engine.party import lending
from bot.engine.state import Fight
from bot.rules import Options
from bot.service.caller import Caller
from bot.service.table_options import as_stored
from bot.service.write.locks import locks_by_id
from bot.storage.channels import listing
from bot.storage.database import Database, Write
from bot.storage.history import PartyHistory, Revision


class Parties:
    def __init__(self, database: Database, kept: int, fresh_seconds: int) -> None:
        self._database = database
        self.history = PartyHistory(database)
        self._kept: TTLCache[tuple[int, int], Revision] = TTLCache(kept, fresh_seconds)
        self.lock = locks_by_id(kept)  # A family's, which is taken before a channel's own.

    async def head(self, family_id: int, number: int) -> Revision | None:
        """Returns a party's latest version.

        Only a write fills the memory, so that a slow read cannot put an old state there.
        """
        return self._kept.get((family_id, number)) or await self.history.last_of(family_id, number)

    async def version(self, family_id: int, number: int, version: int) -> Revision:
        change = await self.history.version(family_id, number, version)
        assert change
        return change

    async def up_to_date(self, family_id: int, fight: Fight) -> Fight:
        """Returns a fight with its present co-GMs, and if it is running its present members."""
        camp = await self.head(family_id, fight.party)
        if camp and fight.ended:
            return lending.with_present_co_gms(fight, camp.fight)
        if camp and camp.version != fight.party_version:
            return lending.sync_members(fight, camp.fight)
        return fight

    async def with_user(
        self, user_id: int, family_id: int | None = None
    ) -> list[tuple[int, Revision]]:
        """Returns each party that the user runs or plays in, with its family."""
        found = await self.history.with_user(user_id, family_id)
        heads = [(family, await self.head(family, number)) for family, number in found]
        return [(family, head) for family, head in heads if head and user_id in head.fight.users()]

    async def is_in_another(self, user_id: int, family_id: int, number: int) -> bool:
        """Is there a party here besides that one, which the user runs, plays in or has set up?"""
        return any(head.number != number for _, head in await self.with_user(user_id, family_id))

    async def run_by(self, caller: Caller, latest: Fight | None) -> list[Revision]:
        """Returns the caller's parties here: first those with members, then the latest fight's."""
        last = latest.party if latest else None
        found = await self.with_user(caller.user_id, caller.family_id)
        own = [head for _, head in found if head.fight.is_run_by(caller.user_id)]
        return sorted(own, key=lambda head: (not head.fight.combatants, head.number != last))

    async def of_fight(self, caller: Caller, fight: Fight) -> Revision | None:
        return await self.head(caller.family_id, fight.party)

    async def own(self, caller: Caller, latest: Fight | None) -> list[Revision]:
        """Returns the parties that the caller runs here, and then plays in.

        A party that has only had options set is not there yet.
        """
        last = latest.party if latest else None
        heads = await self.with_user(caller.user_id, caller.family_id)
        own = [head for _, head in heads if not head.fight.is_unopened]
        own.sort(key=lambda head: (not head.fight.is_run_by(caller.user_id), head.number != last))
        # Someone who once opened a fight with nobody in it is still a player at this table.
        return [head for head in own if head.fight.combatants] or own[:1]

    async def meant_by(self, caller: Caller, latest: Fight | None) -> list[Revision]:
        """Returns the parties that a command between fights may be for, the likeliest first.

        Those are the caller's own. Failing any, it is the latest fight's, or else the newest here.
        One that is empty and has never played comes after all others.
        """
        if own := await self.own(caller, latest):
            return own
        last = await self.of_fight(caller, latest) if latest else None
        if last and _has_life(last.fight):
            return [last]
        async for head in self._opened(caller.family_id):
            if _has_life(head.fight):
                return [head]
            last = last or head
        return [last] if last else []

    async def has_another(self, family_id: int, number: int) -> bool:
        """Is there an opened party here besides that one?"""
        async for head in self._opened(family_id):
            if head.number != number:
                return True
        return False

    async def _opened(self, family_id: int) -> AsyncIterator[Revision]:
        """Yields the parties that have been opened here, the newest first."""
        for number in range(await self.history.newest(family_id), 0, -1):
            head = await self.head(family_id, number)
            if head and not head.fight.is_unopened:
                yield head

    async def founded(self, caller: Caller, options: Options) -> Revision:
        """Returns a new party for the caller to run. Its version is 0 until it is stored."""
        number = await self.history.newest(caller.family_id) + 1
        camp = replace(lending.new_camp(caller.user_id, options.system), options=as_stored(options))
        return Revision(number, 0, caller.at, "Party", 1, None, camp)

    def appending(
        self,
        caller: Caller,
        head: Revision,
        change: Revision,
        events: Sequence[AnyEvent] = (),
        interaction_id: int | None = None,
    ) -> list[Write]:
        before, family = head.fight if head.version else None, caller.family_id
        writes = self.history.appending(family, interaction_id, before, change, list(events))
        return writes if before else [*writes, listing(self._database, family, caller.guild_id)]

    def remember(self, family_id: int, change: Revision) -> None:
        self._kept[family_id, change.number] = change

    def expire(self, family_id: int) -> None:
        for key in [key for key in self._kept if key[0] == family_id]:
            self._kept.pop(key, None)


def _has_life(camp: Fight) -> bool:
    """Has the party any members, or has it played?"""
    return bool(camp.combatants) or camp.is_closed

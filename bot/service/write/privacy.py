"""Forgetting a user."""

import asyncio
from collections.abc import Callable, Set
from contextlib import suppress

from bot.engine.personal import forgotten, reworded
from bot.engine.state import Absentee, Combatant, Departure
from bot.errors import StorageFault
from bot.service.write.channels import Channels
from bot.service.write.retention import Retention
from bot.storage import erasure
from bot.storage.codec import EVENTS, FIGHT
from bot.storage.database import Conflict, Write
from bot.storage.erasure import Record, Stored

_TRIES = 5


class _Scrubber:
    """Takes a user out of one fight's or camp's rows, which it must be given in order.

    `members` are the ids of those in a fight's party who have the user's name, whoever plays them.
    """

    def __init__(
        self, user_id: int, display_names: dict[str, str], members: Set[int] = frozenset()
    ) -> None:
        self._user_id = user_id
        self._display_names = display_names
        self._members = members
        self._theirs: dict[str, str] = {}  # Elsewhere, the same name may be someone else's.

    def clean(self, row: Stored) -> Stored:
        user_id, label = self._user_id, row.label
        if not (self._theirs or self._members or str(user_id) in row.state + row.events):
            return row
        fight, events = FIGHT.load(row.state), EVENTS.load(row.events)
        everyone: list[Combatant | Departure | Absentee] = [*fight.combatants.values()]
        everyone += [*fight.departed, *fight.absent]
        played = {each.name for each in everyone if each.player == user_id}
        played |= {each.name for each in fight.combatants.values() if each.member in self._members}
        asked = (each for each in fight.petitions if each.origin.asker == user_id)
        played |= {str(each.options["name"]) for each in asked if each.command == "encounter join"}
        self._theirs |= {
            old: self._display_names[old] for old in played & self._display_names.keys()
        }
        fight, label = forgotten(fight, user_id, self._theirs), reworded(label, self._theirs)
        events = [forgotten(each, user_id, self._theirs) for each in events]
        return Stored(row.version, label, FIGHT.dump(fight), EVENTS.dump(events))


class Privacy:
    def __init__(self, channels: Channels, retention: Retention) -> None:
        self._channels = channels
        self._database = channels.database
        self._retention = retention
        # Two users forgotten at once would each write back a row that holds the other's id.
        self._one_at_a_time = asyncio.Lock()
        # This is given a channel and its family, and shows the channel's tracker afresh.
        self.redraw: Callable[[int, int], None] | None = None

    async def forget(self, user_id: int) -> None:
        """Deletes what a user has saved, and takes the user out of every fight and party.

        If it is cut short, it can be run again.
        """
        database = self._database
        await database.write(*erasure.deleting_saved(user_id))
        async with self._one_at_a_time, database.alone():
            running = await self._scrub_all(user_id)
        await database.write(erasure.deleting_names(user_id))
        is_emptied = await database.empty_wal()
        if self.redraw:
            for channel_id, family_id in running:
                self.redraw(channel_id, family_id)
        if not is_emptied:
            raise StorageFault(
                "Your data is deleted, but the database is too busy to wipe its journal just now. "
                "Try /forget again in a minute."
            )

    async def _scrub_all(self, user_id: int) -> set[tuple[int, int]]:
        """Takes the user out of every fight and party that is stored.

        Returns the channel and family of each of those fights that is running.
        """
        database, running = self._database, set[tuple[int, int]]()
        names = await erasure.display_names_of(database, user_id)
        camps: list[Record] = []
        fights: dict[Record, Set[int]] = {}
        for record in await erasure.fights_of(database, user_id):
            if record.guild_id is None:
                await self._retention.delete_channel(record.channel_id)
            elif record.is_party:
                await self._scrub(record, user_id, _Scrubber(user_id, names))
                camps.append(record)
                fights |= await self._fights_of_renamed(record, set(names.values()))
            else:
                fights.setdefault(record, frozenset())
        past: dict[Record, _Scrubber] = {}
        seen: set[int] = set()
        for record in sorted(fights, key=lambda each: each.number, reverse=True):
            scrubber = _Scrubber(user_id, names, fights[record])
            if record.channel_id in seen:
                past[record] = scrubber
            elif await self._scrub(record, user_id, scrubber):
                running.add((record.channel_id, record.parent_id or record.channel_id))
            seen.add(record.channel_id)
        await self._scrub_past(past, user_id)
        # The camps stay listed until now, since a second try finds some fights only through them.
        await database.write(*(erasure.unlisting(camp, user_id) for camp in camps))
        return running

    async def _fights_of_renamed(self, camp: Record, new_names: set[str]) -> dict[Record, set[int]]:
        """Returns a scrubbed camp's fights, each with the ids of the members who were renamed.

        A character that was handed to someone else is in fights that never held the user's id.
        """
        database, members, done = self._database, set[int](), 0
        while new_names and (page := await erasure.page_of(database, camp, done)):
            for row in page:
                everyone = FIGHT.load(row.state).combatants.values()
                members |= {each.id for each in everyone if each.name in new_names}
                await asyncio.sleep(0)
            done = page[-1].version
        if not members:
            return {}
        found = {}
        for record in await erasure.fights_in_family(database, camp.channel_id):
            head = await self._channels.history.last_of(record.channel_id, record.number)
            if head and head.fight.party == camp.number:
                found[record] = members
        return found

    async def _scrub_past(self, past: dict[Record, _Scrubber], user_id: int) -> None:
        """Takes the user out of fights that another has followed.

        No command can change such a fight, so many share a commit.
        """
        database, writes = self._database, list[Write]()
        for record, scrubber in past.items():
            done, is_more = 0, True
            while is_more and (page := await erasure.page_of(database, record, done)):
                writes += (await _rewriting(record, page, scrubber))[0]
                done, is_more = page[-1].version, len(page) == erasure.PAGE
                if len(writes) >= erasure.PAGE:
                    await database.write(*writes)
                    writes = []
            writes.append(erasure.unlisting(record, user_id))
        await database.write(*writes)

    async def _scrub(self, record: Record, user_id: int, scrubber: _Scrubber) -> bool:
        """Takes the user out of one fight or party, and returns whether it is a running fight.

        Play goes on while all but its last page is rewritten.
        """
        channels, channel_id, done = self._channels, record.channel_id, 0
        while len(page := await erasure.page_of(self._database, record, done)) == erasure.PAGE:
            # The last row waits for the lock, since the next command builds on it.
            await self._database.write(*(await _rewriting(record, page[:-1], scrubber))[0])
            done = page[-2].version
        for _ in range(_TRIES):
            with suppress(Conflict):
                async with channels.parties.lock(channel_id), channels.hold(channel_id):
                    try:
                        return await self._finish(record, user_id, scrubber, done)
                    finally:
                        channels.expire(channel_id)
        raise StorageFault("One of your fights is too busy to change just now. Try /forget again.")

    async def _finish(self, record: Record, user_id: int, scrubber: _Scrubber, done: int) -> bool:
        """Rewrites the rows after version `done`, and returns whether it is a running fight.

        A new version is appended too, so that no process can write its old copy back.
        """
        history = self._channels.parties.history if record.is_party else self._channels.history
        rows: list[Stored] = []
        if not (head := await history.last_of(record.channel_id, record.number)):
            return False
        while done < head.version and (page := await erasure.page_of(self._database, record, done)):
            rows, done = rows + page, page[-1].version
        if not rows:
            return False
        writes, last = await _rewriting(record, rows, scrubber)
        fight = FIGHT.load(last.state)
        change = head.aside(fight, head.at)._replace(label=last.label)
        if not record.is_party:
            writes.append(erasure.unlisting(record, user_id))
        await self._database.write(
            *writes,
            *history.appending(record.channel_id, None, head.fight, change, []),
        )
        return not (fight.ended or record.is_party)


async def _rewriting(
    record: Record, rows: list[Stored], scrubber: _Scrubber
) -> tuple[list[Write], Stored]:
    """Returns the writes that scrub the rows, and the last row as they leave it."""
    writes = []
    for row in rows:
        if (clean := scrubber.clean(row)) != row:
            writes.append(erasure.rewriting(record, clean))
        await asyncio.sleep(0)
    return writes, clean

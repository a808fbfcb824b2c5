"""Each channel's latest state, kept in memory and changed only under its lock."""

from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager
from dataclasses import dataclass

from cachetools import TTLCache

from bot.engine.events import AnyEvent
from bot.engine.state import Fight
from bot.rules import Options
from bot.service.caller import Caller
from bot.service.write.locks import locks_by_id
from bot.service.write.parties import Parties
from bot.storage.channels import Table as Table
from bot.storage.channels import read_channel, setting_table, setting_tracker
from bot.storage.codec import Posted as Posted
from bot.storage.database import Database, Write
from bot.storage.history import FightHistory, Revision

_KEPT = 1_000
# Another process can change a channel, by /forget. This bounds how long that goes unseen.
_FRESH_SECONDS = 300


@dataclass(slots=True)
class Channel:
    table: Table | None  # None until the channel has its own.
    posted: Posted
    head: Revision | None
    last_deleted: int

    @property
    def next_number(self) -> int:
        """Never a deleted fight's, whose buttons are still in the channel."""
        return max(self.head.number if self.head else 0, self.last_deleted) + 1

    @property
    def running(self) -> Fight | None:
        return self.head.fight if self.head and not self.head.fight.ended else None


class Channels:
    def __init__(self, database: Database) -> None:
        self.database = database
        self.history = FightHistory(database)
        self.parties = Parties(database, _KEPT, _FRESH_SECONDS)
        self._kept: TTLCache[int, Channel] = TTLCache(_KEPT, _FRESH_SECONDS)
        self._lock = locks_by_id(_KEPT)

    @asynccontextmanager
    async def hold(self, channel_id: int) -> AsyncIterator[Channel]:
        async with self._lock(channel_id):
            yield await self._channel(channel_id)

    @asynccontextmanager
    async def hold_with_party(self, caller: Caller) -> AsyncIterator[Channel]:
        channel_id = caller.channel_id
        async with self.parties.lock(caller.family_id), self._lock(channel_id):
            yield await self._channel(channel_id)

    async def peek(self, channel_id: int) -> Channel:
        """Returns a channel for reading. It never waits behind a commit if that is in memory."""
        if channel := self._kept.get(channel_id):
            return channel
        async with self.hold(channel_id) as channel:
            return channel

    def expire(self, channel_id: int) -> None:
        self._kept.pop(channel_id, None)
        self.parties.expire(channel_id)

    async def table(self, channel: Channel, caller: Caller) -> Table:
        """Returns the channel's table. A thread has its parent's until its first fight or rule."""
        if channel.table is None and caller.parent_id:
            channel = await self.peek(caller.parent_id)
        return channel.table or Table()

    async def options(self, channel: Channel, caller: Caller) -> Options:
        return (await self.table(channel, caller)).options

    async def append(
        self,
        channel: Channel,
        caller: Caller,
        change: Revision,
        events: list[AnyEvent],
        also: Sequence[Write] = (),
    ) -> None:
        head = channel.head
        before = head.fight if head and head.number == change.number else None
        writes = self.history.appending(
            caller.channel_id, caller.interaction_id, before, change, events
        )
        if before is None:
            writes.append(self.history.opening(caller.channel_id, change))
        table = await self.table(channel, caller)
        if channel.table is None:
            writes.append(self._setting(caller, table))
        await self.commit(caller, *writes, *also)
        channel.head, channel.table = change, table

    async def set_table(
        self, channel: Channel, caller: Caller, table: Table, also: Sequence[Write] = ()
    ) -> None:
        await self.commit(caller, self._setting(caller, table), *also)
        channel.table = table

    async def tracker(self, channel_id: int) -> Posted:
        return (await self.peek(channel_id)).posted

    async def note_tracker(self, channel_id: int, posted: Posted) -> None:
        """Records the tracker that is posted in a channel.

        It is remembered even if it cannot be stored, or a full disk would repost it for ever.
        """
        (await self.peek(channel_id)).posted = posted
        await self.database.write(setting_tracker(channel_id, posted))

    async def commit(self, caller: Caller, *writes: Write) -> None:
        try:
            await self.database.write(*writes)
        except BaseException:
            self.expire(caller.channel_id)  # It may have been stored all the same, so reload.
            self.parties.expire(caller.family_id)
            raise

    def _setting(self, caller: Caller, table: Table) -> Write:
        return setting_table(
            self.database, caller.channel_id, caller.guild_id, caller.parent_id, table
        )

    async def _channel(self, channel_id: int) -> Channel:
        if channel := self._kept.get(channel_id):
            return channel
        table, posted, last_deleted = await read_channel(self.database, channel_id)
        # A fight's first commit stores the table, so without one there is no fight.
        head = await self.history.latest(channel_id) if table else None
        channel = self._kept[channel_id] = Channel(table, posted, head, last_deleted)
        return channel

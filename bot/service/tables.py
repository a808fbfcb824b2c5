"""Each channel's table: its latest state, kept in memory and changed only under its lock."""

import asyncio
import math
import time
from collections import OrderedDict
from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager
from dataclasses import dataclass, field
from weakref import WeakValueDictionary

from bot.engine.events import AnyEvent
from bot.engine.options import Options
from bot.engine.state import Fight
from bot.service.caller import Caller
from bot.storage.channels import Posted, read_channel, setting_options, setting_tracker
from bot.storage.database import Database, Write
from bot.storage.journal import Change, Journal

_KEPT = 1_000
# Only /forget reaches into another process's channels; this bounds how long that goes unseen.
_FRESH_SECONDS = 300


@dataclass(slots=True)
class Table:
    options: Options | None  # None until the channel has its own.
    posted: Posted
    head: Change | None
    loaded: float = field(default_factory=time.monotonic)

    @property
    def running(self) -> Fight | None:
        return self.head.fight if self.head and not self.head.fight.ended else None

    def expire(self) -> None:
        self.loaded = -math.inf


class Tables:
    def __init__(self, database: Database) -> None:
        self.database = database
        self.journal = Journal(database)
        self._kept: OrderedDict[int, Table] = OrderedDict()
        self._locks: WeakValueDictionary[int, asyncio.Lock] = WeakValueDictionary()

    @asynccontextmanager
    async def hold(self, channel_id: int) -> AsyncIterator[Table]:
        async with self._locks.setdefault(channel_id, asyncio.Lock()):
            table = self._fresh(channel_id) or await self._load(channel_id)
            self._keep(channel_id, table)
            yield table

    async def peek(self, channel_id: int) -> Table:
        """For reading. It never waits behind a commit if the table is in memory."""
        if table := self._fresh(channel_id):
            return table
        async with self.hold(channel_id) as table:
            return table

    async def options(self, table: Table, caller: Caller) -> Options:
        """A thread follows its parent until its own first fight or rule."""
        if table.options is None and caller.parent_id:
            table = await self.peek(caller.parent_id)
        return table.options or Options()

    async def commit(self, table: Table, *writes: Write) -> None:
        try:
            await self.database.write(*writes)
        except BaseException:
            table.expire()  # Whatever happened, the database knows best.
            raise

    async def append(
        self,
        table: Table,
        caller: Caller,
        change: Change,
        events: list[AnyEvent],
        also: Sequence[Write] = (),
    ) -> None:
        before = table.head.fight if table.head and table.head.number == change.number else None
        writes = self.journal.appending(
            caller.channel_id, caller.family_id, caller.interaction_id, before, change, events
        )
        options = await self.options(table, caller)
        if table.options is None:
            writes.append(self._setting(caller, options))
        await self.commit(table, *writes, *also)
        table.head, table.options = change, options

    async def set_options(self, table: Table, caller: Caller, options: Options) -> None:
        await self.commit(table, self._setting(caller, options))
        table.options = options

    async def note_tracker(self, channel_id: int, posted: Posted) -> None:
        """Remembered even if it cannot be stored, or a full disk would repost it for ever."""
        (await self.peek(channel_id)).posted = posted
        await self.database.write(setting_tracker(channel_id, posted))

    def _setting(self, caller: Caller, options: Options) -> Write:
        return setting_options(self.database, caller.channel_id, caller.guild_id, options)

    def _fresh(self, channel_id: int) -> Table | None:
        table = self._kept.get(channel_id)
        return table if table and time.monotonic() - table.loaded < _FRESH_SECONDS else None

    async def _load(self, channel_id: int) -> Table:
        options, posted = await read_channel(self.database, channel_id)
        # A fight's first commit stores the options, so without them there is no fight.
        return Table(options, posted, await self.journal.latest(channel_id) if options else None)

    def _keep(self, channel_id: int, table: Table) -> None:
        self._kept[channel_id] = table
        self._kept.move_to_end(channel_id)
        if len(self._kept) > _KEPT:
            self._kept.popitem(last=False)

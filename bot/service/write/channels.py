"""Each channel's latest state, kept in memory and changed only under its lock."""

from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager
from dataclasses import dataclass

from cachetools import TTLCache

from bot.engine.events import AnyEvent
from bot.engine.state import Fight
from bot.rules import Options
from bot.service.caller import Caller
from bot.service.table_options import options_of
from bot.service.write.locks import locks_by_id
from bot.service.write.parties import Parties
from bot.storage.channels import read_channel, setting_options, setting_tracker
from bot.storage.codec import Posted as Posted
from bot.storage.database import Database, Write
from bot.storage.history import FightHistory, Revision

_KEPT = 1_000
# Another process can change a channel, by /forget. This bounds how long that goes unseen.
_FRESH_SECONDS = 300


@dataclass(slots=True)
class Channel:
    starting: Options | None  # What a new party starts with. None until the channel is stored.
    posted: Posted
    head: Revision | None
    last_deleted: int

    @property
    def next_number(self) -> int:
        """Never a deleted fight's, whose buttons are still in the channel."""
        return max(self.head.number if self.head else 0, self.last_deleted) + 1

    @property
    def latest(self) -> Fight | None:
        """Its latest fight, whether or not that has ended."""
        return self.head.fight if self.head else None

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

    async def starting_options(self, channel: Channel, caller: Caller) -> Options:
        """Returns what a new party here starts with. By default a thread has its parent's."""
        if channel.starting in (None, Options()) and caller.parent_id:
            channel = await self.peek(caller.parent_id)
        return channel.starting or Options()

    async def party_in_play(self, channel: Channel, caller: Caller) -> Revision | None:
        """Returns the running fight's party, or else the one that the caller most likely means."""
        if channel.running:
            return await self.parties.of_fight(caller, channel.running)
        return next(iter(await self.parties.meant_by(caller, channel.latest)), None)

    async def is_onlooker(self, channel: Channel, caller: Caller) -> bool:
        """Is a fight running here in which the caller has no part, nor in its party?"""
        if not channel.running:
            return False
        party = await self.parties.of_fight(caller, channel.running)
        guests = {each.player for each in channel.running.combatants.values()}
        return not (caller.user_id in guests or (party and caller.user_id in party.fight.users()))

    async def run_by(self, channel: Channel, caller: Caller) -> list[Revision]:
        return await self.parties.run_by(caller, channel.latest)

    async def founded(self, channel: Channel, caller: Caller) -> Revision:
        """Returns a new party for the caller to run, which is stored with its first change."""
        return await self.parties.founded(caller, await self.starting_options(channel, caller))

    async def options(self, channel: Channel, caller: Caller) -> Options:
        """Returns the options of the table in play.

        Before any party is opened, sheets and quick rolls go by the options that were set last.
        """
        party = await self.party_in_play(channel, caller)
        party = party or next(iter(await self.run_by(channel, caller)), None)
        if not (party or caller.manages_channel):
            newest = await self.parties.history.newest(caller.family_id)
            party = await self.parties.head(caller.family_id, newest) if newest else None
        if party:
            return options_of(party.fight, caller.channel_id)
        return await self.starting_options(channel, caller)

    async def options_of_fight(self, family_id: int, channel_id: int, fight: Fight) -> Options:
        """Returns the options of a fight's party, or the defaults if it never had one."""
        party = await self.parties.head(family_id, fight.party)
        return options_of(party.fight, channel_id) if party else Options()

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
        if channel.starting is None:
            writes.append(self._setting(caller, Options()))
        await self.commit(caller, *writes, *also)
        channel.head, channel.starting = change, channel.starting or Options()

    async def set_starting_options(
        self, channel: Channel, caller: Caller, options: Options
    ) -> None:
        await self.commit(caller, self._setting(caller, options))
        channel.starting = options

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

    def _setting(self, caller: Caller, options: Options) -> Write:
        return setting_options(
            self.database, caller.channel_id, caller.guild_id, caller.parent_id, options
        )

    async def _channel(self, channel_id: int) -> Channel:
        if channel := self._kept.get(channel_id):
            return channel
        starting, posted, last_deleted = await read_channel(self.database, channel_id)
        # A fight's first commit stores its channel, so one that is not stored has no fight.
        head = await self.history.latest(channel_id) if starting else None
        channel = self._kept[channel_id] = Channel(starting, posted, head, last_deleted)
        return channel

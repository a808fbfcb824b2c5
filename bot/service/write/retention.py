"""Deleting old fights, deleted channels, and servers that have removed the bot."""

from collections.abc import AsyncIterator, Callable
from contextlib import suppress
from typing import TypeVar

from msgspec.structs import replace

from bot.errors import StorageFault
from bot.service.write.channels import Channels
from bot.storage import erasure, guilds, previews
from bot.storage.database import Write

T = TypeVar("T")

DAY = 24 * 3600
GRACE_SECONDS = 30 * DAY
# Is the bot's user in a server? None if another process looks after it.
Membership = Callable[[int], bool | None]


class Retention:
    def __init__(self, channels: Channels, keep_days: int) -> None:
        self._channels = channels
        self._database = channels.database
        self._keep_days = keep_days
        self._departed: set[int] = set()  # So that a command need not read the database.

    async def joined(self, guild_id: int) -> None:
        self._departed.discard(guild_id)
        await self._database.write(*guilds.joining(self._database, guild_id))

    async def departed(self, guild_id: int, now: int) -> None:
        await self._database.write(*guilds.departing(self._database, guild_id, now))
        self._departed.add(guild_id)

    async def used(self, guild_id: int | None) -> None:
        """Keeps the data of a server that has removed the bot but still uses its commands."""
        if guild_id and guild_id in self._departed:
            with suppress(StorageFault):  # It is tried again with the next command.
                await self._drop_departure(guild_id)

    async def sweep(self, is_member: Membership, now: int) -> None:
        """Catches up with comings and goings missed while offline, and deletes what is due."""
        database = self._database
        joined, gone = (
            await guilds.joined_guilds(database),
            await guilds.departed_guilds(database),
        )
        self._departed.update(gone)
        for guild_id in await guilds.stored_guilds(database) | joined | gone.keys():
            match is_member(guild_id):
                case True if guild_id not in joined:
                    await self.joined(guild_id)
                case False if guild_id in joined:
                    await self.departed(guild_id, now)
                case False if guild_id in gone and now - gone[guild_id] >= GRACE_SECONDS:
                    await self._delete_guild(guild_id, gone[guild_id])
        if 0 < self._keep_days * DAY < now:
            since = now - self._keep_days * DAY
            for record in await erasure.idle_fights(database, since):
                # Direct messages come to the first shard, as would a server with the id 0.
                if is_member(record.guild_id or 0) is not None:
                    await self._delete_ended(record, since)
        await database.write(previews.deleting_expired(now))
        await database.empty_wal()

    async def long_missing(
        self, is_missing: Callable[[int, int], bool], now: int
    ) -> AsyncIterator[int]:
        """Yields the channels that their servers don't list, and that have long been idle."""
        for channel_id, guild_id in await guilds.guild_channels(self._database):
            if is_missing(channel_id, guild_id):
                last = await guilds.last_change_where(self._database, id=channel_id)
                if now - last >= GRACE_SECONDS:
                    yield channel_id

    async def delete_channel(self, channel_id: int) -> None:
        """Deletes all that is stored of a channel and its threads."""
        for column in ("parent_id", "id"):
            for found in await guilds.channels_where(self._database, **{column: channel_id}):
                await self._delete(*found)

    async def _drop_departure(self, guild_id: int) -> None:
        await self._database.write(guilds.staying(guild_id))
        self._departed.discard(guild_id)

    async def _delete_guild(self, guild_id: int, left: int) -> None:
        if await guilds.last_change_where(self._database, guild_id=guild_id) <= left:
            for found in await guilds.channels_where(self._database, guild_id=guild_id):
                if guild_id in self._departed:
                    await self._delete(*found)
        await self._drop_departure(guild_id)

    async def _delete_ended(self, record: erasure.Record, since: int) -> None:
        channel_id, number = record.channel_id, record.number
        async with self._channels.hold(channel_id):
            last = await self._channels.history.last_of(channel_id, number)
            if last and last.fight.ended and last.at <= since:
                await self._write(channel_id, *erasure.deleting_fight(channel_id, number))

    async def _delete(self, channel_id: int, parent_id: int | None) -> None:
        """Deletes a channel a fight at a time, so that other channels can commit in between."""
        family_id = parent_id or channel_id
        async with self._channels.parties.lock(family_id), self._channels.hold(channel_id):
            for number in (await erasure.numbers_in(self._database, channel_id))[:-1]:
                await self._database.write(*erasure.deleting_fight(channel_id, number))
            release = await self._releasing(parent_id, channel_id) if parent_id else []
            self._channels.parties.expire(family_id)
            await self._write(channel_id, *erasure.deleting_channel(channel_id), *release)

    async def _releasing(self, family_id: int, thread_id: int) -> list[Write]:
        """Returns the writes that free each party of a deleted thread's seats and options."""
        parties, writes = self._channels.parties, list[Write]()
        for number in range(1, await parties.history.newest(family_id) + 1):
            last = await parties.head(family_id, number)
            if not last or thread_id not in last.fight.seats | last.fight.thread_options:
                continue
            camp = replace(
                last.fight,
                seats=_without(last.fight.seats, thread_id),
                thread_options=_without(last.fight.thread_options, thread_id),
                cause=None,
            )
            writes += parties.history.appending(
                family_id, None, last.fight, last.aside(camp, last.at), []
            )
        return writes

    async def _write(self, channel_id: int, *writes: Write) -> None:
        try:
            await self._database.write(*writes)
        finally:
            self._channels.expire(channel_id)


def _without(by_channel: dict[int, T], channel_id: int) -> dict[int, T]:
    return {key: each for key, each in by_channel.items() if key != channel_id}

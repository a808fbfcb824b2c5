"""Deleting what has gone from Discord or is past its time, and clearing forgotten mentions."""

import asyncio
import logging

import discord
from discord.ext import tasks
from discord.ext.commands import AutoShardedBot, Cog

from bot.delivery.failures import FAILURES
from bot.delivery.trackers import Trackers
from bot.errors import StorageFault
from bot.service.services import Services

log = logging.getLogger(__name__)

_UNKNOWN_CHANNEL = 10003
# The sweep waits this many seconds between questions, to leave Discord's rate limit to play.
_ASKING_PAUSE = 1


class Housekeeping(Cog):
    def __init__(self, bot: AutoShardedBot, services: Services, trackers: Trackers) -> None:
        self._bot = bot
        self._trackers = trackers
        self._retention = services.retention
        services.privacy.redraw = self._redraw

    @Cog.listener()
    async def on_ready(self) -> None:
        if not self.sweep.is_running():
            self.sweep.start()

    async def cog_unload(self) -> None:
        self.sweep.cancel()
        # The sweep is awaited, since a query that is left for the event loop to cancel again
        # hangs the SQLite driver and the exit.
        if sweeping := self.sweep.get_task():
            await asyncio.wait([sweeping])

    @Cog.listener()
    async def on_guild_remove(self, guild: discord.Guild) -> None:
        await self._retention.departed(guild.id, _now())

    @Cog.listener()
    async def on_guild_join(self, guild: discord.Guild) -> None:
        await self._retention.joined(guild.id)

    @Cog.listener()
    async def on_guild_channel_delete(self, channel: discord.abc.GuildChannel) -> None:
        await self._retention.delete_channel(channel.id)

    @Cog.listener()
    async def on_raw_thread_delete(self, deleted: discord.RawThreadDeleteEvent) -> None:
        await self._retention.delete_channel(deleted.thread_id)

    @tasks.loop(hours=24)
    async def sweep(self) -> None:
        try:
            await self._retention.sweep(self._is_member, _now())
            async for channel_id in self._retention.long_missing(self._is_missing, _now()):
                if await self._is_deleted(channel_id):
                    await self._retention.delete_channel(channel_id)
                await asyncio.sleep(_ASKING_PAUSE)
        except StorageFault:
            log.warning("Old data was not swept; the next sweep is in a day")

    def _redraw(self, channel_id: int, family_id: int) -> None:
        """Redraws a tracker, which may hold a forgotten user's id or names."""
        self._trackers.refresh(self._bot, channel_id, family_id)

    def _is_member(self, guild_id: int) -> bool | None:
        """Is the bot in that server? The answer is None if the server's shard is not run here.

        A server in an outage is still listed, so it never counts as gone.
        """
        shard = (guild_id >> 22) % (self._bot.shard_count or 1)
        return self._bot.get_guild(guild_id) is not None if shard in self._bot.shards else None

    def _is_missing(self, channel_id: int, guild_id: int) -> bool:
        guild = self._bot.get_guild(guild_id)
        return guild is not None and guild.get_channel_or_thread(channel_id) is None

    async def _is_deleted(self, channel_id: int) -> bool:
        """Has the channel been deleted?

        An archived thread is missing from its server's list too, so Discord is asked.
        """
        try:
            await self._bot.http.get_channel(channel_id)
        except FAILURES as error:
            return isinstance(error, discord.NotFound) and error.code == _UNKNOWN_CHANNEL
        return False


def _now() -> int:
    return int(discord.utils.utcnow().timestamp())

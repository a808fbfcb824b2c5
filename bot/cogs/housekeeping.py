"""Noticing that a server has removed the bot, and deleting its data when the time is up."""

import asyncio
import logging

import discord
from discord.ext import tasks
from discord.ext.commands import AutoShardedBot, Cog

from bot.errors import StorageFault
from bot.service.write.privacy import Privacy

log = logging.getLogger(__name__)


class Housekeeping(Cog):
    def __init__(self, bot: AutoShardedBot, privacy: Privacy) -> None:
        self._bot = bot
        self._privacy = privacy

    @Cog.listener()
    async def on_ready(self) -> None:
        if not self.sweep.is_running():
            self.sweep.start()

    async def cog_unload(self) -> None:
        self.sweep.cancel()
        # Left for the event loop to cancel again, a query hangs the SQLite driver and the exit.
        if sweeping := self.sweep.get_task():
            await asyncio.wait([sweeping])

    @Cog.listener()
    async def on_guild_remove(self, guild: discord.Guild) -> None:
        await self._privacy.departed(guild.id, _now())

    @Cog.listener()
    async def on_guild_join(self, guild: discord.Guild) -> None:
        await self._privacy.returned(guild.id)

    @tasks.loop(hours=24)
    async def sweep(self) -> None:
        try:
            await self._privacy.sweep(self._is_member, _now())
        except StorageFault:
            log.warning("Departed servers were not swept; the next sweep is in a day")

    def _is_member(self, guild_id: int) -> bool | None:
        """A server in an outage is still listed, so it never counts as gone."""
        shard = (guild_id >> 22) % (self._bot.shard_count or 1)
        return self._bot.get_guild(guild_id) is not None if shard in self._bot.shards else None


def _now() -> int:
    return int(discord.utils.utcnow().timestamp())

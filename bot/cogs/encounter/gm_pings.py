"""Pinging a GM whose ten minutes run out while nobody gives a command."""

import asyncio
import logging

import discord
from discord.ext.commands import AutoShardedBot, Cog

from bot.delivery.failures import FAILURES, describe
from bot.delivery.trackers import Trackers
from bot.errors import StorageFault
from bot.service.services import Services
from bot.service.write.waits import Due
from bot.ui.markup import mention

log = logging.getLogger(__name__)

_FINISH_SECONDS = 1


class GmPings(Cog):
    """Keeps one timer for each channel whose GM is due a ping."""

    def __init__(self, bot: AutoShardedBot, services: Services, trackers: Trackers) -> None:
        self._bot, self._services, self._trackers = bot, services, trackers
        self._timers: dict[int, asyncio.TimerHandle] = {}
        self._pinging: set[asyncio.Task[None]] = set()

    async def cog_load(self) -> None:
        now = int(discord.utils.utcnow().timestamp())
        for due in await self._services.waits.pending(self._is_ours):
            self._watch(due, now)
        self._services.combat.watch = self._watch

    async def cog_unload(self) -> None:
        self._services.combat.watch = None
        while self._timers:
            self._timers.popitem()[1].cancel()
        if self._pinging:
            await asyncio.wait(self._pinging, timeout=_FINISH_SECONDS)
        for task in self._pinging:
            task.cancel()

    def _is_ours(self, guild_id: int) -> bool:
        shards, count = self._bot.shard_ids, self._bot.shard_count
        return not (shards and count) or (guild_id >> 22) % count in shards

    def _watch(self, due: Due, now: int) -> None:
        """Replaces a channel's timer."""
        if timer := self._timers.pop(due.channel_id, None):
            timer.cancel()
        if due.at:
            loop = asyncio.get_running_loop()
            then = max(due.at, now)
            self._timers[due.channel_id] = loop.call_later(then - now, self._ring, due, then)

    def _ring(self, due: Due, now: int) -> None:
        del self._timers[due.channel_id]
        task = asyncio.create_task(self._ping(due, now))
        self._pinging.add(task)
        task.add_done_callback(self._pinging.discard)

    async def _ping(self, due: Due, now: int) -> None:
        """Pings the GMs if that is due by now. It takes a new message, since no edit notifies."""
        try:
            pinged, next_at, changes_mentions = await self._services.waits.review(due, now)
            if next_at and due.channel_id not in self._timers and self._services.combat.watch:
                self._watch(Due(due.channel_id, due.family_id, next_at), now)
            if pinged:
                words = f"{' '.join(map(mention, pinged))} The fight is waiting for you."
                await self._trackers.remind(self._bot, due.channel_id, due.family_id, words)
            elif changes_mentions:
                self._trackers.refresh(self._bot, due.channel_id, due.family_id)
        except (*FAILURES, StorageFault) as error:
            log.warning("The GM's ping in channel %s failed: %s", due.channel_id, describe(error))

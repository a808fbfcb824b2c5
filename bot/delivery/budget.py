"""The budget for requests that Discord counts: those with the bot's token, not an interaction's."""

import asyncio
from collections import deque
from collections.abc import Awaitable, Callable
from enum import Enum
from time import perf_counter  # The practice table stops `monotonic` between commands.
from typing import Any, TypeVar

import discord

from bot.config import Settings

T = TypeVar("T")
# Discord allows the whole bot 50 a second. Start-up makes six of its own, and the sweep a few.
_A_SECOND = 44
_WAIT_SECONDS, _LONGEST_WAIT_SECONDS = 0.02, 60


class Rank(Enum):
    """The part of the budget that a kind of request may fill."""

    CARD = 1.0
    TRACKER = 0.6


class Budget:
    """Keeps this process within its share, which is in proportion to its shards.

    A request counts until a second after its answer, so no delay on the way can bunch them up.
    """

    def __init__(self, settings: Settings) -> None:
        share = 1.0
        if settings.shard_ids and settings.shard_count:
            share = len(set(settings.shard_ids)) / settings.shard_count
        self._most = max(int(_A_SECOND * share), 1)
        # A request counts for longer if the share is less than one request a second.
        self._counts_for = max(1 / (_A_SECOND * share), 1)
        self._under_way: set[asyncio.Future[Any]] = set()
        self._expiries: deque[float] = deque()
        self._queues = {rank: asyncio.Lock() for rank in Rank}

    async def spend(self, rank: Rank, request: Callable[[], Awaitable[T]], seconds: float) -> T:
        """Makes a request as soon as the budget has room, and waits so many seconds for its answer.

        A request that is late is left to finish. If it were cancelled in a global 429, discord.py
        would block every later one.
        """
        await self._wait_for_room(rank)
        task = asyncio.ensure_future(request())
        self._under_way.add(task)
        task.add_done_callback(self._note_answer)
        async with asyncio.timeout(seconds):
            return await asyncio.shield(task)

    async def _wait_for_room(self, rank: Rank) -> None:
        try:
            async with asyncio.timeout(_LONGEST_WAIT_SECONDS), self._queues[rank]:
                while not self._has_room(rank):  # noqa: ASYNC110 - room comes with time
                    await asyncio.sleep(_WAIT_SECONDS)
        except TimeoutError:
            raise discord.RateLimited(self._counts_for) from None

    def _note_answer(self, task: asyncio.Future[Any]) -> None:
        self._under_way.remove(task)
        self._expiries.append(perf_counter() + self._counts_for)
        if not task.cancelled():
            task.exception()  # Nobody may be waiting, and asyncio logs an error that is unread.

    def _has_room(self, rank: Rank) -> bool:
        while self._expiries and self._expiries[0] <= perf_counter():
            self._expiries.popleft()
        if rank == Rank.TRACKER and self._queues[Rank.CARD].locked():
            return False
        return len(self._under_way) + len(self._expiries) < self._most * rank.value

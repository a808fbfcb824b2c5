"""The budget for requests that Discord counts: those with the bot's token, not an interaction's."""

import asyncio
import time
from collections import deque
from collections.abc import Awaitable, Callable
from enum import Enum
from typing import TypeVar

from bot.config import Settings

T = TypeVar("T")
# Discord allows the whole bot 50 a second. Start-up makes six of its own, and the sweep a few.
_A_SECOND = 44
_WAIT_SECONDS = 0.02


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
        self._under_way = 0
        self._expiries: deque[float] = deque()
        self._queues = {rank: asyncio.Lock() for rank in Rank}

    async def spend(self, rank: Rank, request: Callable[[], Awaitable[T]]) -> T:
        """Makes a request as soon as the budget has room for it."""
        async with self._queues[rank]:
            while not self._has_room(rank):  # noqa: ASYNC110 - room comes with time, not an event
                await asyncio.sleep(_WAIT_SECONDS)
            self._under_way += 1
        try:
            return await request()
        finally:
            self._under_way -= 1
            self._expiries.append(time.monotonic() + self._counts_for)

    def _has_room(self, rank: Rank) -> bool:
        while self._expiries and self._expiries[0] <= time.monotonic():
            self._expiries.popleft()
        if rank == Rank.TRACKER and self._queues[Rank.CARD].locked():
            return False
        return self._under_way + len(self._expiries) < self._most * rank.value

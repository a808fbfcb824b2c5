"""Keeping a channel's cards in the order of their commands, though each has its own route."""

import asyncio
from collections.abc import Awaitable, Callable, Iterator
from contextlib import contextmanager

# A card waits no longer than this for the one ahead, since an answer is due within 3 seconds.
_PATIENCE_SECONDS = 1


class Order:
    def __init__(self) -> None:
        self._last: dict[int, asyncio.Future[None]] = {}

    @contextmanager
    def place(self, channel_id: int) -> Iterator[Callable[[], Awaitable[None]]]:
        """Takes a channel's next place, and yields a function that waits for the card ahead."""
        ahead = self._last.get(channel_id)
        mine = self._last[channel_id] = asyncio.get_running_loop().create_future()

        async def wait() -> None:
            if ahead:
                await asyncio.wait([ahead], timeout=_PATIENCE_SECONDS)

        try:
            yield wait
        finally:
            mine.set_result(None)
            if self._last.get(channel_id) is mine:
                del self._last[channel_id]

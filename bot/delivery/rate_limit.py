"""How many commands and clicks each user may send in a minute."""

import time
from collections.abc import Callable
from math import ceil

from cachetools import LRUCache

from bot.errors import OverLimit

_MINUTE = 60
_USERS_KEPT = 10_000


class RateLimit:
    """A count of each user's commands and clicks in their present minute.

    A user's minute starts with their first command. One that is refused does not lengthen it.
    """

    def __init__(self, most: int, clock: Callable[[], float] = time.monotonic) -> None:
        self._most, self._clock = most, clock
        # This holds when each user's minute ends, and how many commands they have sent in it.
        self._minutes: LRUCache[int, tuple[float, int]] = LRUCache(_USERS_KEPT)

    def admit(self, user_id: int) -> None:
        """Counts a command or a click, or refuses it if the user has reached the limit."""
        if not self._most:
            return
        now = self._clock()
        ends, sent = self._minutes.get(user_id, (now, 0))
        if now >= ends:
            ends, sent = now + _MINUTE, 0
        if sent >= self._most:
            raise OverLimit(
                f"Too fast: the limit is {self._most:,} commands and clicks a minute. "
                f"Nothing was changed. Try again in {ceil(ends - now)} s."
            )
        self._minutes[user_id] = ends, sent + 1

"""The count of each channel's follow-ups.

Discord is reported to allow a channel about 30 a minute, and its headers give no warning. The last
few are left for private messages, which have no other route.
"""

from collections import deque
from enum import IntEnum
from time import perf_counter  # The practice table stops `monotonic` between commands.

from cachetools import TLRUCache, TTLCache

_COUNTS_FOR_SECONDS = 60
_CHANNELS_KEPT = 20_000


class Need(IntEnum):
    """How many of a minute's follow-ups a kind of public message may fill."""

    TIDINESS = 20  # A tracker that could be edited where it stands would be better further down.
    THRIFT = 24  # The bot could post the message itself, but Discord would count that.


class FollowUps:
    def __init__(self) -> None:
        self._sent_at: TTLCache[int, deque[float]] = TTLCache(_CHANNELS_KEPT, _COUNTS_FOR_SECONDS)
        self._reopens_at: TLRUCache[int, float] = TLRUCache(
            _CHANNELS_KEPT, lambda channel_id, reopens_at, now: reopens_at, perf_counter
        )

    def has_room(self, channel_id: int, need: Need) -> bool:
        sent_at = self._sent_at.get(channel_id, ())
        is_full = len(sent_at) >= need and sent_at[-need] > perf_counter() - _COUNTS_FOR_SECONDS
        return not (is_full or self.closed_for(channel_id))

    def count(self, channel_id: int) -> None:
        sent_at = self._sent_at.get(channel_id) or deque(maxlen=max(Need))
        sent_at.append(perf_counter())
        self._sent_at[channel_id] = sent_at

    def close(self, channel_id: int, seconds: float) -> None:
        """Notes that Discord has said it will take no follow-up in a channel for so long."""
        self._reopens_at[channel_id] = perf_counter() + seconds

    def closed_for(self, channel_id: int) -> float:
        """Returns the seconds until Discord will take a follow-up in a channel again, or 0."""
        return max(self._reopens_at.get(channel_id, 0) - perf_counter(), 0)

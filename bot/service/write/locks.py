"""A lock for each id, for as long as it is in use."""

import asyncio
from collections.abc import Callable
from functools import lru_cache
from weakref import WeakValueDictionary


def locks_by_id(kept: int) -> Callable[[int], asyncio.Lock]:
    """Returns a function that gives the lock for an id.

    The latest `kept` locks stay ready. One that is held or awaited lasts, however many follow it.
    """
    alive: WeakValueDictionary[int, asyncio.Lock] = WeakValueDictionary()
    return lru_cache(kept)(lambda key: alive.setdefault(key, asyncio.Lock()))

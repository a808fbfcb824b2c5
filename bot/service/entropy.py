"""Where the dice of real play get their chance."""

import os
import random
from functools import partial
from itertools import chain

_BLOCK = 1_024


class Entropy(random.SystemRandom):
    """The operating system's randomness, read a block at a time and not once for every die."""

    def __init__(self) -> None:
        super().__init__()
        self._bytes = chain.from_iterable(iter(partial(os.urandom, _BLOCK), None))

    def getrandbits(self, k: int, /) -> int:
        return next(self._bytes) >> (8 - k) if k <= 8 else super().getrandbits(k)

"""Dice that show what a test tells them to."""

import random
from collections import deque


class Scripted:
    """Unscripted rolls fail the test, unless a seed is given for them."""

    def __init__(self, *faces, seed=None):
        self.faces = deque(faces)
        self.thrown = 0
        self._rest = None if seed is None else random.Random(seed)

    def reseed(self, seed):
        self._rest = random.Random(seed)

    def load(self, faces):
        assert not self.faces, f"left over: {list(self.faces)}"
        self.faces.extend(faces)

    def randint(self, low, high):
        assert low == 1
        self.thrown += 1
        if not self.faces:
            assert self._rest, f"an unscripted d{high}"
            return self._rest.randint(low, high)
        face = self.faces.popleft()
        assert face <= high, f"{face} on a d{high}"
        return face

"""The one place where dice are thrown."""

from typing import Protocol

from bot import limits


class Rng(Protocol):
    def randint(self, a: int, b: int, /) -> int: ...


class Dice:
    """Throws dice, each as `rng.randint(1, faces)`."""

    def __init__(self, rng: Rng) -> None:
        self._randint = rng.randint

    def die(self, faces: int = 6) -> int:
        return self._randint(1, faces)

    def pool(self, count: int, faces: int = 6, exploding: bool = False) -> tuple[int, ...]:
        """Throws dice that are only ever added up. Explosions stop at the dice limit."""
        shown: list[int] = []
        while len(shown) < count:
            shown.append(self._randint(1, faces))
            if exploding and shown[-1] == faces and count < limits.DICE.most:
                count += 1
        return tuple(shown)

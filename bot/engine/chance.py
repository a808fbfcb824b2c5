"""Exact chances, found by running the real code once for every way that its dice can fall."""

from collections import Counter, defaultdict
from collections.abc import Callable, Hashable
from fractions import Fraction
from functools import lru_cache
from math import comb
from typing import TypeVar

from bot.notation.dice import Dice

T = TypeVar("T", bound=Hashable)
Branch = tuple[tuple[int, ...], Fraction]

# Explosions rarer than this are counted with the longest run that is kept. A 6 is even, so
# every chance stays exact, and a mean is right to eight places.
_NEGLIGIBLE = Fraction(1, 10**11)


def chances(throw: Callable[[Dice], T]) -> dict[T, Fraction]:
    """Returns each result of `throw` with its chance. `throw` must change nothing."""
    results: dict[T, Fraction] = defaultdict(Fraction)
    dice = _EveryWay()
    while True:
        result = throw(dice)
        results[result] += dice.chance
        if not dice.advance():
            return dict(results)


class _EveryWay(Dice):
    """Dice that count through all their faces like an odometer.

    A pool turns once for each total, not each set of faces, and shows that total as one face.
    """

    def __init__(self) -> None:
        self._wheels: list[tuple[tuple[Branch, ...], int]] = []
        self._depth = 0
        self.chance = Fraction(1)

    def die(self, faces: int = 6) -> int:
        return self.pool(1, faces)[0]

    def pool(self, count: int, faces: int = 6, exploding: bool = False) -> tuple[int, ...]:
        if self._depth == len(self._wheels):
            self._wheels.append((_totals(count, faces, exploding), 0))
        branches, position = self._wheels[self._depth]
        shown, chance = branches[position]
        self.chance = self.chance * chance if self._depth else chance
        self._depth += 1
        return shown

    def advance(self) -> bool:
        self._depth = 0
        while self._wheels:
            branches, position = self._wheels.pop()
            if position + 1 < len(branches):
                self._wheels.append((branches, position + 1))
                return True
        return False


@lru_cache(maxsize=64)
def _totals(count: int, faces: int, exploding: bool) -> tuple[Branch, ...]:
    # An exploding die is some number of top faces, then one face that is not.
    last_faces = faces - exploding
    ways = Counter({0: 1})
    for _ in range(count):
        more: Counter[int] = Counter()
        for total, number in ways.items():
            for face in range(1, last_faces + 1):
                more[total + face] += number
        ways = more
    totals: dict[int, Fraction] = defaultdict(Fraction)
    for bursts, chance in enumerate(_explosions(count, faces) if exploding else [Fraction(1)]):
        for total, number in ways.items():
            totals[total + bursts * faces] += chance * Fraction(number, last_faces**count)
    return tuple(((total,), chance) for total, chance in totals.items())


def _explosions(count: int, faces: int) -> list[Fraction]:
    """Returns the chances that `count` dice explode 0, 1, 2… times between them."""
    burst, left = Fraction(1, faces), Fraction(1)
    spread: list[Fraction] = []
    while left > _NEGLIGIBLE:
        bursts = len(spread)
        spread.append(comb(bursts + count - 1, bursts) * burst**bursts * (1 - burst) ** count)
        left -= spread[-1]
    spread[-1] += left
    return spread

"""The mean damage of a hit, from the distribution of its dice and a few calls of the real rule.

It relies on what `RuleSet.wound` promises: only the sum of the dice counts, and among the odd sums,
as among the even, each step up adds at least as much damage as the one before.
"""

from collections import Counter
from collections.abc import Callable, Iterator
from fractions import Fraction
from functools import cache
from itertools import accumulate
from math import comb
from operator import mul, sub
from typing import NamedTuple

from bot.engine.rolls import Outcome, Roll, Wound
from bot.engine.ruleset import Blow, RuleSet
from bot.notation.dice import Dice

Pools = Counter[tuple[int, bool]]  # How many dice of so many faces, exploding or not.

# Explosions rarer than 1 in this are counted with the longest run that is kept. A 6 is even, so
# every chance stays exact, and a mean is right to eight places.
_NEGLIGIBLE = 10**11


class Share(NamedTuple):
    """One way that a hit can end."""

    outcome: Outcome
    chance: Fraction
    damage: Fraction  # Its part of the mean.


def shares(rules: RuleSet, blow: Blow, roll: Roll) -> list[Share]:
    asked = _Summing(0)
    rules.harm(blow, roll, asked)
    lowest, ways = asked.pools.total(), _ways(asked.pools)
    every = sum(ways)

    @cache
    def wound(place: int) -> Wound:
        return rules.harm(blow, roll, _Summing(lowest + place))

    found = []
    for first in range(min(len(ways), 2)):
        places, weights = range(first, len(ways), 2), ways[first::2]
        damages = [*_convex(lambda place: wound(place).total, places), wound(places[-1]).total]
        found.append(
            Share(
                "critical" if wound(first).critical else "hit",
                Fraction(sum(weights), every),
                Fraction(sum(map(mul, weights, damages)), every),
            )
        )
    return found


class _Summing(Dice):
    """Shows one total for all the dice that it is asked for, and notes what they are."""

    def __init__(self, total: int) -> None:
        self._total = total
        self.pools: Pools = Counter()

    def die(self, faces: int = 6) -> int:
        return sum(self.pool(1, faces))

    def pool(self, count: int, faces: int = 6, exploding: bool = False) -> tuple[int, ...]:
        shown = () if self.pools else (self._total,)
        self.pools[faces, exploding] += count
        return shown


def _convex(value: Callable[[int], int], places: range) -> Iterator[int]:
    """The values at all but the last place. Where the first step is the mean step, all are."""
    if len(places) < 2:
        return
    low, steps = value(places[0]), len(places) - 1
    step = value(places[1]) - low
    if low + step * steps == value(places[-1]):
        yield from (low + step * each for each in range(steps))
    else:
        yield from _convex(value, places[: steps // 2 + 1])
        yield from _convex(value, places[steps // 2 :])


def _ways(pools: Pools) -> list[int]:
    """The weight of each total, from the lowest up."""
    ways = [1]
    for (faces, exploding), count in pools.items():
        # An exploding die is some number of top faces, then one face that is not.
        gap = [0] * (faces - exploding - 1)
        for _ in range(count):
            running = list(accumulate(ways + gap))
            ways = list(map(sub, running, [0, *gap, *running]))
    for (faces, exploding), count in pools.items():
        if exploding:
            bursts = _explosions(count, faces)
            spread = [0] * (len(ways) + faces * (len(bursts) - 1))
            for number, weight in enumerate(bursts):
                for total, each in enumerate(ways, number * faces):
                    spread[total] += weight * each
            ways = spread
    return ways


def _explosions(count: int, faces: int) -> list[int]:
    """The weights of `count` dice exploding 0, 1, 2… times between them."""
    weights: list[int] = []
    left = every = faces ** (count - 1)
    while left * _NEGLIGIBLE > every:
        bursts = len(weights)
        weights = [each * faces for each in weights]
        weights.append(comb(bursts + count - 1, bursts) * (faces - 1) ** count)
        left, every = left * faces - weights[-1], every * faces
    weights[-1] += left
    return weights

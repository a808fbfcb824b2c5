"""The mean damage of a hit, from the distribution of its dice and a few calls of the real rule.

It relies on what `RuleSet.wound` promises: only the sum of the dice counts, and among the odd sums,
as among the even, each step up adds at least as much damage as the one before.
"""

from bisect import bisect_left
from collections import Counter
from collections.abc import Callable, Iterator
from fractions import Fraction
from functools import cache
from itertools import accumulate, chain
from math import comb
from operator import mul, sub
from typing import NamedTuple

from bot.engine.rolls import Outcome, Roll, Wound
from bot.engine.ruleset import Blow, RuleSet
from bot.notation.dice import Dice

Pools = Counter[tuple[int, bool]]  # This counts dice by their faces, and by whether they explode.

# Explosions rarer than 1 in this are counted with the longest run that is kept. A 6 is even, so
# every chance stays exact, and a mean is right to eight places.
_NEGLIGIBLE = 10**11


class Share(NamedTuple):
    """One way that a hit can end."""

    outcome: Outcome
    chance: Fraction
    damage: Fraction  # This is its part of the mean damage.


def shares(rules: RuleSet, blow: Blow, roll: Roll) -> list[Share]:
    """Returns the ways that a hit can end: one for its odd damage rolls and one for its even."""
    asked = _Summing(0)
    rules.harm(blow, roll, asked)
    lowest, totals = asked.pools.total(), _Totals(asked.pools)

    @cache
    def wound(place: int) -> Wound:
        return rules.harm(blow, roll, _Summing(lowest + place))

    found = []
    for first in range(min(totals.count, 2)):
        ways = damage = 0
        places = range(first, totals.count, 2)
        for run, low, step in _straight(lambda place: wound(place).total, places):
            weight, steps = totals.over(run)
            ways, damage = ways + weight, damage + low * weight + step * steps
        outcome: Outcome = "critical" if wound(first).critical else "hit"
        found.append(Share(outcome, Fraction(ways, totals.every), Fraction(damage, totals.every)))
    return found


class _Summing(Dice):
    """Dice that show one total for all that they are asked to roll, and note what that was."""

    def __init__(self, total: int) -> None:
        self._total = total
        self.pools: Pools = Counter()

    def die(self, faces: int = 6) -> int:
        return sum(self.pool(1, faces))

    def pool(self, count: int, faces: int = 6, exploding: bool = False) -> tuple[int, ...]:
        shown = () if self.pools else (self._total,)
        self.pools[faces, exploding] += count
        return shown


def _straight(value: Callable[[int], int], places: range) -> Iterator[tuple[range, int, int]]:
    """Yields the runs in which the value climbs evenly, each with its first value and its step.

    Steps never shrink, so a value that has left a line never returns to it.
    """
    if not places:
        return
    low = value(places[0])
    step = value(places[1]) - low if len(places) > 1 else 0

    def is_off(index: int) -> bool:
        return value(places[index]) != low + step * index

    end = len(places)
    if is_off(end - 1):
        end = bisect_left(range(end), True, key=is_off)
    yield places[:end], low, step
    yield from _straight(value, places[end:])


class _Totals:
    """The weight of each total of some dice. The lowest is at place 0."""

    def __init__(self, pools: Pools) -> None:
        ways, self._bursts = [1], [(0, 1)]
        for (faces, exploding), count in pools.most_common():
            # An exploding die is some number of top faces, then one face that is not.
            ways = _with_dice(ways, count, faces - 1 if exploding else faces)
            if exploding:
                self._bursts = [
                    (shift + number * faces, weight * more)
                    for number, more in enumerate(_explosions(count, faces))
                    for shift, weight in self._bursts
                ]
        self.count = len(ways) + max(shift for shift, _ in self._bursts)
        self.every = sum(ways) * sum(weight for _, weight in self._bursts)
        # For even places and for odd, these are running sums of the ways, and of the ways times
        # their index.
        self._sums = [
            ([0, *accumulate(half)], [0, *accumulate(map(mul, half, range(len(half))))])
            for half in (ways[::2], ways[1::2])
        ]

    def over(self, run: range) -> tuple[int, int]:
        """Returns the weight of a run of alternate places, and the sum of weight × index in it."""
        weight = steps = 0
        for shift, burst in self._bursts:
            start, parity = divmod(run.start - shift, 2)
            sums, moments = self._sums[parity]
            low, high = max(start, 0), min(start + len(run), len(sums) - 1)
            if low < high:
                ways = sums[high] - sums[low]
                weight += burst * ways
                steps += burst * (moments[high] - moments[low] - start * ways)
        return weight, steps


def _with_dice(ways: list[int], count: int, faces: int) -> list[int]:
    """Returns the ways to reach each total, once more dice are added."""
    if len(ways) > 1:
        gap = [0] * (faces - 1)
        for _ in range(count):
            running = list(accumulate(ways + gap))
            ways = list(map(sub, running, chain([0], gap, running)))
        return ways
    # Like dice alone take one pass. This comes of differentiating ((1 - x^faces) / (1 - x))^count.
    ways, span = [0] * faces + ways, count * (faces - 1)
    for k in range(span):
        following = (
            (k + count) * ways[-1]
            + (k + 1 - faces - count * faces) * ways[-faces]
            + (span + faces - k) * ways[-faces - 1]
        )
        ways.append(following // (k + 1))
    return ways[faces:]


def _explosions(count: int, faces: int) -> list[int]:
    """Returns the weights of `count` dice exploding 0, 1, 2… times between them."""
    weights: list[int] = []
    left = every = faces ** (count - 1)
    calm = (faces - 1) ** count
    while left * _NEGLIGIBLE > every:
        weights.append(comb(len(weights) + count - 1, count - 1) * calm)
        left, every = left * faces - weights[-1], every * faces
    weights[-1] += left
    return [weight * faces**later for later, weight in enumerate(reversed(weights))][::-1]

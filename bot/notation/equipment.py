"""The weapons, ammunition and armor of `equipment.csv`.

A space in a name may be typed as a hyphen, or left out. An armor's qualities are the kind that it
counts as, and its AC.
"""

from collections.abc import Iterable
from typing import NamedTuple

from bot.notation.shipped import shipped_table


class Equipment(NamedTuple):
    names: list[str]  # The first is the one that is printed.
    qualities: tuple[str, ...]


def _listed(kind: str) -> list[Equipment]:
    return [
        Equipment(row["names"].split("|"), tuple(row["qualities"].split()))
        for row in shipped_table("bot.notation", "equipment.csv")
        if row["kind"] == kind
    ]


def spelled(things: Iterable[Equipment]) -> str:
    """Returns a pattern for any name of any of these things, with the longest tried first."""
    names = sorted((name for thing in things for name in thing.names), key=len, reverse=True)
    return "|".join(names).replace("two ", "(?:two|2) ").replace(" ", "[- ]?")


WEAPONS, AMMUNITION = _listed("weapon"), _listed("ammunition")
ARMOR = {each.names[0]: each for each in _listed("armor")}

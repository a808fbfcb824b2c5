"""The weapons, ammunition and armor of `equipment.csv`.

A space in a name may be typed as a hyphen, or left out. An armor's qualities are the kind that it
counts as, and its AC.
"""

import csv
from collections.abc import Iterable
from importlib.resources import files
from typing import NamedTuple


class Equipment(NamedTuple):
    names: list[str]  # The first is the one that is printed.
    qualities: tuple[str, ...]


def _listed(kind: str) -> list[Equipment]:
    lines = files("bot.notation").joinpath("equipment.csv").read_text("utf-8").splitlines()
    return [
        Equipment(row["names"].split("|"), tuple(row["qualities"].split()))
        for row in csv.DictReader(lines)
        if row["kind"] == kind
    ]


def spelled(things: Iterable[Equipment]) -> str:
    """A pattern for any name of any of them, with the longest tried first."""
    names = sorted((name for each in things for name in each.names), key=len, reverse=True)
    return "|".join(names).replace("two ", "(?:two|2) ").replace(" ", "[- ]?")


WEAPONS, AMMUNITION = _listed("weapon"), _listed("ammunition")
ARMOR = {each.names[0]: each for each in _listed("armor")}

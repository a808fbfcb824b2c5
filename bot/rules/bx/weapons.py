"""What the book's table says of a weapon, by its name."""

import re
from functools import lru_cache
from typing import NamedTuple

from bot.notation.equipment import Equipment, spelled
from bot.notation.shipped import shipped_table
from bot.notation.stats import Damage


class Listed(NamedTuple):
    damage: Damage | None = None
    is_slow: bool = False
    is_blade: bool = False


def _table() -> list[tuple[re.Pattern[str], Listed]]:
    table = []
    for row in shipped_table("bot.rules.bx", "weapons.csv"):
        names, qualities = Equipment(row["names"].split("|"), ()), row["qualities"].split()
        listed = Listed(
            Damage(((1, int(row["faces"])),)), "slow" in qualities, "blade" in qualities
        )
        table.append((re.compile(rf"\b(?:{spelled([names])})s?$", re.IGNORECASE), listed))
    return table


_TABLE = _table()


@lru_cache(maxsize=512)
def listed(name: str) -> Listed:
    """Returns what the table says of a weapon.

    The longest name that fits wins, so that a `silver short sword` is not taken for a sword.
    """
    fits = [(found.start(), row) for names, row in _TABLE if (found := names.search(name))]
    return min(fits, key=lambda pair: pair[0], default=(0, Listed()))[1]

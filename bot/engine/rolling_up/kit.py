"""Spending a new character's gold.

`kits.csv` lists needs, the most pressing first. Each is met by the first of its rows that is for
the class and can still be paid for. A row is only for those who rolled at least its `from_gp`,
so that plate mail does not leave its wearer with no shield and nothing to eat.
"""

from typing import NamedTuple

from bot.engine.rolling_up.classes import Class
from bot.notation.shipped import shipped_table


class Purchase(NamedTuple):
    name: str
    kind: str  # `weapon`, `armor` or `gear`.
    gp: int


def buy_kit(calling: Class, gold: int) -> list[Purchase]:
    kit: list[Purchase] = []
    met: set[str] = set()
    for row in shipped_table("bot.engine.rolling_up", "kits.csv"):
        is_for_class = row["classes"] == "all" or calling in row["classes"].split()
        if row["need"] in met or not is_for_class or gold < int(row["from_gp"]):
            continue
        wanted = [_priced(name) for name in row["items"].split(" + ")]
        if cost(kit) + cost(wanted) <= gold:
            kit += wanted
            met.add(row["need"])
    return kit


def cost(kit: list[Purchase]) -> int:
    return sum(each.gp for each in kit)


def _priced(name: str) -> Purchase:
    prices = shipped_table("bot.engine.rolling_up", "prices.csv")
    row = next(row for row in prices if row["item"] == name)
    return Purchase(name, row["kind"], int(row["gp"]))

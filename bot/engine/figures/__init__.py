"""The tables of the classic rules that hold in every system."""

import csv
from functools import cache
from importlib.resources import files

from bot.notation.stats import Calling, HitDice, Stats

Row = dict[str, str]


@cache
def table(name: str, package: str = __name__) -> list[Row]:
    return list(csv.DictReader(files(package).joinpath(name).read_text("utf-8").splitlines()))


@cache
def levels_of(calling: Calling | None) -> list[Row]:
    """An elf as magic-user takes the Elf rows. A normal human has none."""
    return [row for row in table("classes.csv") if str(calling).startswith(row["class"])]


def class_row(calling: Calling | None, level: int) -> Row:
    """A level past the end takes the last row."""
    rows = levels_of(calling)
    return rows[min(max(level, 1), len(rows)) - 1]


def xp_at(stats: Stats) -> int:
    """Where its level starts."""
    return int(class_row(stats.calling, stats.level)["xp"]) if levels_of(stats.calling) else 0


def xp_for_next(stats: Stats) -> int | None:
    """None if the table has no further level."""
    rows = levels_of(stats.calling)
    return int(rows[stats.level]["xp"]) if stats.level < len(rows) else None


def hit_dice_of(stats: Stats) -> HitDice:
    """A character has one for each level."""
    return stats.hit_dice or HitDice(stats.level)


def worth(stats: Stats) -> int:
    """The XP for defeating it. `HD 1-1` is less than one die."""
    if stats.xp is not None:
        return stats.xp
    dice = hit_dice_of(stats)
    size = (dice.whole - (dice == HitDice(1, -1)), dice.pips > 0)
    rows = table("experience.csv")
    *_, row = (
        each for each in rows if (int(each["from_hit_dice"]), int(each["with_pips"])) <= size
    )
    return int(row["xp"]) + stats.asterisks * int(row["each_asterisk"])

"""The tables of the classic rules that hold in every system."""

from functools import cache

from msgspec.structs import replace

from bot.notation.shipped import Row, shipped_table
from bot.notation.spells import Spell
from bot.notation.stats import FIGHTERS, MAGIC_USERS, Calling, Hazard, HitDice, Stats

_SAVES: tuple[Hazard, ...] = ("death", "wands", "paralysis", "breath", "spells")
_NORMAL_HUMAN_THAC0 = 20
_XP_PAST_THE_TABLE = 250  # Each further hit die adds this to the base and to an asterisk's bonus.
_NEVER_HOLDS, _NEVER_BREAKS = 2, 12
_SAME_COLUMN: dict[Hazard, Hazard] = {"poison": "death", "petrification": "paralysis"}


def table(name: str) -> list[Row]:
    return shipped_table(__name__, name)


@cache
def levels_of(calling: Calling | None) -> list[Row]:
    """Returns a class's rows of the class table, one for each level.

    An elf as magic-user takes the Elf rows. A normal human has none.
    """
    return [row for row in table("classes.csv") if str(calling).startswith(row["class"])]


def class_row(calling: Calling | None, level: int) -> Row:
    """Returns a class's row for a level. A level past the end takes the last row."""
    rows = levels_of(calling)
    return rows[min(max(level, 1), len(rows)) - 1]


def xp_at(stats: Stats) -> int:
    """Returns the XP at which a character's level starts, or 0 if its class has no levels."""
    return int(class_row(stats.calling, stats.level)["xp"]) if levels_of(stats.calling) else 0


def xp_for_next(stats: Stats) -> int | None:
    """Returns the XP at which the next level starts, or None if the table has no further level."""
    rows = levels_of(stats.calling)
    return int(rows[stats.level]["xp"]) if stats.level < len(rows) else None


def hit_dice_of(stats: Stats) -> HitDice:
    """Returns the hit dice of a stat line. A character has one for each level."""
    return stats.hit_dice or HitDice(stats.level)


def level_of(stats: Stats) -> int:
    """Returns a stat line's level or its whole hit dice, and at least 1."""
    return max(hit_dice_of(stats).whole, 1)


def worth(stats: Stats) -> int:
    """Returns the XP for defeating a combatant with these stats."""
    if stats.xp is not None:
        return stats.xp
    dice = hit_dice_of(stats)
    size = (_whole(dice), dice.pips > 0)
    rows = table("experience.csv")
    *_, row = (
        band for band in rows if (int(band["from_hit_dice"]), int(band["with_pips"])) <= size
    )
    more = _XP_PAST_THE_TABLE * max(dice.whole - int(rows[-1]["from_hit_dice"]), 0)
    return int(row["xp"]) + more + stats.asterisks * (int(row["each_asterisk"]) + more)


def is_foregone(morale: int) -> bool:
    """Does a morale score never break, or never hold? Then no dice are rolled."""
    return not _NEVER_HOLDS < morale < _NEVER_BREAKS


def breaks(morale: int, roll: int) -> bool:
    """Does a morale check fail? `roll` is the dice less any modifier."""
    if morale >= _NEVER_BREAKS:
        return False
    return morale <= _NEVER_HOLDS or roll > morale


def save_target(stats: Stats, hazard: Hazard) -> int:
    """Returns a save's d20 target, from the stat line, or else the class, or else the hit dice."""
    column = _SAME_COLUMN.get(hazard, hazard)
    if stats.saves:
        return stats.saves[_SAVES.index(column) % len(stats.saves)]
    calling, level = stats.saves_as or (stats.calling, stats.level)
    if levels_of(calling):
        return int(class_row(calling, level)[column])
    dice = 0 if calling else _whole(hit_dice_of(stats))
    *_, row = (each for each in table("saves.csv") if int(each["from_hit_dice"]) <= dice)
    return int(row[column])


def thac0(stats: Stats) -> int:
    """Returns the THAC0 on the stat line, or else that of its hit dice, or else of its class."""
    if stats.thac0 is not None:
        return stats.thac0
    if dice := stats.hit_dice:
        return _monster_thac0(dice.whole + (dice.pips > 0))
    if stats.calling == "Normal Human":
        return _NORMAL_HUMAN_THAC0
    return int(class_row(stats.calling, stats.level)["thac0"])


def usual_prowess(stats: Stats) -> int:
    """Returns the combat prowess of a class and level, or of hit dice."""
    if stats.hit_dice:
        return stats.hit_dice.whole
    if stats.calling == "Normal Human":
        return 0
    if stats.calling in FIGHTERS:
        return 2 + (stats.level - 1) // 2
    return (1 if stats.calling in MAGIC_USERS else 2) + (stats.level - 1) // 3


def usual_tier(stats: Stats) -> int:
    """Returns the tier of a level, or of hit dice."""
    if stats.hit_dice:
        return min(max(stats.hit_dice.whole - 1, 0) // 4 + 1, 4)
    return 1 if stats.level <= 3 else 2 if stats.level <= 7 else 3


def with_levels(stats: Stats, levels: int) -> Stats:
    """Returns the stats with levels or hit dice gained, or lost if `levels` is negative.

    A THAC0, saves, prowess or tier on the stat line keep their distance from the table's.
    """
    old = replace(stats, thac0=None, saves=(), saves_as=None)
    if dice := old.hit_dice:
        new = replace(old, hit_dice=replace(dice, whole=dice.whole + levels))
    else:
        new = replace(old, level=old.level + levels)
    shifts = [save_target(new, each) - save_target(old, each) for each in _SAVES]
    if len(stats.saves) == 1:
        shifts = [round(sum(shifts) / len(shifts))]
    # The bounds are those within which a stat line can be read back.
    saves = (
        min(max(save + shift, 2), 20) for save, shift in zip(stats.saves, shifts, strict=False)
    )
    typed, saves_as = stats.thac0, stats.saves_as
    if typed is not None:
        typed = min(max(typed + thac0(new) - thac0(old), -20), 30)
    if saves_as and saves_as[1]:
        saves_as = saves_as[0], max(saves_as[1] + levels, 1)
    prowess, tier = stats.prowess, stats.tier
    if prowess is not None:
        prowess = min(max(prowess + usual_prowess(new) - usual_prowess(old), -99), 99)
    if tier:
        tier = min(max(tier + usual_tier(new) - usual_tier(old), 1), 9)
    return replace(
        new, thac0=typed, saves=tuple(saves), saves_as=saves_as, prowess=prowess, tier=tier
    )


def spell_slots(stats: Stats) -> list[int]:
    """Returns how many spells of each level a character has in a day, from level 1 up."""
    listed = levels_of(stats.calling) and class_row(stats.calling, stats.level)["spell_slots"]
    return [int(each) for each in listed.split("/")] if listed else []


def list_letter(stats: Stats) -> str:
    """Returns the letter of the spell list that a caster casts from, as in `C2` and `M3`."""
    return "C" if stats.calling == "Cleric" else "M"


def spell_level(stats: Stats, spell: Spell) -> int | None:
    """Returns a spell's level for a caster's class, or None if that class lacks the spell."""
    return next((int(each[1:]) for each in spell.levels if each[0] == list_letter(stats)), None)


def turning_level(stats: Stats) -> int:
    """Returns the level of cleric that a character turns the undead as, or 0 if it can't."""
    title = stats.title.lower()
    if title == "paladin":
        return max(stats.level - 2, 0)
    return stats.level if stats.calling == "Cleric" and title != "druid" else 0


def turning(level: int, stats: Stats) -> str:
    """Returns the turning table's entry for a cleric of this level against these stats.

    It is a number to reach on 2d6, T for turned, D for destroyed, or nothing if it cannot be done.
    """
    if not stats.undead:
        return ""
    rows, dice = table("turning.csv"), level_of(stats)
    column = "2*" if dice == 2 and stats.asterisks else "7-9" if 7 <= dice <= 9 else str(dice)
    return rows[min(level, len(rows)) - 1].get(column, "")


@cache
def _monster_thac0(hit_dice: int) -> int:
    *rows, last = table("thac0.csv")
    return int(next((row for row in rows if hit_dice <= int(row["up_to_hit_dice"])), last)["thac0"])


def _whole(dice: HitDice) -> int:
    """Returns the number of whole hit dice, counting `HD 1-1` as less than one."""
    return dice.whole - (dice == HitDice(1, -1))

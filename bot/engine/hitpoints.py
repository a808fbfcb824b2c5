"""Rolling hit points, for a stat line that gives none."""

from msgspec.structs import replace

from bot.notation.dice import Dice
from bot.notation.stats import FIGHTERS, HitDice, Stats

# Dice and pips at levels 1 to 10.
_FIGHTER = (1, 1), (2, 0), (3, 0), (4, 0), (5, 1), (6, 0), (7, 1), (8, 2), (9, 3), (10, 1)
_CLERIC = (1, 0), (2, 0), (3, 0), (4, 0), (4, 1), (5, 0), (6, 0), (7, 0), (7, 1), (7, 2)
_MAGIC_USER = (1, 0), (1, 1), (2, 0), (2, 1), (3, 0), (3, 1), (4, 0), (5, 0), (6, 1), (7, 0)


def hit_dice(stats: Stats) -> HitDice:
    if stats.hit_dice:
        return stats.hit_dice
    if stats.calling == "Normal Human":
        return HitDice(1)
    other = _CLERIC if stats.calling == "Cleric" else _MAGIC_USER
    whole, pips = (_FIGHTER if stats.calling in FIGHTERS else other)[min(stats.level, 10) - 1]
    return HitDice(whole, pips + max(stats.level - 10, 0))


def with_hit_points(stats: Stats, dice: Dice) -> tuple[Stats, tuple[int, ...]]:
    """The stats with hit points, and the faces that were rolled for them."""
    if stats.max_hp is not None:
        return stats, ()
    die = hit_dice(stats)
    faces = dice.pool(die.whole) if die.whole else dice.pool(1, die.faces)
    hp = max(sum(faces) + die.pips, 1)
    return replace(stats, hp=hp, max_hp=hp), faces

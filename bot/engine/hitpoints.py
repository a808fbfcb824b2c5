"""Rolling hit points, for a stat line that gives none."""

from msgspec.structs import replace

from bot import limits
from bot.engine.ruleset import RuleSet
from bot.errors import Unreadable
from bot.notation.dice import Dice
from bot.notation.stats import Stats


def with_hit_points(stats: Stats, rules: RuleSet, dice: Dice) -> tuple[Stats, tuple[int, ...]]:
    """Returns the stats with hit points, rolled if they gave none, and any faces rolled."""
    if stats.hp_each:
        raise Unreadable("That gives several values for hit points. Give one, such as hp 12.")
    if stats.max_hp is not None:
        return stats, ()
    faces, hp = rules.hit_point_dice(stats).roll(dice)
    limits.HIT_POINTS.check(hp, "Give it fewer hit dice.")
    return replace(stats, hp=hp, max_hp=hp), faces

"""What the classic tables make of a stat line: armor class and hit dice."""

import re
from bisect import bisect_left

from bot.engine.figures import class_row
from bot.engine.ruleset import HitPointDice
from bot.notation.stats import UNARMORED, HitDice, Stats

_AC_OF = {"leather": 7, "chain": 5, "plate": 3}
# The highest score with each modifier, from −3 up.
_SCORES = (3, 5, 8, 12, 15, 17)


def ability_modifier(score: int | None) -> int:
    return bisect_left(_SCORES, score) - 3 if score else 0


def armor_class(stats: Stats) -> int:
    if stats.ac is not None:
        return stats.ac
    worn = _AC_OF[stats.armor.kind] - stats.armor.plus if stats.armor else UNARMORED
    shield = 0 if stats.shield is None else 1 + stats.shield
    return worn - shield - stats.ring - ability_modifier(stats.dexterity)


def hit_point_dice(stats: Stats) -> HitPointDice:
    con, dice = ability_modifier(stats.constitution), stats.hit_dice
    if dice == HitDice(0) or stats.calling == "Normal Human":
        return HitPointDice(1, 4, 0, con)
    if dice:
        return HitPointDice(dice.whole or 1, 8 if dice.whole else dice.faces, dice.pips, con)
    listed = class_row(stats.calling, stats.level)["hit_dice"]
    count, faces, pips = re.findall(r"(\d+)d(\d+)\+?(\d*)", listed)[0]
    return HitPointDice(int(count), int(faces), int(pips or 0), con)

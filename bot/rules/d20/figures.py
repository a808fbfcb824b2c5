"""What the classic tables make of a stat line: its hit dice."""

import re

from bot.engine.figures import class_row
from bot.engine.ruleset import HitPointDice
from bot.notation.stats import HitDice, Stats, ability_modifier


def hit_point_dice(stats: Stats) -> HitPointDice:
    con, dice = ability_modifier(stats.constitution), stats.hit_dice
    if dice == HitDice(0) or stats.calling == "Normal Human":
        return HitPointDice(1, 4, 0, con)
    if dice:
        faces = (dice.own_die or 8) if dice.whole else dice.faces
        return HitPointDice(dice.whole or 1, faces, dice.pips, con)
    listed = class_row(stats.calling, stats.level)["hit_dice"]
    count, faces, pips = re.findall(r"(\d+)d(\d+)\+?(\d*)", listed)[0]
    return HitPointDice(int(count), int(faces), int(pips or 0), con)

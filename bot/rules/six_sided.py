"""Hit dice on six-siders, which the two house systems share."""

from bot.engine.ruleset import HitPointDice
from bot.notation.stats import FIGHTERS, Stats

_HARDY = 15
# These are the dice and pips at levels 1 to 10.
_FIGHTER = (1, 1), (2, 0), (3, 0), (4, 0), (5, 1), (6, 0), (7, 1), (8, 2), (9, 3), (10, 1)
_CLERIC = (1, 0), (2, 0), (3, 0), (4, 0), (4, 1), (5, 0), (6, 0), (7, 0), (7, 1), (7, 2)
_MAGIC_USER = (1, 0), (1, 1), (2, 0), (2, 1), (3, 0), (3, 1), (4, 0), (5, 0), (6, 1), (7, 0)


def six_sided_hit_dice(stats: Stats) -> HitPointDice:
    con = int((stats.constitution or 0) >= _HARDY)
    if dice := stats.hit_dice:
        faces = (dice.own_die or 6) if dice.whole else dice.faces
        return HitPointDice(dice.whole or 1, faces, dice.pips, con)
    if stats.calling == "Normal Human":
        return HitPointDice(1, 6, 0, con)
    other = _CLERIC if stats.calling == "Cleric" else _MAGIC_USER
    whole, pips = (_FIGHTER if stats.calling in FIGHTERS else other)[min(stats.level, 10) - 1]
    return HitPointDice(whole, 6, pips + max(stats.level - 10, 0), con)

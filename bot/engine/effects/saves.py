"""Saving throws. They are set on d20, and turned into six-siders for tables that own no other."""

from fractions import Fraction
from functools import cache

from bot.engine import figures
from bot.engine.chance import chances
from bot.engine.events import Saved
from bot.engine.modifiers import save_modifiers
from bot.engine.rolls import Modifier, total_of
from bot.engine.ruleset import RuleSet
from bot.engine.state import Combatant
from bot.notation.dice import Dice
from bot.notation.stats import Hazard

_SIX_SIDERS = {"2d6": 2, "d6": 1}


def roll_save(
    rules: RuleSet,
    saver: Combatant,
    vs: Hazard,
    bonus: int,
    dice: Dice,
    damage_type: str = "",
    is_magic: bool = False,
) -> Saved:
    """Rolls a saving throw. It changes nothing, so that odds can enumerate it."""
    parts = (Modifier("bonus", bonus), *rules.save_modifiers(saver.stats, vs, is_magic))
    parts += save_modifiers(saver, damage_type)
    modifiers = tuple(each for each in parts if each.value)
    listed = target = figures.save_target(saver.stats, vs)
    bonus = total_of(modifiers)
    if count := _SIX_SIDERS.get(rules.options.saves):
        faces, target, bonus = dice.pool(count), nearest_target(listed - bonus, count), 0
    else:
        faces = (dice.die(20),)
    return Saved(
        saver.name,
        vs,
        faces,
        bonus,
        target,
        sum(faces) + bonus >= target,
        modifiers,
        listed,
        not count,
    )


@cache
def nearest_target(on_d20: int, count: int) -> int:
    """Returns the target on `count` six-siders whose chance is nearest to that of a d20 target.

    Ties go to the saver.
    """
    wanted, totals = Fraction(21 - on_d20, 20), chances(lambda dice: sum(dice.pool(count)))

    def gap(target: int) -> Fraction:
        return abs(sum(chance for total, chance in totals.items() if total >= target) - wanted)

    return min(range(count + 1, 6 * count + 1), key=gap)

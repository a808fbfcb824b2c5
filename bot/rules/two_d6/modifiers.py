"""Modifiers to the defender's roll."""

from bot.engine.commands import Situation
from bot.engine.rolls import Modifier, Modifiers
from bot.engine.state import Combatant
from bot.notation.stats import UNARMORED, Stats, Weapon
from bot.rules.two_d6.options import TwoD6Options
from bot.rules.two_d6.prowess import held_within_two

# The best AC that earns each bonus, from 0 up.
_AC_TABLE = (8, 6, 4, 0, -2)


def armor(stats: Stats, options: TwoD6Options) -> Modifier | None:
    if (ac := stats.ac_without_shield) is not None:
        label = f"AC {ac}".replace("-", "−")
    elif stats.armor:
        ac, label = stats.armor.ac, stats.armor.name
        if stats.armor.plus:
            label = f"{'magic' if stats.armor.plus > 0 else 'cursed'} {label}"
    else:
        return None
    if options.ac_bonus == "table":
        bonus = len([best for best in _AC_TABLE if ac < best])
    else:
        bonus = max((UNARMORED - ac) // 2, 0)
    return Modifier(label, bonus) if bonus else None


def defense(
    lead: int,
    worn: Modifier | None,
    defender: Combatant,
    weapon: Weapon,
    situation: Situation,
    options: TwoD6Options,
) -> Modifiers:
    """`lead` is the defender's prowess less the attacker's, and `worn` its `armor`."""
    modifiers = []
    if lead:
        size = 2 if abs(lead) >= 6 and options.prowess_gap == "on" else 1
        modifiers.append(Modifier("prowess", size if lead > 0 else -size))
    if worn:
        modifiers.append(worn)
        if weapon.magic:
            modifiers.append(Modifier("magic weapon", -worn.value))
    if situation.cover or situation.advantage or defender.conditions:
        lasting = [Modifier(each.name, each.defense) for each in defender.conditions]
        granted = [Modifier("cover", situation.cover), Modifier("advantage", -situation.advantage)]
        modifiers += held_within_two(granted + lasting)
    if situation.bonus:
        modifiers.append(Modifier("bonus", -situation.bonus))
    return tuple(modifiers)

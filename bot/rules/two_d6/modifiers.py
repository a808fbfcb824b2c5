"""Modifiers to the defender's roll."""

from bot.engine.commands import Situation
from bot.engine.modifiers import counting, modifiers_to, set_armor
from bot.engine.rolls import Kind, Modifier, Modifiers
from bot.engine.state import Combatant
from bot.notation.stats import UNARMORED, Stats, Weapon
from bot.rules.two_d6.options import TwoD6Options
from bot.rules.two_d6.prowess import held_within_two, on_the_roll

# These are the best ACs that earn each bonus, from 0 up.
_AC_TABLE = (8, 6, 4, 0, -2)


def armor(defender: Combatant, kind: Kind, options: TwoD6Options) -> Modifier | None:
    """Returns the bonus for the defender's armor, or for an AC that a condition sets if better."""
    worn = worn_armor(defender.stats, options)
    if defender.conditions and (given := set_armor(defender, kind)):
        bonus = _bonus_for(given.value, options)
        if bonus > (worn.value if worn else 0):
            return Modifier(given.label, bonus)
    return worn


def worn_armor(stats: Stats, options: TwoD6Options) -> Modifier | None:
    if (ac := stats.ac_without_shield) is not None:
        label = f"AC {ac}".replace("-", "−")
    elif stats.armor:
        ac, label = stats.armor.ac, stats.armor.name
        if stats.armor.plus:
            label = f"{'magic' if stats.armor.plus > 0 else 'cursed'} {label}"
    else:
        return None
    bonus = _bonus_for(ac, options)
    return Modifier(label, bonus) if bonus else None


def _bonus_for(ac: int, options: TwoD6Options) -> int:
    if options.ac_bonus == "table":
        return len([best for best in _AC_TABLE if ac < best])
    return max((UNARMORED - ac) // 2, 0)


def large_modifiers(attacker: Combatant, defender: Combatant) -> Modifiers:
    """Returns the modifiers from both fighters' conditions that are too large to be prowess."""
    own = [
        Modifier(condition.name, condition.attack)
        for condition in counting(attacker, "attack")
        if not condition.prowess
    ]
    both = (*own, *modifiers_to(defender, "attackers"))
    return tuple(
        [Modifier(each.label, -on_the_roll(each.value)) for each in both if on_the_roll(each.value)]
    )


def defense(
    lead: int,
    worn: Modifier | None,
    defender: Combatant,
    weapon: Weapon,
    situation: Situation,
    options: TwoD6Options,
) -> Modifiers:
    """Returns the modifiers to the defender's roll against one weapon.

    `lead` is the defender's prowess less the attacker's, and `worn` is its `armor`.
    """
    modifiers = []
    if lead:
        size = 2 if abs(lead) >= 6 and options.prowess_gap == "on" else 1
        modifiers.append(Modifier("prowess", size if lead > 0 else -size))
    if worn:
        modifiers.append(worn)
        if weapon.magic:
            modifiers.append(Modifier("magic weapon", -worn.value))
    if situation.cover or situation.advantage or defender.conditions:
        from_conditions = list(modifiers_to(defender, "defense"))
        granted = [Modifier("cover", situation.cover), Modifier("advantage", -situation.advantage)]
        modifiers += held_within_two(granted + from_conditions)
    if situation.bonus:
        modifiers.append(Modifier("bonus", -situation.bonus))
    return tuple(modifiers)

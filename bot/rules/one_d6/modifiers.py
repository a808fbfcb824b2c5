"""Modifiers to the attacker's roll."""

from typing import Literal

from bot.engine.commands import Situation
from bot.engine.figures import usual_tier
from bot.engine.modifiers import LARGE, modifiers_to, set_armor
from bot.engine.rolls import Kind, Modifier, Modifiers
from bot.engine.state import Combatant, Fight
from bot.notation.stats import Stats, Weapon
from bot.rules.one_d6.options import OneD6Options
from bot.rules.one_way import charges, is_bane, largest_advantage, largest_cover

Weight = Literal["heavy", "moderate", "light", "no"]
_WEIGHT_OF: dict[str, Weight] = {"plate": "heavy", "chain": "moderate", "leather": "light"}
TO_HIT: dict[Weight, int] = {"heavy": -1, "moderate": 0, "light": 1, "no": 1}
ALLYS_SHIELD = Modifier("ally's shield", -1)


def tier(stats: Stats) -> int:
    return stats.tier or usual_tier(stats)


def weight(stats: Stats) -> Weight:
    """Returns how heavily it is armored.

    Worn armor outranks a listed AC, since a plus never changes the weight.
    """
    if stats.armor:
        return _WEIGHT_OF[stats.armor.kind]
    return _weight_of(stats.ac_without_shield)


def _weight_of(ac: int | None) -> Weight:
    if ac is None or ac >= 9:
        return "no"
    return "heavy" if ac <= 3 else "moderate" if ac <= 5 else "light"


def to_hit(
    fight: Fight,
    kind: Kind,
    attacker: Combatant,
    defender: Combatant,
    weapon: Weapon,
    situation: Situation,
    options: OneD6Options,
    fleeing: bool,
) -> Modifiers:
    armor = weight(defender.stats)
    helping, hindering = _large_modifiers(attacker, defender)
    advantage = largest_advantage(
        defender,
        weapon,
        situation,
        Modifier("surprised", int(fight.is_caught(defender))),
        Modifier("fleeing", int(fleeing)),
        *charges(attacker, kind),
        *helping,
    )
    cover = largest_cover(defender, situation, *hindering)
    suit = _suit(weapon, defender, armor, options)
    legendary = not advantage.value and suit.value <= 0 and _is_legendary(weapon, defender)
    worn = defender.stats.armor
    modifiers = (
        Modifier(f"{armor} armor", TO_HIT[armor]),
        *(_better_armor(defender, kind, armor) if defender.conditions else ()),
        Modifier("tier", tier(attacker.stats) - tier(defender.stats)),
        advantage,
        Modifier(cover.label, -cover.value),
        Modifier("bonus", situation.bonus),
        *(_parries(fight, defender, options) if kind == "melee" else ()),
        Modifier("unskilled", -("unskilled" in weapon.traits)),
        suit,
        Modifier("legendary weapon", int(legendary)),
        Modifier("legendary armor", -bool(worn and worn.legendary)),
        Modifier("HEART", attacker.heart if fleeing and options.heart_opportunity == "on" else 0),
    )
    return tuple([each for each in modifiers if each.value])


def _large_modifiers(attacker: Combatant, defender: Combatant) -> tuple[Modifiers, Modifiers]:
    """Returns the fighters' conditions that count as advantage, and those that count as cover."""
    if not (attacker.conditions or defender.conditions):
        return (), ()
    both = modifiers_to(attacker, "attack") + modifiers_to(defender, "attackers")
    return (
        tuple([Modifier(each.label, 1) for each in both if each.value >= LARGE]),
        tuple([Modifier(each.label, 1) for each in both if each.value <= -LARGE]),
    )


def _better_armor(defender: Combatant, kind: Kind, worn: Weight) -> Modifiers:
    """Returns what an AC that a condition sets gains over the armor that the defender wears."""
    if not (armor := set_armor(defender, kind)):
        return ()
    return (Modifier(armor.label, min(TO_HIT[_weight_of(armor.value)] - TO_HIT[worn], 0)),)


def _suit(weapon: Weapon, defender: Combatant, armor: Weight, options: OneD6Options) -> Modifier:
    against_plate = armor == "heavy" and options.weapon_vs_armor == "on"
    if is_bane(weapon, "suited", defender) or (against_plate and "blunt" in weapon.traits):
        return Modifier("suited weapon", 1)
    return Modifier("light blade", -(against_plate and "light" in weapon.traits))


def _is_legendary(weapon: Weapon, defender: Combatant) -> bool:
    return any(
        trait == "legendary"
        or (trait.startswith("tier ") and tier(defender.stats) <= int(trait[5:]))
        for trait in weapon.traits
    )


def parry(parrier: Combatant, options: OneD6Options) -> Modifier:
    is_shielded = parrier.stats.shield is not None and options.shield_parry != "off"
    return Modifier("shield parry", -2) if is_shielded else Modifier("parry", -1)


def _parries(fight: Fight, defender: Combatant, options: OneD6Options) -> list[Modifier]:
    parries = []
    if defender.parry and defender.able:
        parries.append(parry(defender, options))
    if options.shield_parry == "ally" and any(
        member.parry and member.parry.ally == defender.id and member.able
        for member in fight.members(defender.side)
    ):
        parries.append(ALLYS_SHIELD)
    return parries

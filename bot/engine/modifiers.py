"""What a combatant's conditions do to its rolls, on the d20 scale. Each rule set converts that."""

from msgspec.structs import replace

from bot.engine.conditions import Condition
from bot.engine.rolls import Kind, Modifier, Modifiers
from bot.engine.state import Combatant
from bot.notation.stats import Weapon

RESISTING_SAVE = 2
# From this size, a modifier is large enough to show on a six-sided die.
LARGE = 3
FLASK = "flask"  # The trait of oil and holy water. Neither haste nor striking adds to them.


def counting(combatant: Combatant, quality: str) -> list[Condition]:
    """Returns the conditions that change a quality. Of spells, only the best and worst count."""
    changing = [each for each in combatant.conditions if getattr(each, quality)]
    if len(changing) < 2:
        return changing
    spells = sorted(
        (condition for condition in changing if condition.from_spell),
        key=lambda spell: getattr(spell, quality),
    )
    worst = [each for each in spells[:1] if getattr(each, quality) < 0]
    best = [each for each in spells[-1:] if getattr(each, quality) > 0]
    return [each for each in changing if not each.from_spell or each in worst or each in best]


def modifiers_to(combatant: Combatant, quality: str) -> Modifiers:
    """Returns a combatant's modifiers to a quality, each labeled with its condition's name."""
    if not combatant.conditions:
        return ()
    return tuple(
        [
            Modifier(condition.name, getattr(condition, quality))
            for condition in counting(combatant, quality)
        ]
    )


def save_modifiers(saver: Combatant, damage_type: str) -> Modifiers:
    if resisting := resistance(saver, {damage_type}):
        raised = replace(resisting, saves=resisting.saves + RESISTING_SAVE)
        others = (each for each in saver.conditions if each is not resisting)
        saver = replace(saver, conditions=(*others, raised))
    return modifiers_to(saver, "saves")


def resistance(combatant: Combatant, types: set[str]) -> Condition | None:
    return next(
        (
            condition
            for condition in combatant.conditions
            if condition.resists and condition.resists in types
        ),
        None,
    )


def set_armor(defender: Combatant, kind: Kind) -> Modifier | None:
    """Returns the best AC that a condition gives the defender, if any does.

    That AC counts only if it betters the defender's own.
    """
    best = None
    for condition in defender.conditions:
        ac = (
            condition.missile_ac
            if kind == "missile" and condition.missile_ac is not None
            else condition.ac
        )
        if ac is not None and (best is None or ac < best.value):
            best = Modifier(condition.name, ac)
    return best


def having(combatant: Combatant, quality: str) -> Condition | None:
    """Returns the first of a combatant's conditions that has the quality, if any does."""
    for condition in combatant.conditions:
        if getattr(condition, quality):
            return condition
    return None


def hastened(attacker: Combatant, attacks: list[Weapon]) -> list[Weapon]:
    return attacks * 2 if attacker.conditions and having(attacker, "double_attacks") else attacks


def as_wielded(attacker: Combatant, weapon: Weapon) -> Weapon:
    """Returns the weapon, made magic if one of the attacker's conditions makes it so."""
    if not attacker.conditions or weapon.magic or FLASK in weapon.traits:
        return weapon
    if having(attacker, "magic_weapon"):
        return replace(weapon, traits=(*weapon.traits, "magic"))
    return weapon


def extra_damage(attacker: Combatant, weapon: Weapon) -> Condition | None:
    """Returns the attacker's condition that adds the most dice to the weapon's damage, if any."""
    if FLASK in weapon.traits:
        return None
    adding = [
        (condition.extra_damage.highest_roll, condition)
        for condition in attacker.conditions
        if condition.extra_damage
    ]
    return max(adding, key=lambda pair: pair[0])[1] if adding else None


def missile_ward(defender: Combatant, kind: Kind, weapon: Weapon) -> Condition | None:
    """Returns any condition of the defender's that stops this attack as a plain missile."""
    return having(defender, "stops_missiles") if kind == "missile" and not weapon.magic else None


def take_image(defender: Combatant) -> Condition | None:
    """Spends one of the defender's images on an attack.

    Returns the condition with the images that are left, or None if the defender had none.
    """
    if not (old := having(defender, "images")):
        return None
    new = replace(old, images=old.images - 1)
    changed = (new if each is old else each for each in defender.conditions)
    defender.conditions = tuple(each for each in changed if each is not new or new.images)
    return new


def changing_a_blow(
    attacker: Combatant, defender: Combatant, kind: Kind, weapon: Weapon
) -> tuple[str, ...]:
    """Returns, for a blow's card, the names of conditions that change it by more than a number."""
    if not (attacker.conditions or defender.conditions):
        return ()
    qualities = () if FLASK in weapon.traits else ("double_attacks", "magic_weapon")
    found = (
        *(having(attacker, each) for each in qualities),
        extra_damage(attacker, weapon),
        missile_ward(defender, kind, as_wielded(attacker, weapon)),
    )
    return tuple(dict.fromkeys([each.name for each in found if each]))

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
    """The conditions that change a number. Of spells, only the best and the worst count."""
    changing = [each for each in combatant.conditions if getattr(each, quality)]
    if len(changing) < 2:
        return changing
    spells = sorted((e for e in changing if e.from_spell), key=lambda e: getattr(e, quality))
    worst = [each for each in spells[:1] if getattr(each, quality) < 0]
    best = [each for each in spells[-1:] if getattr(each, quality) > 0]
    return [each for each in changing if not each.from_spell or each in worst or each in best]


def modifiers_to(combatant: Combatant, quality: str) -> Modifiers:
    """Each by the name of its condition."""
    if not combatant.conditions:
        return ()
    return tuple([Modifier(e.name, getattr(e, quality)) for e in counting(combatant, quality)])


def save_modifiers(saver: Combatant, damage_type: str) -> Modifiers:
    if resisting := resistance(saver, {damage_type}):
        raised = replace(resisting, saves=resisting.saves + RESISTING_SAVE)
        others = (each for each in saver.conditions if each is not resisting)
        saver = replace(saver, conditions=(*others, raised))
    return modifiers_to(saver, "saves")


def resistance(combatant: Combatant, types: set[str]) -> Condition | None:
    return next((e for e in combatant.conditions if e.resists and e.resists in types), None)


def set_armor(defender: Combatant, kind: Kind) -> Modifier | None:
    """The best AC that a condition gives it. It counts only if it betters the defender's own."""
    best = None
    for each in defender.conditions:
        ac = each.missile_ac if kind == "missile" and each.missile_ac is not None else each.ac
        if ac is not None and (best is None or ac < best.value):
            best = Modifier(each.name, ac)
    return best


def having(combatant: Combatant, quality: str) -> Condition | None:
    """The first of its conditions with that quality."""
    for each in combatant.conditions:
        if getattr(each, quality):
            return each
    return None


def hastened(attacker: Combatant, attacks: list[Weapon]) -> list[Weapon]:
    return attacks * 2 if attacker.conditions and having(attacker, "double_attacks") else attacks


def as_wielded(attacker: Combatant, weapon: Weapon) -> Weapon:
    """The weapon, made magic if a condition makes it so."""
    if not attacker.conditions or weapon.magic or FLASK in weapon.traits:
        return weapon
    if having(attacker, "magic_weapon"):
        return replace(weapon, traits=(*weapon.traits, "magic"))
    return weapon


def extra_damage(attacker: Combatant, weapon: Weapon) -> Condition | None:
    """The condition that adds the most dice to its weapon's."""
    if FLASK in weapon.traits:
        return None
    adding = [(e.extra_damage.highest_roll, e) for e in attacker.conditions if e.extra_damage]
    return max(adding, key=lambda pair: pair[0])[1] if adding else None


def missile_ward(defender: Combatant, kind: Kind, weapon: Weapon) -> Condition | None:
    """The condition that keeps this attack from doing harm, if it is a plain missile."""
    return having(defender, "stops_missiles") if kind == "missile" and not weapon.magic else None


def take_image(defender: Combatant) -> Condition | None:
    """Spend one of its images on an attack. Returns the condition, with those that are left."""
    if not (old := having(defender, "images")):
        return None
    new = replace(old, images=old.images - 1)
    changed = (new if each is old else each for each in defender.conditions)
    defender.conditions = tuple(each for each in changed if each is not new or new.images)
    return new


def changing_a_blow(
    attacker: Combatant, defender: Combatant, kind: Kind, weapon: Weapon
) -> tuple[str, ...]:
    """The names of the conditions that change it by more than a number, for its card."""
    if not (attacker.conditions or defender.conditions):
        return ()
    qualities = () if FLASK in weapon.traits else ("double_attacks", "magic_weapon")
    found = (
        *(having(attacker, each) for each in qualities),
        extra_damage(attacker, weapon),
        missile_ward(defender, kind, as_wielded(attacker, weapon)),
    )
    return tuple(dict.fromkeys([each.name for each in found if each]))

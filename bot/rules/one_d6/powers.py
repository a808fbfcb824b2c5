"""A magic weapon's power: a sure hit each day, or +2 each encounter, once per plus."""

from bot.engine.casting import Resource, Spent
from bot.engine.rolls import Modifier
from bot.engine.ruleset import Blow
from bot.engine.state import Combatant
from bot.errors import AgainstTheRules
from bot.notation.stats import Routine, Weapon
from bot.rules.one_d6.options import OneD6Options


def require_scheme(options: OneD6Options) -> None:
    """Refuses a weapon's power unless the `magic` option gives weapons one."""
    if options.magic not in ("daily-hit", "encounter-bonus"):
        raise AgainstTheRules(
            f"Weapons have no power while the magic option is {options.magic}. Leave it out, "
            "or use /rules set magic with daily-hit or encounter-bonus."
        )


def uses_left(attacker: Combatant, weapon: Weapon, options: OneD6Options) -> int:
    spent = attacker.used_today if options.magic == "daily-hit" else attacker.used_in_fight
    return weapon.plus - spent.count(_power_of(attacker, weapon))


def charged_weapon(attacker: Combatant, routine: Routine, options: OneD6Options) -> Weapon:
    """Returns the first weapon of a routine with a use of its power left, or refuses."""
    daily = options.magic == "daily-hit"
    for weapon in routine:
        if uses_left(attacker, weapon, options) > 0:
            return weapon
    if any(weapon.plus > 0 for weapon in routine):
        when = "the party has rested" if daily else "the next encounter"
        raise AgainstTheRules(f"{attacker.name} has used that power up until {when}.")
    raise AgainstTheRules(f"Power needs a weapon with a plus. Pick one that {attacker.name} has.")


def empower(blows: list[Blow], routine: Routine, options: OneD6Options) -> None:
    """Spends one use of a weapon's power on the first of the blows that is struck with it."""
    attacker = blows[0].attacker
    weapon = charged_weapon(attacker, routine, options)
    blow = next(blow for blow in blows if blow.weapon == weapon)
    if options.magic == "daily-hit":
        attacker.used_today += (_power_of(attacker, weapon),)
        blow.sure, blow.modifiers = True, ()
    else:
        attacker.used_in_fight += (_power_of(attacker, weapon),)
        blow.modifiers += (Modifier("power", 2),)


def _power_of(attacker: Combatant, weapon: Weapon) -> Spent:
    """Returns the record of one use of a weapon's power.

    Two weapons of one name are numbered, so that each has uses of its own.
    """
    carried = (held for routine in attacker.stats.routines for held in routine)
    namesakes = [each for each in carried if each.name == weapon.name and each.plus]
    place = namesakes.index(weapon) if weapon in namesakes else 0
    return Spent(Resource.WEAPON_POWER, f"{weapon.name} {place + 1}" if place else weapon.name)

"""Which of a combatant's weapons an attack uses, and what damage it rolls."""

from msgspec.structs import replace

from bot.engine.commands import Situation
from bot.engine.defenses import felt
from bot.engine.modifiers import as_wielded
from bot.engine.options import SharedOptions
from bot.engine.rolls import Kind, Modifier, Modifiers
from bot.engine.state import Combatant
from bot.errors import AgainstTheRules, quoted
from bot.notation.dice import Dice
from bot.notation.pack import Stack
from bot.notation.stats import BLOW, D6, NO_DAMAGE, Damage, Routine, Stats, Weapon, is_missile
from bot.notation.text import fold
from bot.notation.tidy import routine_text

_UNARMED: Routine = (BLOW,)
# A weapon has these traits only in the middle of a blow.
MERGED, ONE_OFF, SPELL_TOUCH, STUNT = "merged", "one-off", "spell touch", "stunt"


def choose(combatant: Combatant, kind: Kind, wanted: str = "") -> int | None:
    """Returns the place on the stat line of the routine named, or else of the attack's default.

    Returns None if no routine suits the attack.
    """
    routines = combatant.stats.routines
    if wanted:
        place = _named(combatant, fold(wanted))
        if kind == "melee" and is_missile(routines[place]):
            raise AgainstTheRules(f"A {routines[place][0].name} is for /shoot, not melee.")
        if kind == "melee" and is_gone(combatant, routines[place]):
            raise AgainstTheRules(
                f"{combatant.name} has thrown the last {routines[place][0].name}."
            )
        return place
    if kind == "melee" and combatant.weapon is not None:
        return combatant.weapon
    usual: int | None = None
    for place, routine in enumerate(routines):
        if is_missile(routine) == (kind == "missile"):
            if not is_gone(combatant, routine):
                return place
            usual = place if usual is None else usual
    if kind == "melee":
        return None
    thrown = [place for place, routine in enumerate(routines) if "thrown" in routine[0].traits]
    if usual is not None:
        thrown.insert(0, usual)
    return min(thrown, key=lambda place: is_gone(combatant, routines[place]), default=None)


def counted(owner: Combatant, weapon: Weapon) -> Stack | None:
    """Returns the stack in the pack that counts one of the stat line's weapons, if any does.

    A sheet counts `dagger: 3` without the dice, so failing the very weapon it is the one of that
    name and plus which is not itself on the line.
    """
    one, near = replace(weapon, count=1), None
    on_the_line = [replace(routine[0], count=1) for routine in owner.stats.routines]
    for stack in owner.pack:
        packed = stack.item.weapon
        if packed == one:
            return stack
        is_namesake = packed and (packed.name, packed.plus) == (one.name, one.plus)
        if is_namesake and packed not in on_the_line:
            near = near or stack
    return near


def is_gone(owner: Combatant, routine: Routine) -> bool:
    """Has the last of this weapon been thrown?"""
    if not owner.pack:
        return False
    stack = counted(owner, routine[0])
    return bool(stack and not stack.count)


def routine_at(combatant: Combatant, place: int | None) -> Routine:
    return _UNARMED if place is None else combatant.stats.routines[place]


def melee_routine(combatant: Combatant) -> Routine:
    return routine_at(combatant, choose(combatant, "melee"))


def only_shoots(combatant: Combatant) -> bool:
    routines = combatant.stats.routines
    return bool(routines) and all(map(is_missile, routines))


def foes_harmed(
    wielder: Combatant, routine: Routine, foes: list[Combatant], options: SharedOptions
) -> int:
    """Returns how many of `foes` are not proof against a routine."""
    if wielder.conditions:
        routine = tuple(as_wielded(wielder, each) for each in routine)
    return sum(
        any(felt(foe.stats, 1, weapon.types, options)[1] != "no harm" for weapon in routine)
        for foe in foes
    )


def better_against(
    combatant: Combatant, kind: Kind, foes: list[Combatant], options: SharedOptions
) -> int | None:
    """Returns the place of the routine that harms the most `foes`, if it beats the usual one."""
    best = None
    usual = routine_at(combatant, choose(combatant, kind))
    most = foes_harmed(combatant, usual, foes, options)
    for place, routine in enumerate(combatant.stats.routines):
        if most == len(foes):
            break
        is_thrown = kind == "missile" and "thrown" in routine[0].traits
        suits = is_thrown or is_missile(routine) == (kind == "missile")
        if (
            suits
            and not is_gone(combatant, routine)
            and (harmed := foes_harmed(combatant, routine, foes, options)) > most
        ):
            best, most = place, harmed
    return best


def attacks_of(routine: Routine) -> list[Weapon]:
    """Returns a routine's attacks one by one, so that `2 × claw` is a claw and a claw."""
    attacks: list[Weapon] = []
    for weapon in routine:
        attacks += [weapon] * weapon.count
    return attacks


def _named(combatant: Combatant, wanted: str) -> int:
    routines = combatant.stats.routines
    spellings = [
        {fold(routine_text(routine)), *(text for weapon in routine for text in _spellings(weapon))}
        for routine in routines
    ]
    for place, names in enumerate(spellings):
        if wanted in names:
            return place
    near = [
        place
        for place, names in enumerate(spellings)
        if any(f" {wanted}" in f" {name}" for name in names)
    ]
    if len(near) == 1:
        return near[0]
    choices = "; ".join(map(routine_text, routines)) or "none; add one with /encounter edit"
    raise AgainstTheRules(
        f"I can't tell which weapon {quoted(wanted)} is. {combatant.name} has: {choices}."
    )


def _spellings(weapon: Weapon) -> list[str]:
    name, plus = fold(weapon.name), f"{weapon.plus:+d}"
    spellings = [name, f"{name}s", f"{name} {plus}", f"{plus} {name}"]
    return [*spellings, f"magic {name}"] if weapon.magic else spellings


def damage_of(weapon: Weapon, options: SharedOptions) -> Damage:
    if weapon.damage == NO_DAMAGE:
        return NO_DAMAGE
    is_listed = options.damage == "listed" or ONE_OFF in weapon.traits
    return weapon.damage if weapon.damage and is_listed else D6


def with_one_off(weapon: Weapon, situation: Situation, options: SharedOptions) -> Weapon:
    """Returns the weapon with the damage granted to one attack, such as a charge or a backstab."""
    damage, times = situation.damage or damage_of(weapon, options), situation.times
    damage = replace(damage, times=damage.times * times, bonus=damage.bonus * times)
    return replace(weapon, damage=damage, traits=(*weapon.traits, ONE_OFF))


def with_more_dice(weapon: Weapon, more: Damage, options: SharedOptions) -> Weapon:
    """Returns the weapon with more dice among its own, so criticals and odds treat them alike.

    A multiplier is the weapon's alone, so its own dice are then rolled that many times.
    """
    own = damage_of(weapon, options)
    pools = tuple((count * own.times, faces) for count, faces in own.pools)
    damage = Damage(pools + more.pools, own.bonus + more.bonus)
    return replace(weapon, damage=damage, traits=(*weapon.traits, ONE_OFF))


def roll_damage(damage: Damage, options: SharedOptions, dice: Dice) -> tuple[tuple[int, ...], int]:
    """Rolls damage, and returns the faces and what they come to before any bonus."""
    shown: tuple[int, ...] = ()
    for count, faces in damage.pools:
        shown += dice.pool(count, faces, faces == 6 and options.exploding == "on")
    return shown, sum(shown) * damage.times


def at_least_one(damage: int) -> Modifiers:
    """Returns the modifier that brings damage up to the minimum of 1, if it needs one."""
    return (Modifier("minimum", 1 - damage),) if damage < 1 else ()


def restat(combatant: Combatant, stats: Stats) -> None:
    """Gives the combatant new stats. It keeps to its chosen weapon, if it still has it."""
    if stats.routines != combatant.stats.routines:
        chosen = routine_at(combatant, combatant.weapon)
        combatant.weapon = stats.routines.index(chosen) if chosen in stats.routines else None
        combatant.dealt = ()
    combatant.stats = stats

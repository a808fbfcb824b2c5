"""What a shot is made with: the weapon, and the ammunition that is chosen for it."""

from collections.abc import Iterator
from typing import NamedTuple

from msgspec.structs import replace

from bot.engine import weapons
from bot.engine.commands import Attack, Situation
from bot.engine.modifiers import as_wielded
from bot.engine.options import SharedOptions
from bot.engine.ruleset import Blow, RuleSet
from bot.engine.state import Combatant, Fight
from bot.errors import AgainstTheRules
from bot.notation import pack
from bot.notation.item_text import missiles_text
from bot.notation.pack import Item, Stack
from bot.notation.stats import Routine, Weapon


class Shot(NamedTuple):
    """A missile's blow, and what it is to take out of the pack."""

    blow: Blow
    spends: Item | None


def ammunition_of(shooter: Combatant) -> list[Stack]:
    return [stack for stack in shooter.pack if stack.item.category == "ammunition"]


def launcher_of(shooter: Combatant, ammunition: Item) -> int | None:
    """Returns the place on the stat line of the first weapon that takes the ammunition."""
    routines = enumerate(shooter.stats.routines)
    return next((place for place, routine in routines if routine[0].takes == ammunition.kind), None)


def arm(
    fight: Fight, attacker: Combatant, attack: Attack, target: Combatant | None
) -> tuple[int | None, Item | None]:
    """Returns the place of an attack's routine, and its ammunition if any is chosen.

    A shot that names neither takes other ammunition if the target is known to shrug off the plain.
    """
    place, ammunition = weapons.choose(attacker, attack.kind, attack.weapon), attack.ammunition
    if ammunition and not (ammunition.is_plain or pack.count_of(attacker.pack, ammunition)):
        raise AgainstTheRules(
            f"{attacker.name} has no {missiles_text(Stack(ammunition).name)} left."
        )
    if attack.kind == "missile" and attacker.pack and target and not (ammunition or attack.weapon):
        ammunition = _worth_trying(fight, attacker, weapons.routine_at(attacker, place)[0], target)
    if ammunition and weapons.routine_at(attacker, place)[0].takes != ammunition.kind:
        place = launcher_of(attacker, ammunition)
    return place, ammunition


def harming(shooter: Combatant, target: Combatant, options: SharedOptions) -> Item | None:
    """Returns the least precious of a shooter's ammunition that can harm the target, if any can."""
    working = [
        (shot.magic, shot.plus, stack.item)
        for stack, shot in _loads(shooter)
        if weapons.foes_harmed(shooter, (shot,), [target], options)
    ]
    return min(working, key=lambda load: load[:2])[2] if working else None


def _loads(shooter: Combatant) -> Iterator[tuple[Stack, Weapon]]:
    """Yields each stack of ammunition that the shooter can use, and its weapon so loaded."""
    for stack in ammunition_of(shooter):
        if stack.count and (place := launcher_of(shooter, stack.item)) is not None:
            launcher = shooter.stats.routines[place][0]
            yield stack, as_wielded(shooter, _loaded(launcher, stack.item))


def plan(
    fight: Fight,
    rules: RuleSet,
    shooter: Combatant,
    target: Combatant,
    place: int | None,
    ammunition: Item | None,
    situation: Situation,
) -> list[Shot]:
    """Plans a shooter's shots. Once the chosen ammunition runs out, the rest are plain."""
    routine = weapons.routine_at(shooter, place)
    if not ammunition or (ammunition.is_plain and not ammunition.detail and place is not None):
        return _plain(shooter, routine, rules.shot(fight, shooter, target, routine, situation))
    assert ammunition.weapon
    # With no bow on the stat line, the ammunition is taken to come with one.
    loaded: Routine = (ammunition.weapon,)
    if place is not None:
        loaded = tuple(_loaded(weapon, ammunition) for weapon in routine)
    blows = rules.shot(fight, shooter, target, loaded, situation)
    enough = max(pack.count_of(shooter.pack, ammunition), 1)
    shots = [Shot(blow, ammunition) for blow in blows[:enough]]
    if len(blows) > enough and place is not None:
        plain = rules.shot(fight, shooter, target, routine, replace(situation, power=False))
        shots += _plain(shooter, routine, plain[enough:])
    return shots


def _plain(shooter: Combatant, routine: Routine, blows: list[Blow]) -> list[Shot]:
    spent = _spent_by(shooter, routine[0]) if shooter.pack else None
    return [Shot(blow, spent) for blow in blows]


def _spent_by(shooter: Combatant, weapon: Weapon) -> Item | None:
    """Returns a weapon's plain ammunition, or the weapon itself if it is thrown and counted."""
    if not weapon.takes:
        stack = weapons.counted(shooter, weapon)
        return stack.item if stack else None
    items = (stack.item for stack in shooter.pack)
    return next((item for item in items if item.kind == weapon.takes and item.is_plain), None)


def _loaded(weapon: Weapon, ammunition: Item) -> Weapon:
    """Returns a weapon with what its ammunition adds. Their pluses add up."""
    shot = ammunition.weapon
    assert shot
    return replace(
        weapon,
        damage=shot.damage or weapon.damage,
        plus=weapon.plus + shot.plus,
        traits=tuple(sorted({*weapon.traits, *shot.traits})),
        riders=weapon.riders + shot.riders,
        material=shot.material or weapon.material,
    )


def _worth_trying(
    fight: Fight, shooter: Combatant, usual: Weapon, target: Combatant
) -> Item | None:
    """Returns the least precious ammunition that has yet to fail, if the usual shot has failed.

    It goes only by what cards have shown of the target and its kind, and never by their stats.
    """
    alike = (foe for foe in fight.combatants.values() if foe.kind == target.kind)
    failed = [set(types) for foe in alike for types in foe.shown.shrugged_off]
    if as_wielded(shooter, usual).types not in failed:
        return None
    untried = []
    for stack, shot in _loads(shooter):
        if shot.types not in failed:
            # Silver and magic are what harm such foes, so a fire arrow is tried last.
            is_long_shot = shot.types.isdisjoint(("silver", "magic"))
            untried.append(((is_long_shot, shot.magic, shot.plus), stack.item))
    return min(untried, key=lambda pair: pair[0])[1] if untried else None

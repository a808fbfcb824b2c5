"""Combat prowess."""

from bot.engine.figures import usual_prowess
from bot.engine.modifiers import LARGE, counting, modifiers_to
from bot.engine.rolls import Modifier, Modifiers, Prowess, total_of
from bot.engine.state import Combatant
from bot.notation.stats import FIGHTERS, Routine, Stats

# These are the least STR and DEX that add to prowess.
STRONG, DEFT = 14, 15


def base_prowess(stats: Stats) -> int:
    return usual_prowess(stats) if stats.prowess is None else stats.prowess


def melee_prowess(fighter: Combatant, routine: Routine, foe_armored: bool, granted: int) -> Prowess:
    stats, bonuses = fighter.stats, []
    if stats.calling in FIGHTERS and (stats.strength or 0) >= STRONG:
        bonuses.append(Modifier("STR", 1))
    if foe_armored and any("heavy" in weapon.traits for weapon in routine):
        bonuses.append(Modifier("heavy weapon", 1))
    situation = _situation(fighter, granted, attacks=True, defends=True)
    return Prowess(base_prowess(stats), (*bonuses, *situation))


def missile_prowess(fighter: Combatant, is_target: bool, granted: int) -> Prowess:
    stats, bonuses = fighter.stats, []
    if (stats.dexterity or 0) >= DEFT:
        bonuses.append(Modifier("DEX", 1))
    if is_target and (stats.shield is not None or stats.ring):
        bonuses.append(Modifier("ring" if stats.shield is None else "shield", 1))
    situation = _situation(fighter, granted, attacks=not is_target, defends=is_target)
    return Prowess(base_prowess(stats), (*bonuses, *situation))


def held_within_two(parts: list[Modifier]) -> Modifiers:
    """Returns the parts that are not 0, and whatever it takes to keep their sum within −2 to +2."""
    named = tuple([part for part in parts if part.value])
    total = total_of(named)
    excess = total - max(-2, min(2, total))
    return (*named, Modifier("limit of 2", -excess)) if excess else named


def as_prowess(modifier: int) -> int:
    """Converts a small modifier on the d20 scale to a point of prowess, and any other to 0."""
    if not 0 < abs(modifier) < LARGE:
        return 0
    return 1 if modifier > 0 else -1


def on_the_roll(modifier: int) -> int:
    """Converts a large modifier on the d20 scale to 1 on the roll, and any other to 0."""
    if abs(modifier) < LARGE:
        return 0
    return 1 if modifier > 0 else -1


def _situation(fighter: Combatant, granted: int, attacks: bool, defends: bool) -> Modifiers:
    if not granted and not fighter.conditions:
        return ()
    attacking = counting(fighter, "attack")
    # A condition with prowess of its own, such as a blessing, gives that in place of its attack
    # modifier.
    parts = [
        Modifier(condition.name, condition.prowess)
        for condition in counting(fighter, "prowess")
        if not condition.attack or condition in attacking
    ]
    if attacks:
        parts += [
            Modifier(condition.name, as_prowess(condition.attack))
            for condition in attacking
            if not condition.prowess
        ]
    if defends:
        wards = modifiers_to(fighter, "attackers")
        parts += [Modifier(each.label, as_prowess(-each.value)) for each in wards]
    return held_within_two([Modifier("situation", granted), *parts])

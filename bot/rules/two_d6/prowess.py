"""Combat prowess."""

from bot.engine.rolls import Modifier, Modifiers, Prowess, total_of
from bot.engine.state import Combatant
from bot.notation.stats import FIGHTERS, MAGIC_USERS, Routine, Stats


def base_prowess(stats: Stats) -> int:
    if stats.prowess is not None:
        return stats.prowess
    if stats.hit_dice:
        return stats.hit_dice.whole
    if stats.calling == "Normal Human":
        return 0
    if stats.calling in FIGHTERS:
        return 2 + (stats.level - 1) // 2
    return (1 if stats.calling in MAGIC_USERS else 2) + (stats.level - 1) // 3


def melee_prowess(fighter: Combatant, routine: Routine, foe_armored: bool, granted: int) -> Prowess:
    stats, bonuses = fighter.stats, []
    if stats.calling in FIGHTERS and (stats.strength or 0) >= 14:
        bonuses.append(Modifier("STR", 1))
    if foe_armored and any("heavy" in weapon.traits for weapon in routine):
        bonuses.append(Modifier("heavy weapon", 1))
    return Prowess(base_prowess(stats), (*bonuses, *_situation(fighter, granted)))


def missile_prowess(fighter: Combatant, is_target: bool, granted: int) -> Prowess:
    stats, bonuses = fighter.stats, []
    if (stats.dexterity or 0) >= 15:
        bonuses.append(Modifier("DEX", 1))
    if is_target and (stats.shield is not None or stats.ring):
        bonuses.append(Modifier("ring" if stats.shield is None else "shield", 1))
    return Prowess(base_prowess(stats), (*bonuses, *_situation(fighter, granted)))


def held_within_two(parts: list[Modifier]) -> Modifiers:
    """Each part by name, and whatever it takes to keep their sum within −2 to +2."""
    named = tuple([part for part in parts if part.value])
    total = total_of(named)
    excess = total - max(-2, min(2, total))
    return (*named, Modifier("limit of 2", -excess)) if excess else named


def _situation(fighter: Combatant, granted: int) -> Modifiers:
    if not granted and not fighter.conditions:
        return ()
    lasting = [Modifier(each.name, each.prowess) for each in fighter.conditions]
    return held_within_two([Modifier("situation", granted), *lasting])

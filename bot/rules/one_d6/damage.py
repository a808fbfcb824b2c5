"""Criticals and damage: dice or maximum, bonuses, tier bonus, soak."""

from bot.engine.modifiers import modifiers_to
from bot.engine.rolls import Confirmation, Modifier, Roll, Wound, total_of
from bot.engine.ruleset import Blow
from bot.engine.weapons import at_least_one, damage_of, roll_damage
from bot.notation.dice import Dice
from bot.notation.stats import Stats
from bot.rules.one_d6.modifiers import tier
from bot.rules.one_d6.options import OneD6Options
from bot.rules.one_way import enchantment

THREAT = (6,)
_SOAK = {"leather": 1, "chain": 2, "plate": 3}
_ADVANCED = {"advanced": 4, "advanced-5": 5}
_HEARTS = range(-20, 21)


def confirm(heart: int, hit: bool, options: OneD6Options, dice: Dice) -> Confirmation | None:
    """Rolls to confirm a natural 6 as a critical, or returns None if no such roll is due."""
    if options.crits == "simpler" and hit:
        face = dice.die()
        modifiers = (Modifier("HEART", heart),) if heart else ()
        return Confirmation((face,), modifiers, "4 or more", face + heart >= 4)
    if options.crits in _ADVANCED:
        faces, base = (dice.die(), dice.die()), _ADVANCED[options.crits]
        return Confirmation(faces, (), _needs(base, heart), sum(faces) <= base + heart)
    return None


def heart_in(confirmation: Confirmation, options: OneD6Options) -> int | None:
    """Returns the HEART that the card of a confirmation shows."""
    if not (base := _ADVANCED.get(options.crits)):
        return total_of(confirmation.modifiers)
    return next((heart for heart in _HEARTS if _needs(base, heart) == confirmation.needs), None)


def _needs(base: int, heart: int) -> str:
    needs = f"{base + heart} or less" + (f" (HEART {heart:+d})" if heart else "")
    return needs.replace("-", "−")


def wound(blow: Blow, roll: Roll, options: OneD6Options, dice: Dice) -> Wound:
    damage, attacker = damage_of(blow.weapon, options), blow.attacker.stats
    critical = roll.outcome == "critical"
    faces, rolled = ((), 0) if critical else roll_damage(damage, options, dice)
    if options.crits == "simplest" and roll.dice == THREAT:
        critical = sum(faces) % 2 == 1
    # Exploding dice can pass their maximum, and a critical must not do less than they did.
    maximum = max(damage.highest_roll, rolled) if critical else None
    total = (maximum or rolled) + damage.bonus

    modifiers = list(modifiers_to(blow.attacker, "damage"))
    if options.magic == "wounds" and (magic := enchantment(blow.weapon, blow.defender)).value:
        modifiers.append(magic)
    if critical and options.crit_tier_bonus == "on" and attacker.calling:
        modifiers.append(Modifier("tier", tier(attacker)))
    total += total_of(tuple(modifiers))
    modifiers += at_least_one(total)
    total = max(total, 1)
    if soaked := min(soak(blow.defender.stats, options), total):
        modifiers.append(Modifier("soak", -soaked))
    total -= soaked
    return Wound(str(damage), faces, tuple(modifiers), total, total, critical, maximum)


def soak(stats: Stats, options: OneD6Options) -> int:
    if stats.armor is None:
        return 0
    worn = _SOAK[stats.armor.kind] if options.soak == "on" else 0
    return max(worn + (stats.armor.plus if options.magic == "wounds" else 0), 0)

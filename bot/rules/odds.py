"""Exact odds of an attack, enumerated through the same rules that play uses."""

from collections import defaultdict
from fractions import Fraction
from itertools import groupby
from typing import NamedTuple

from bot import limits
from bot.engine import weapons
from bot.engine.actions.attacks import hostile
from bot.engine.actions.shields import shield_outcomes, uses_left
from bot.engine.chance import chances
from bot.engine.commands import ORDINARY, Attack
from bot.engine.defenses import is_untouched
from bot.engine.rolls import Modifiers, Needed, Outcome, Prowess, Roll
from bot.engine.ruleset import Blow, Charge, RuleSet
from bot.engine.saves import roll_save
from bot.engine.state import Fight
from bot.notation.dice import Dice
from bot.notation.effects import rider_text
from bot.notation.stats import Effect


class Chances(NamedTuple):
    hit: Fraction  # Criticals included.
    critical: Fraction
    mean_damage: Fraction


class Odds(NamedTuple):
    """The odds of each of a number of like blows."""

    attacker: str
    defender: str
    weapon: str
    blows: int
    roller: str
    dice: int
    prowess: tuple[Prowess, Prowess] | None
    modifiers: Modifiers
    chances: Chances
    shielded: Chances | None  # If the defender answers any hit with a use that it has left.
    needed: Needed | None = None
    riders: tuple[tuple[str, Fraction], ...] = ()  # Each with the chance that a blow brings it.
    is_vague: bool = (
        False  # The attacker's weapons are a secret, so only its chance to hit is told.
    )


def odds(fight: Fight, rules: RuleSet, attack: Attack) -> list[Odds]:
    """Both directions of a melee, or a shot, as a fresh round of it would be rolled now."""
    results = []
    for blow, run in groupby(_planned(fight, rules, attack, with_reply=True)):
        damage = weapons.damage_of(blow.weapon, rules.options)
        limits.ODDS_DAMAGE.check(damage.highest_roll, "This one can still be rolled in play.")
        results.append(
            Odds(
                blow.attacker.name,
                blow.defender.name,
                blow.weapon.name,
                len(list(run)),
                blow.attacker.name if rules.roller == "attacker" else blow.defender.name,
                max(chances(lambda dice: len(rules.attempt(blow, dice).dice))),  # noqa: B023
                blow.prowess,
                blow.modifiers,
                *_chances(rules, blow),
                blow.needed,
                _riders(rules, blow),
            )
        )
    return results


def chance_to_hit(fight: Fight, rules: RuleSet, attack: Attack) -> Fraction | None:
    """That of the attacker's first blow, if it can strike one."""
    for blow in _planned(fight, rules, attack, with_reply=False):
        return chances(lambda dice: rules.attempt(blow, dice).hit).get(True, Fraction(0))  # noqa: B023
    return None


def _planned(fight: Fight, rules: RuleSet, attack: Attack, with_reply: bool) -> list[Blow]:
    """The attacker's blows, then the target's. They are planned on a copy of the fight."""
    rules.admit_situation(attack.situation)
    fight = fight.copy()
    attacker = fight.combatants[attack.who[0]]
    target = hostile(fight, attacker.side, attack.targets)[0]
    place = weapons.choose(attacker, attack.kind, attack.weapon)
    if attack.kind == "missile":
        routine = weapons.routine_at(attacker, place)
        return rules.shot(fight, attacker, target, routine, attack.situation)
    attacker.weapon = place
    fight.engage(attacker, target)
    blows = rules.melee(fight, [Charge(attacker, target)], attack.situation, forced=True)
    mine = [blow for blow in blows if (blow.attacker, blow.defender) == (attacker, target)]
    if not with_reply:
        return mine
    # Where melee is one-way, the other direction is the target's own attack.
    if not any(blow.attacker is target for blow in blows) and fight.can_strike(target):
        blows = rules.melee(fight, [Charge(target, attacker)], ORDINARY, forced=True)
    return mine + [blow for blow in blows if (blow.attacker, blow.defender) == (target, attacker)]


def _chances(rules: RuleSet, blow: Blow) -> tuple[Chances, Chances | None]:
    bare: dict[tuple[Outcome, int], Fraction] = defaultdict(Fraction)
    shielded: dict[tuple[Outcome, int], Fraction] = defaultdict(Fraction)
    defender = blow.defender
    can_shield = uses_left(rules, defender) and not (defender.helpless or defender.stats.always_hit)
    for roll, chance in chances(lambda dice: rules.attempt(blow, dice)).items():
        if not roll.hit:
            continue
        answers = shield_outcomes(rules, roll) if can_shield else {}
        for (outcome, damage, plain), share in _wounds(rules, blow, roll).items():
            bare[outcome, damage] += chance * share
            for answer, luck in answers.items():
                if answer in ("hit", "critical"):
                    shielded[answer, damage if answer == outcome else plain] += (
                        chance * share * luck
                    )
    return _summed(bare), _summed(shielded) if can_shield else None


def _riders(rules: RuleSet, blow: Blow) -> tuple[tuple[str, Fraction], ...]:
    def chance(rider: Effect) -> Fraction:
        if is_untouched(blow.defender, rider, rules.options):
            return Fraction(0)

        def stings(dice: Dice) -> bool:
            if not rules.attempt(blow, dice).hit:
                return False
            return not (
                rider.save and roll_save(rules, blow.defender, rider.save, rider.bonus, dice).saved
            )

        return chances(stings).get(True, Fraction(0))

    riders = blow.weapon.riders if rules.options.specials == "on" else ()
    return tuple((rider_text(each), chance(each)) for each in riders)


def _wounds(rules: RuleSet, blow: Blow, roll: Roll) -> dict[tuple[Outcome, int, int], Fraction]:
    def wound(dice: Dice) -> tuple[Outcome, int, int]:
        result = rules.harm(blow, roll, dice)
        return "critical" if result.critical else "hit", result.total, result.plain

    return chances(wound)


def _summed(hits: dict[tuple[Outcome, int], Fraction]) -> Chances:
    none = Fraction(0)
    return Chances(
        sum(hits.values(), none),
        sum((chance for (outcome, _), chance in hits.items() if outcome == "critical"), none),
        sum((damage * chance for (_, damage), chance in hits.items()), none),
    )

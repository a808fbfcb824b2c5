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
from bot.engine.rolls import Modifiers, Needed, Outcome, Prowess, Roll
from bot.engine.ruleset import Blow, Charge, RuleSet
from bot.engine.state import Fight
from bot.notation.dice import Dice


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
                max(chances(lambda dice: len(rules.roll(blow, dice).dice))),  # noqa: B023
                blow.prowess,
                blow.modifiers,
                *_chances(rules, blow),
                blow.needed,
            )
        )
    return results


def chance_to_hit(fight: Fight, rules: RuleSet, attack: Attack) -> Fraction | None:
    """That of the attacker's first blow, if it can strike one."""
    for blow in _planned(fight, rules, attack, with_reply=False):
        return chances(lambda dice: rules.roll(blow, dice).hit).get(True, Fraction(0))  # noqa: B023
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
    for roll, chance in chances(lambda dice: rules.roll(blow, dice)).items():
        if not roll.hit:
            continue
        answers = shield_outcomes(rules, roll)
        for (outcome, damage, plain), share in _wounds(rules, blow, roll).items():
            bare[outcome, damage] += chance * share
            for answer, luck in answers.items():
                if answer in ("hit", "critical"):
                    shielded[answer, damage if answer == outcome else plain] += (
                        chance * share * luck
                    )
    can_shield = uses_left(rules, blow.defender) and not blow.defender.helpless
    return _summed(bare), _summed(shielded) if can_shield else None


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

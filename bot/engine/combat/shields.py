"""What a shield could do: the uses that are left, and the open hits that one could answer."""

from collections.abc import Iterable
from fractions import Fraction
from functools import lru_cache

from bot.engine.casting import Resource
from bot.engine.chance import chances
from bot.engine.combat import open_hits, splinter
from bot.engine.conditions import DOWN, HELPLESS
from bot.engine.play import Play
from bot.engine.rolls import Outcome, Roll
from bot.engine.ruleset import Blow, RuleSet
from bot.engine.state import Combatant, Fight, OpenHit

MISSES: tuple[Outcome, ...] = ("miss", "fumble")


def uses_left(rules: RuleSet, combatant: Combatant) -> list[str]:
    uses = list(rules.shield_uses(combatant))
    for spent in combatant.used_in_fight:
        if spent.resource == Resource.SHIELD and spent.name in uses:
            uses.remove(spent.name)
    return uses


def stays_open(play: Play, blow: Blow) -> bool:
    """Is a blow that has hit to stay open for a shield?"""
    rules, victim = play.rules, blow.defender
    if not (uses_left(rules, victim) and rules.may_shield(blow)):
        return False
    if not (rules.breaks_shields and victim.helpless):
        return True
    # The helpless hold up no shield, but another open hit's rider may yet be taken back.
    return victim.helpless in open_hits.open_conditions(play.fight, victim)


def answerable(
    fight: Fight, rules: RuleSet, hits: Iterable[OpenHit]
) -> list[tuple[OpenHit, Fraction]]:
    """Returns those of `hits` that `/shield` would accept, each with the chance that it helps."""
    offers = []
    for hit in hits:
        victim = fight.combatants[hit.victim]
        if may_answer(victim, hit) and uses_left(rules, victim) and gain(fight, rules, hit):
            helps = 1 - refunds(rules, hit).get(0, Fraction(0))
            offers.append((hit, max(helps, chance_to_undo(rules, hit))))
    return offers


def may_answer(victim: Combatant, hit: OpenHit) -> bool:
    """May the victim answer this hit? The helpless can answer only the hit that made them so."""
    undone = hit.riders.conditions if hit.riders else ()
    if hit.fall and victim.downed:
        undone += (DOWN.name,)
    return all(each.name in undone for each in victim.conditions if each.name in HELPLESS)


def gain(fight: Fight, rules: RuleSet, hit: OpenHit) -> Fraction:
    """Returns the mean damage that a shield would give back, of the damage that matters.

    Damage matters to hit points, or to a spoiled spell. Undoing a rider counts for as much as all
    the victim's hit points.
    """
    victim = fight.combatants[hit.victim]
    is_down = hit.fall and victim.hp <= 0
    if is_down and not splinter.could_save(fight, rules.options, hit, refund(hit, "miss")):
        return Fraction(0)
    spoiling = victim.hurt if victim.casting and hit.round == fight.round else 0
    room = max(victim.max_hp - victim.hp, spoiling)
    mean = sum((min(back, room) * odds for back, odds in refunds(rules, hit).items()), Fraction(0))
    undoing = 1 if is_down and hit.put_off else chance_to_undo(rules, hit)
    return mean + undoing * victim.max_hp


def refunds(rules: RuleSet, hit: OpenHit) -> dict[int, Fraction]:
    """Returns each amount of damage that a shield might give back, and its chance."""
    amounts: dict[int, Fraction] = {}
    for outcome, chance in shield_outcomes(rules, hit.roll).items():
        amount = refund(hit, outcome)
        amounts[amount] = amounts[amount] + chance if amount in amounts else chance
    return amounts


def refund(hit: OpenHit, outcome: Outcome) -> int:
    stands = {"critical": hit.damage, "hit": hit.plain_damage}.get(outcome, 0)
    return hit.damage - stands + (hit.riders.hp if hit.riders and outcome in MISSES else 0)


def chance_to_undo(rules: RuleSet, hit: OpenHit) -> Fraction:
    """Returns the chance that a shield takes back what the hit's riders did."""
    outcomes = shield_outcomes(rules, hit.roll) if hit.riders else {}
    return sum((outcomes.get(each, Fraction(0)) for each in MISSES), Fraction(0))


@lru_cache(maxsize=1024)
def shield_outcomes(rules: RuleSet, roll: Roll) -> dict[Outcome, Fraction]:
    return chances(lambda dice: rules.shield(roll, dice).outcome)

"""Exact odds of an attack, found through the same rules that play uses."""

from collections import defaultdict
from collections.abc import Hashable
from contextlib import suppress
from fractions import Fraction
from itertools import groupby
from typing import NamedTuple

from msgspec.structs import replace

from bot import limits
from bot.engine import weapons
from bot.engine.chance import chances
from bot.engine.combat import missiles
from bot.engine.combat.shields import shield_outcomes, uses_left
from bot.engine.combat.splinter import break_shield
from bot.engine.combat.targets import hostile
from bot.engine.commands import ORDINARY, Attack
from bot.engine.defenses import is_untouched
from bot.engine.effects.saves import roll_save
from bot.engine.modifiers import as_wielded, changing_a_blow, missile_ward, take_image
from bot.engine.rolls import Modifiers, Needed, Prowess, Roll
from bot.engine.ruleset import Blow, Charge, RuleSet
from bot.engine.state import Combatant, Fight
from bot.errors import AgainstTheRules
from bot.notation.effects import rider_text
from bot.notation.stats import Effect
from bot.rules.wounds import Share, shares


class Chances(NamedTuple):
    hit: Fraction  # This includes criticals.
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
    # These are the chances if the defender answers any hit with a Shield use that it has left.
    shielded: Chances | None
    needed: Needed | None = None
    # Each rider comes with the chance that a blow brings it.
    riders: tuple[tuple[str, Fraction], ...] = ()
    is_vague: bool = False  # The attacker's weapons are a secret, so its damage is not told.
    may_be_proof: bool = False  # What can harm the defender is a secret, and is left out.
    changed_by: tuple[str, ...] = ()  # These conditions do more than add to the roll.
    # This is the chance of a hit once the defender has broken its shield, if it can do that.
    hit_once_broken: Fraction | None = None


def odds(fight: Fight, rules: RuleSet, attack: Attack) -> list[Odds]:
    """Returns the odds of a shot, or of both directions of a melee, as a fresh round rolled now."""
    attacker = fight.combatants[attack.who[0]]
    rules.admit_attack(attacker, weapons.melee_routine(attacker), ORDINARY)
    results = []
    blows = _at_images(_planned(fight, rules, attack, with_reply=True))
    for blow, run in groupby(blows):
        damage = weapons.damage_of(blow.weapon, rules.options)
        limits.ODDS_DAMAGE.check(damage.highest_roll, "This one can still be rolled in play.")
        bare, shielded = _chances(rules, blow)
        broken = None
        if shielded and rules.breaks_shields:
            after = _planned(_with_broken_shield(fight, blow.defender), rules, attack, True)
            broken = _chance_of(rules, _at_images(after)[blows.index(blow)])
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
                bare,
                shielded,
                blow.needed,
                _riders(rules, blow, bare.hit),
                changed_by=_changed_by(blow),
                hit_once_broken=broken,
            )
        )
    return results


def chance_to_hit(fight: Fight, rules: RuleSet, attack: Attack) -> Fraction | None:
    """Returns the chance that the attacker's first blow hits, or None if it can strike none."""
    for blow in _at_images(_planned(fight, rules, attack, with_reply=False)):
        return _chance_of(rules, blow)
    return None


def _chance_of(rules: RuleSet, blow: Blow) -> Fraction:
    return chances(lambda dice: rules.attempt(blow, dice).hit).get(True, Fraction(0))


def _with_broken_shield(fight: Fight, bearer: Combatant) -> Fight:
    fight = fight.copy()
    break_shield(fight.combatants[bearer.id])
    return fight


def _at_images(blows: list[Blow]) -> list[Blow]:
    """Spends the defender's images on the first of the blows, and returns the blows."""
    for blow in blows:
        if image := take_image(blow.defender):
            # The count of images is dropped, so that like blows stay alike.
            blow.image = replace(image, images=0)
    return blows


def _changed_by(blow: Blow) -> tuple[str, ...]:
    if blow.image:
        return (blow.image.name,)
    return changing_a_blow(blow.attacker, blow.defender, blow.kind, blow.weapon)


def _planned(fight: Fight, rules: RuleSet, attack: Attack, with_reply: bool) -> list[Blow]:
    """Plans the attacker's blows, then the target's if `with_reply`, on a copy of the fight."""
    rules.admit_situation(attack.situation)
    fight = fight.copy()
    attacker = fight.combatants[attack.who[0]]
    target = hostile(fight, attacker.side, attack.targets)[0]
    place, ammunition = missiles.arm(fight, attacker, attack, target)
    if attack.kind == "missile":
        shots = missiles.plan(fight, rules, attacker, target, place, ammunition, attack.situation)
        return [shot.blow for shot in shots]
    attacker.weapon = place
    fight.engage(attacker, target)
    blows = rules.melee(fight, [Charge(attacker, target)], attack.situation, forced=True)
    mine = [blow for blow in blows if (blow.attacker, blow.defender) == (attacker, target)]
    if not with_reply:
        return mine
    # Where melee is one-way, the other direction is the target's own attack.
    if not any(blow.attacker is target for blow in blows) and fight.can_strike(target):
        with suppress(AgainstTheRules):
            rules.admit_attack(target, weapons.melee_routine(target), ORDINARY)
            blows = rules.melee(fight, [Charge(target, attacker)], ORDINARY, forced=True)
    return mine + [blow for blow in blows if (blow.attacker, blow.defender) == (target, attacker)]


def _chances(rules: RuleSet, blow: Blow) -> tuple[Chances, Chances | None]:
    defender = blow.defender
    can_shield = uses_left(rules, defender) and rules.may_shield(blow) and not defender.helpless
    known: dict[Hashable, list[Share]] = {}

    def wounds(roll: Roll) -> list[Share]:
        if (key := rules.wound_key(roll)) not in known:
            known[key] = shares(rules, blow, roll)
        return known[key]

    bare: list[tuple[Fraction, Share]] = []
    shielded: list[tuple[Fraction, Share]] = []
    for roll, chance in chances(lambda dice: rules.attempt(blow, dice)).items():
        if not roll.hit:
            continue
        bare += [(chance, share) for share in wounds(roll)]
        for answer, luck in shield_outcomes(rules, roll).items() if can_shield else ():
            if answer in ("hit", "critical"):
                answered = wounds(replace(roll, outcome=answer))
                shielded += [(chance * luck, share) for share in answered]
    return _summed(bare), _summed(shielded) if can_shield else None


def _riders(rules: RuleSet, blow: Blow, hit: Fraction) -> tuple[tuple[str, Fraction], ...]:
    is_warded = missile_ward(blow.defender, blow.kind, as_wielded(blow.attacker, blow.weapon))

    def chance(rider: Effect) -> Fraction:
        if is_warded or is_untouched(blow.defender, rider, rules.options):
            return Fraction(0)
        if not (save := rider.save):
            return hit
        saved = chances(lambda dice: roll_save(rules, blow.defender, save, rider.bonus, dice).saved)
        return hit * saved.get(False, Fraction(0))

    riders = blow.weapon.riders if rules.options.specials == "on" else ()
    return tuple((rider_text(each), chance(each)) for each in riders)


def _summed(hits: list[tuple[Fraction, Share]]) -> Chances:
    # Like shares are gathered first, since their fractions can have hundreds of digits.
    weights: dict[Share, Fraction] = defaultdict(Fraction)
    for chance, share in hits:
        weights[share] += chance
    hit = critical = damage = Fraction(0)
    for share, weight in weights.items():
        hit += weight * share.chance
        if share.outcome == "critical":
            critical += weight * share.chance
        damage += weight * share.damage
    return Chances(hit, critical, damage)

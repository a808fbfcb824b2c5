"""Who rolls against which attacks: pairs, shots and retreats."""

from itertools import cycle, islice

from bot.engine.commands import ORDINARY, Situation
from bot.engine.modifiers import as_wielded, hastened
from bot.engine.rolls import Kind, Modifier, Prowess
from bot.engine.ruleset import Blow
from bot.engine.state import Combatant, Fight
from bot.engine.weapons import MERGED, attacks_of, melee_routine
from bot.notation.stats import D6, Routine, Weapon
from bot.rules.two_d6.modifiers import armor, defense, large_modifiers
from bot.rules.two_d6.options import TwoD6Options
from bot.rules.two_d6.prowess import melee_prowess, missile_prowess

_WEAK = 4


def pair(
    fight: Fight, fighter: Combatant, other: Combatant, situation: Situation, options: TwoD6Options
) -> list[Blow]:
    """Plans both rolls of a pair, on one comparison of prowess. The situation is `fighter`'s."""
    _mark_resolved(fighter, other)
    my_routine, their_routine = melee_routine(fighter), melee_routine(other)
    my_armor, their_armor = armor(fighter, "melee", options), armor(other, "melee", options)
    mine = melee_prowess(fighter, my_routine, bool(their_armor), situation.prowess or 0)
    theirs = melee_prowess(other, their_routine, bool(my_armor), 0)
    blows = []
    if fight.can_strike(other):
        attacks = _faced(other, their_routine, fighter, options)
        blows += _blows(
            "melee", other, fighter, attacks, (theirs, mine), my_armor, ORDINARY, options
        )
    if fight.can_strike(fighter):
        attacks = _faced(fighter, my_routine, other, options)
        blows += _blows(
            "melee", fighter, other, attacks, (mine, theirs), their_armor, situation, options
        )
    return blows


def shot(
    shooter: Combatant,
    target: Combatant,
    routine: Routine,
    situation: Situation,
    options: TwoD6Options,
) -> list[Blow]:
    prowess = (
        missile_prowess(shooter, False, situation.prowess or 0),
        missile_prowess(target, True, 0),
    )
    attacks, worn = _merged(routine, options), armor(target, "missile", options)
    return _blows("missile", shooter, target, attacks, prowess, worn, situation, options)


def parting(
    fight: Fight, leaver: Combatant, foe: Combatant, fleeing: bool, options: TwoD6Options
) -> list[Blow]:
    """Plans a foe's blows at someone who leaves the melee.

    Only the leaver rolls, against every attack. In flight it rolls at prowess 0.
    """
    _mark_resolved(leaver, foe)
    if not fight.can_strike(foe):
        return []
    routine, worn = melee_routine(foe), armor(leaver, "melee", options)
    theirs = melee_prowess(foe, routine, bool(worn), 0)
    mine = melee_prowess(leaver, melee_routine(leaver), bool(armor(foe, "melee", options)), 0)
    prowess = (theirs, Prowess(0) if fleeing else mine)
    return _blows("melee", foe, leaver, _merged(routine, options), prowess, worn, ORDINARY, options)


def touch(
    kind: Kind, attacker: Combatant, target: Combatant, weapon: Weapon, options: TwoD6Options
) -> Blow:
    """Plans one attack that draws no reply, so that only the target rolls."""
    worn, own = armor(target, kind, options), armor(attacker, kind, options)
    if kind == "missile":
        prowess = (missile_prowess(attacker, False, 0), missile_prowess(target, True, 0))
    else:
        prowess = (
            melee_prowess(attacker, (weapon,), bool(worn), 0),
            melee_prowess(target, melee_routine(target), bool(own), 0),
        )
    lead = prowess[1].total - prowess[0].total
    modifiers = defense(lead, worn, target, weapon, ORDINARY, options)
    modifiers += large_modifiers(attacker, target)
    return Blow(kind, attacker, target, weapon, modifiers, prowess)


def _mark_resolved(fighter: Combatant, other: Combatant) -> None:
    if other.id not in fighter.fought:
        fighter.fought += (other.id,)
        other.fought += (fighter.id,)


def _blows(
    kind: Kind,
    attacker: Combatant,
    defender: Combatant,
    attacks: list[Weapon],
    prowess: tuple[Prowess, Prowess],
    worn: Modifier | None,
    situation: Situation,
    options: TwoD6Options,
) -> list[Blow]:
    lead = prowess[1].total - prowess[0].total
    blows = []
    if attacker.conditions:
        attacks = hastened(attacker, [as_wielded(attacker, each) for each in attacks])
    for weapon in attacks:
        modifiers = defense(lead, worn, defender, weapon, situation, options)
        if attacker.conditions or defender.conditions:
            modifiers += large_modifiers(attacker, defender)
        blows.append(Blow(kind, attacker, defender, weapon, modifiers, prowess))
    return blows


def _faced(
    attacker: Combatant, routine: Routine, foe: Combatant, options: TwoD6Options
) -> list[Weapon]:
    """Returns the attacks that one foe rolls against."""
    attacks = _merged(routine, options)
    if options.multi_attack == "each" or len(attacks) == 1:
        return attacks
    first, *rest = attacks
    if not attacker.dealt:
        attacker.dealt = tuple(islice(cycle(attacker.foes), len(rest)))
    return [first, *(each for each, at in zip(rest, attacker.dealt, strict=False) if at == foe.id)]


def _merged(routine: Routine, options: TwoD6Options) -> list[Weapon]:
    attacks = attacks_of(routine)
    if options.merge_weak == "off" or len(attacks) == 1:
        return attacks
    weak = [
        attack
        for attack in attacks
        if attack.damage and 0 < attack.damage.highest_roll + attack.damage.bonus <= _WEAK
    ]
    if len(weak) < 2:
        return attacks
    name = "/".join(dict.fromkeys(each.name for each in weak))
    types = set.intersection(*(each.types for each in weak))
    riders = dict.fromkeys(rider for attack in weak for rider in attack.riders)
    merged = Weapon(name, D6, traits=(*sorted(types), MERGED), riders=tuple(riders))
    strong = [each for each in attacks if each not in weak]
    strong.insert(attacks.index(weak[0]), merged)
    return strong

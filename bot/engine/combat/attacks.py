"""Melee and missile attacks, carried out now."""

from contextlib import suppress
from typing import NamedTuple

from bot.engine import weapons
from bot.engine.combat import missiles, ranks, slow
from bot.engine.combat.blows import resolve_blows
from bot.engine.combat.missiles import Shot
from bot.engine.combat.targets import Spread
from bot.engine.commands import ORDINARY, AllAttack, Attack, Situation
from bot.engine.conditions import UNSEEN
from bot.engine.defenses import has_proofs
from bot.engine.events import Engaged
from bot.engine.play import Play, require_striker
from bot.engine.rolls import Kind
from bot.engine.ruleset import AlreadyFought, Charge
from bot.engine.state import Combatant, Fight
from bot.errors import AgainstTheRules
from bot.notation.pack import Item
from bot.notation.stats import is_missile
from bot.notation.tidy import routine_text


class _Strike(NamedTuple):
    """One attacker's part in a command, checked and ready."""

    kind: Kind
    attacker: Combatant
    target: Combatant | None
    routine: int | None
    ammunition: Item | None = None


def attack(play: Play, command: Attack) -> list[Shot]:
    """Carries out an ordered attack. Returns its shots, whose ammunition is still to be spent."""
    attackers = play.fight.by_ids(command.who)
    spread = Spread(play.fight, command.targets)

    def ready(attacker: Combatant) -> _Strike:
        _require_free(play.fight, attacker, command.force)
        target = spread.peek(attacker) if command.targets else None
        strike = _ready(play, command, attacker, target)
        if target:
            spread.take(attacker, target)
        return strike

    strikes = play.admitted(attackers, ready)
    if not (command.force or command.is_slow):
        strikes = [each for each in strikes if not _held_as_slow(play, each, command.situation)]
    wielded = [attacker.weapon for attacker in attackers]
    shots = _carry_out(play, strikes, command.situation, command.force)
    if command.is_slow:  # Its weapon was chosen when it was ordered, and may have changed since.
        for attacker, weapon in zip(attackers, wielded, strict=True):
            attacker.weapon = weapon
    return shots


def all_attack(play: Play, command: AllAttack) -> list[Shot]:
    """Has a whole side attack. Returns its shots, whose ammunition is still to be spent.

    The engaged fight on, the rest are spread over the foes, and bowmen and the rear shoot.
    Nobody goes at a foe whom it cannot harm while there is one whom it can.
    """
    fight, strikes, engaged = play.fight, [], []
    foes = fight.foes_of(fight.acting or "")
    foes = [each for each in foes if not (each.conditions and each.condition_among(UNSEEN))]
    # The dying are left alone while anyone else stands.
    foes = [each for each in foes if not each.downed] or foes
    proof = [foe for foe in foes if has_proofs(foe.stats)]
    in_sight = in_reach = Spread(fight, tuple([each.id for each in foes]))
    if len(front := ranks.within_reach(fight, foes)) < len(foes):
        in_reach = Spread(fight, tuple([each.id for each in front]))
    melee, missile = Attack("melee", command.who), Attack("missile", command.who)
    for attacker in fight.by_ids(command.who):
        if not (fight.acts(attacker) and fight.can_strike(attacker)):
            continue
        if slow.is_waiting(fight, attacker):
            continue
        if attacker.shot and play.rules.acts_once:
            continue
        shunned = _beyond_harm(play, attacker, proof) if proof else set()
        try:
            _require_free(fight, attacker, forced=False)
            if attacker.foes:
                engaged.append(attacker)
                strikes.append(_armed(play, _fight_on(play, melee, attacker, in_reach, shunned)))
            elif not attacker.attacked and not _has_no_reach(attacker):
                spread = in_sight if _keeps_its_distance(attacker) else in_reach
                target = spread.peek(attacker, shunned)
                order = missile if _should_shoot(play, attacker, target) else melee
                strikes.append(_armed(play, _ready(play, order, attacker, target)))
                spread.take(attacker, target)
        except AgainstTheRules:
            continue
    if not strikes:
        raise AgainstTheRules(_why_nobody(fight, command))
    strikes = [each for each in strikes if not _held_as_slow(play, each, ORDINARY)]
    for attacker in engaged:
        # The attack counts as made, or whoever kills a foe would charge another on a second click.
        attacker.attacked |= not slow.is_waiting(fight, attacker)
    return _carry_out(play, strikes, ORDINARY, forced=False)


def _beyond_harm(play: Play, attacker: Combatant, foes: list[Combatant]) -> set[int]:
    """Returns those of `foes` whom nothing that All attack would let the attacker use can harm."""
    routines = attacker.stats.routines
    missiles = [] if attacker.foes else list(filter(is_missile, routines))
    in_hand = [weapons.melee_routine(attacker)]
    if attacker.weapon is None:
        in_hand += [routine for routine in routines if not is_missile(routine)]
    usable = missiles if missiles and _keeps_its_distance(attacker) else missiles + in_hand
    options = play.rules.options
    return {
        foe.id
        for foe in foes
        if not any(weapons.foes_harmed(attacker, routine, [foe], options) for routine in usable)
    }


def _fight_on(
    play: Play, melee: Attack, attacker: Combatant, spread: Spread, shunned: set[int]
) -> _Strike:
    """Returns an engaged attacker's strike: at its foes, or past those whom it cannot harm."""
    if not shunned.isdisjoint(attacker.foes):
        target = spread.peek(attacker, shunned)
        if target.id not in shunned and not attacker.attacked:
            with suppress(AlreadyFought):
                strike = _ready(play, melee, attacker, target)
                spread.take(attacker, target)
                return strike
    return _ready(play, melee, attacker, None)


def hold_the_slow(play: Play, engaged: list[Combatant]) -> list[Combatant]:
    """Holds the attacks of those with slow weapons, as a step closes. Returns who fights now."""
    fight = play.fight
    for fighter in engaged:
        if fighter.has_action and fight.can_strike(fighter) and not slow.is_waiting(fight, fighter):
            routine = weapons.melee_routine(fighter)
            if play.rules.is_slow(fighter, routine):  # Nobody ordered it, so nothing is said.
                blow = Attack("melee", (fighter.id,), weapon=routine_text(routine), is_slow=True)
                fight.held += (blow,)
    return [each for each in engaged if not slow.is_waiting(fight, each)]


def _held_as_slow(play: Play, strike: _Strike, situation: Situation) -> bool:
    """Holds the strike until the round closes if its weapon is slow. Returns whether it did."""
    kind, attacker, target, place, ammunition = strike
    routine = weapons.routine_at(attacker, place)
    if is_slow := play.rules.is_slow(attacker, routine) and not _springs(play.fight, attacker):
        if kind == "melee":
            attacker.weapon = place
        targets, weapon = (target.id,) if target else (), routine_text(routine)
        held = Attack(
            kind, (attacker.id,), targets, weapon, situation, is_slow=True, ammunition=ammunition
        )
        slow.hold(play, held, routine)
    return is_slow


def _springs(fight: Fight, attacker: Combatant) -> bool:
    """Is this an ambusher's attack, made outside its step?"""
    return attacker.is_ambushing and not fight.acts(attacker)


def _has_no_reach(attacker: Combatant) -> bool:
    """Is the attacker in the rear with nothing to shoot? Nobody is made to throw a weapon away."""
    return attacker.is_in_rear and not any(map(is_missile, attacker.stats.routines))


def _keeps_its_distance(attacker: Combatant) -> bool:
    return attacker.is_in_rear or weapons.only_shoots(attacker)


def _should_shoot(play: Play, attacker: Combatant, target: Combatant) -> bool:
    """Does the attacker keep its distance, or can only its missiles harm the target?"""
    if _keeps_its_distance(attacker):
        return True
    if not has_proofs(target.stats):
        return False
    routines, options = attacker.stats.routines, play.rules.options
    working = [each for each in routines if weapons.foes_harmed(attacker, each, [target], options)]
    return bool(working) and all(map(is_missile, working))


def _armed(play: Play, strike: _Strike) -> _Strike:
    """Returns the strike with a weapon that can harm the foe, if the usual one cannot.

    An attacker who has chosen a melee weapon keeps to it.
    """
    kind, attacker, target, _, ammunition = strike
    if ammunition or (kind == "melee" and attacker.weapon is not None):
        return strike
    foes, better = [target] if target else play.fight.by_ids(attacker.foes), None
    if len(attacker.stats.routines) > 1:
        better = weapons.better_against(attacker, kind, foes, play.rules.options)
    if better is None and kind == "missile":
        return strike
    # None leaves the melee weapon unchosen, so that the next foe is weighed afresh.
    return strike._replace(routine=better)


def _why_nobody(fight: Fight, command: AllAttack) -> str:
    acting = [each for each in fight.by_ids(command.who) if fight.acts(each) and each.able]
    if not acting:
        whose = fight.places_left()[0].called
        return f"Nobody you run acts in this step. Press Next when {whose} is done."
    if all(_has_no_reach(each) and not each.foes for each in acting):
        return "Those you run are in the rear, with nothing to shoot. Name a target, or press Next."
    fleeing = ", and the broken will flee" if any(each.broken for each in acting) else ""
    return f"Nobody you run has an attack left in this step. Press Next{fleeing}."


def _require_free(fight: Fight, attacker: Combatant, forced: bool) -> None:
    require_striker(fight, attacker)
    if forced:
        return
    if attacker.broken:
        raise AgainstTheRules(
            f"{attacker.name} is broken and starts no attack. /condition remove rallies them."
        )
    if attacker.retreated:
        raise AgainstTheRules(f"{attacker.name} has retreated, and attacks next round.")
    if attacker.attacks_owed:
        raise AgainstTheRules(f"{attacker.name} gave up this attack to parry. Wait a round.")


def _ready(play: Play, command: Attack, attacker: Combatant, target: Combatant | None) -> _Strike:
    routine, ammunition = missiles.arm(play.fight, attacker, command, target)
    play.rules.admit_attack(attacker, weapons.routine_at(attacker, routine), command.situation)
    if target is None and (command.kind == "missile" or not attacker.foes):
        raise AgainstTheRules(f"{attacker.name} is not engaged with anyone. Name a target.")
    if target and attacker.is_charmed_by(target.side):
        raise AgainstTheRules(f"{attacker.name} is charmed, and attacks {target.side} no more.")
    if not command.force:
        if command.kind == "melee":
            play.rules.admit_melee(Charge(attacker, target))
        else:
            _admit_shot(attacker)
    return _Strike(command.kind, attacker, target, routine, ammunition)


def _admit_shot(shooter: Combatant) -> None:
    if shooter.foes:
        raise AgainstTheRules(f"{shooter.name} is engaged and can't shoot. Use /melee or /retreat.")
    if shooter.shot or shooter.attacked:
        done = "shot" if shooter.shot else "fought"
        raise AlreadyFought(f"{shooter.name} has already {done} this round. Shoot in the next.")


def _carry_out(
    play: Play, strikes: list[_Strike], situation: Situation, forced: bool
) -> list[Shot]:
    fight, rules = play.fight, play.rules
    shots: list[Shot] = []
    charges: list[Charge] = []
    new_pairs: list[tuple[Combatant, Combatant]] = []
    for kind, attacker, target, routine, ammunition in strikes:
        if target and kind == "missile":
            attacker.shot = True
            shots += missiles.plan(fight, rules, attacker, target, routine, ammunition, situation)
        else:
            attacker.weapon, attacker.attacked = routine, True
            charges.append(Charge(attacker, target))
        if target and kind == "melee":
            if target.id not in attacker.foes:
                new_pairs.append((attacker, target))
                attacker.charged |= target.id not in attacker.fought
            fight.engage(attacker, target)
        attacker.attack_step, attacker.is_ambushing = fight.step, False
    blows = rules.melee(fight, charges, situation, forced) + [shot.blow for shot in shots]
    play.admit_rolls(len(blows))
    if situation.damage or situation.times > 1:
        aimed = {(each.attacker.id, each.target and each.target.id) for each in strikes}
        for blow in blows:
            if not aimed.isdisjoint(
                {(blow.attacker.id, None), (blow.attacker.id, blow.defender.id)}
            ):
                blow.weapon = weapons.with_one_off(blow.weapon, situation, rules.options)
    rolled = {(blow.attacker.id, blow.defender.id) for blow in blows}
    for attacker, target in new_pairs:
        if (attacker.id, target.id) not in rolled:
            play.emit(Engaged(attacker.name, target.name))
        if target.helpless:
            fight.part(target)
    resolve_blows(play, blows)
    return shots

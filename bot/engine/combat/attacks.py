"""Melee and missile attacks, carried out now."""

from typing import NamedTuple

from msgspec.structs import replace

from bot.engine import weapons
from bot.engine.combat import front, missiles, slow, subduing
from bot.engine.combat.blows import resolve_blows
from bot.engine.combat.missiles import Shot
from bot.engine.combat.targets import Spread
from bot.engine.commands import Attack, Situation
from bot.engine.events import Engaged
from bot.engine.play import Play, require_striker
from bot.engine.rolls import Kind
from bot.engine.ruleset import AlreadyFought, Charge
from bot.engine.state import Combatant, Fight
from bot.errors import AgainstTheRules
from bot.notation.pack import Item
from bot.notation.tidy import routine_text


class Strike(NamedTuple):
    """One attacker's part in a command, checked and ready."""

    kind: Kind
    attacker: Combatant
    target: Combatant | None
    routine: int | None
    ammunition: Item | None = None


def attack(play: Play, command: Attack) -> list[Shot]:
    """Carries out an ordered attack. Returns its shots, whose ammunition is still to be spent."""
    attackers = play.fight.by_ids(command.who)
    subduing.require_meant(play.fight, command)
    spread, places = Spread(play.fight, command.targets), front.Front(play.fight)
    passing: list[Combatant] = []

    def admit(attacker: Combatant) -> Strike:
        require_free(play.fight, attacker, command.force)
        shunned = places.shunned_by(attacker) if command.kind == "melee" else ()
        target = spread.peek(attacker, shunned) if command.targets else None
        strike = ready(play, command, attacker, target)
        if command.kind == "melee":
            passing.extend(_take_place(play.fight, places, command, strike))
        if target:
            spread.take(attacker, target)
        return strike

    strikes = play.admitted(attackers, admit)
    subduing.follow(play, command, [each.attacker for each in strikes])
    front.send_past(play, passing)
    if not (command.force or command.is_slow):
        strikes = [each for each in strikes if not held_as_slow(play, each, command.situation)]
    wielded = [attacker.weapon for attacker in attackers]
    shots = carry_out(play, strikes, command.situation, command.force)
    if command.is_slow:  # Its weapon was chosen when it was ordered, and may have changed since.
        for attacker, weapon in zip(attackers, wielded, strict=True):
            attacker.weapon = weapon
    return shots


def _take_place(
    fight: Fight, places: front.Front, command: Attack, strike: Strike
) -> list[Combatant]:
    """Counts a melee's place at the front. Returns whoever it brings in, though there is none.

    Only the GM can do that: by an order to one of their own, or with `force`.
    """
    attacker = strike.attacker
    is_the_gms_word = command.force or (front.is_limited(fight, attacker) and not command.is_slow)
    passing = None
    for foe in [strike.target] if strike.target else fight.by_ids(attacker.foes):
        if not places.allows(attacker, foe):
            if not is_the_gms_word:
                raise places.refusal(attacker, foe)
            passing = front.reacher(fight, attacker, foe)
        places.take(attacker, foe)
    return [passing] if passing else []


def hold_the_slow(play: Play, engaged: list[Combatant]) -> list[Combatant]:
    """Holds the attacks of those with slow weapons, as a step closes. Returns who fights now."""
    fight = play.fight
    for fighter in engaged:
        if fighter.has_action and fight.can_strike(fighter) and not slow.is_waiting(fight, fighter):
            routine = weapons.melee_routine(fighter)
            if play.rules.is_slow(fighter, routine):  # Nobody ordered it, so nothing is said.
                blow = Attack("melee", (fighter.id,), weapon=routine_text(routine), is_slow=True)
                fight.held += (replace(blow, subdue=fighter.is_subduing),)
    return [each for each in engaged if not slow.is_waiting(fight, each)]


def held_as_slow(play: Play, strike: Strike, situation: Situation) -> bool:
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
        subdue = kind == "melee" and attacker.is_subduing
        finishes = bool(target and target.is_subdued)
        slow.hold(play, replace(held, subdue=subdue, finishes=finishes), routine)
    return is_slow


def _springs(fight: Fight, attacker: Combatant) -> bool:
    """Is this an ambusher's attack, made outside its step?"""
    return attacker.is_ambushing and not fight.acts(attacker)


def require_free(fight: Fight, attacker: Combatant, forced: bool) -> None:
    """Refuses an attacker who cannot strike, or who has given up this round's attack."""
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


def ready(play: Play, command: Attack, attacker: Combatant, target: Combatant | None) -> Strike:
    """Returns the attacker's strike, or refuses one that it cannot make."""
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
    return Strike(command.kind, attacker, target, routine, ammunition)


def _admit_shot(shooter: Combatant) -> None:
    if shooter.foes:
        raise AgainstTheRules(f"{shooter.name} is engaged and can't shoot. Use /melee or /retreat.")
    if shooter.shot or shooter.attacked:
        done = "shot" if shooter.shot else "fought"
        raise AlreadyFought(f"{shooter.name} has already {done} this round. Shoot in the next.")


def carry_out(play: Play, strikes: list[Strike], situation: Situation, forced: bool) -> list[Shot]:
    """Makes the strikes, whose blows fall together. Returns the shots among them."""
    fight, rules = play.fight, play.rules
    shots: list[Shot] = []
    charges: list[Charge] = []
    new_pairs: list[tuple[Combatant, Combatant]] = []
    melees = (each for each in strikes if each.kind == "melee")
    newcomers = front.newcomers(fight, [(e.attacker, e.target) for e in melees if e.target])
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
    front.settle(play, newcomers)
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

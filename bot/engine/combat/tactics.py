"""All attack: whom each of a side goes at, and with what."""

from contextlib import suppress

from bot.engine import weapons
from bot.engine.combat import front, missiles, ranks, slow
from bot.engine.combat.attacks import Strike, carry_out, held_as_slow, ready, require_free
from bot.engine.combat.missiles import Shot
from bot.engine.combat.targets import Spread
from bot.engine.commands import ORDINARY, AllAttack, Attack
from bot.engine.conditions import UNSEEN
from bot.engine.defenses import has_proofs
from bot.engine.play import Play
from bot.engine.ruleset import AlreadyFought
from bot.engine.state import Combatant, Fight
from bot.errors import AgainstTheRules
from bot.notation.stats import is_missile


def all_attack(play: Play, command: AllAttack) -> list[Shot]:
    """Has a whole side attack. Returns its shots, whose ammunition is still to be spent.

    The engaged fight on, the rest are spread over the foes, and bowmen and the rear shoot.
    Nobody goes at a foe whom it cannot harm while there is one whom it can. Those for whom
    the front has no place shoot, or else wait.
    """
    fight, strikes, engaged, waiting = play.fight, [], [], []
    places = front.Front(fight)
    foes = [each for each in fight.foes_of(fight.acting or "") if not each.is_subdued]
    foes = [each for each in foes if not (each.conditions and each.condition_among(UNSEEN))]
    # The dying are left alone while anyone else stands.
    foes = [each for each in foes if not each.downed] or foes
    proof = [foe for foe in foes if has_proofs(foe.stats)]
    in_sight = in_reach = Spread(fight, tuple([each.id for each in foes]))
    if len(near := ranks.within_reach(fight, foes)) < len(foes):
        in_reach = Spread(fight, tuple([each.id for each in near]))
    melee, missile = Attack("melee", command.who), Attack("missile", command.who)

    def set_on(attacker: Combatant, shunned: set[int]) -> Strike | None:
        """Returns the strike of one who is not engaged, or None if it waits behind the front."""
        if _keeps_its_distance(attacker):
            spread, target = in_sight, in_sight.peek(attacker, shunned)
        else:
            spread, target = (
                in_reach,
                in_reach.peek(attacker, shunned | places.shunned_by(attacker)),
            )
        order = missile if _should_shoot(play, attacker, target) else melee
        if order is melee and not places.allows(attacker, target):
            if not _has_missiles(attacker):
                return None
            order, spread, target = missile, in_sight, in_sight.peek(attacker, shunned)
        strike = ready(play, order, attacker, target)
        spread.take(attacker, target)
        return strike

    for attacker in fight.by_ids(command.who):
        if not (fight.acts(attacker) and fight.can_strike(attacker)):
            continue
        if slow.is_waiting(fight, attacker):
            continue
        if attacker.shot and play.rules.acts_once:
            continue
        shunned = _beyond_harm(play, attacker, proof) if proof else set()
        try:
            require_free(fight, attacker, forced=False)
            if attacker.foes:
                engaged.append(attacker)
                shunned |= places.shunned_by(attacker)
                strike: Strike | None = _fight_on(play, melee, attacker, in_reach, shunned)
            elif attacker.attacked or _has_no_reach(attacker):
                continue
            else:
                strike = set_on(attacker, shunned)
        except AgainstTheRules:
            continue
        if strike:
            strikes.append(_armed(play, strike))
            if strike.target and strike.kind == "melee":
                places.take(attacker, strike.target)
        elif not attacker.passed:
            waiting.append(attacker)
    if not (strikes or waiting):
        raise AgainstTheRules(_why_nobody(fight, command))
    strikes = [each for each in strikes if not held_as_slow(play, each, ORDINARY)]
    for attacker in engaged:
        # The attack counts as made, or whoever kills a foe would charge another on a second click.
        attacker.attacked |= not slow.is_waiting(fight, attacker)
    shots = carry_out(play, strikes, ORDINARY, forced=False)
    front.tell(play, waiting, "waits")
    return shots


def _has_missiles(combatant: Combatant) -> bool:
    """Has it something to shoot? Nobody is made to throw a melee weapon away."""
    return any(map(is_missile, combatant.stats.routines))


def _beyond_harm(play: Play, attacker: Combatant, foes: list[Combatant]) -> set[int]:
    """Returns those of `foes` whom nothing that All attack would let the attacker use can harm."""
    can_shoot = not attacker.foes
    can_strike = not (can_shoot and _keeps_its_distance(attacker))
    return {
        foe.id
        for foe in foes
        if not (can_strike and _blows_harm(play, attacker, foe))
        and not (can_shoot and _shots_harm(play, attacker, foe))
    }


def _blows_harm(play: Play, attacker: Combatant, foe: Combatant) -> bool:
    """Can it harm the foe with its chosen melee weapon, or if it has chosen none, with any?"""
    in_hand = [weapons.melee_routine(attacker)]
    if attacker.weapon is None:
        in_hand += [routine for routine in attacker.stats.routines if not is_missile(routine)]
    return any(weapons.foes_harmed(attacker, each, [foe], play.rules.options) for each in in_hand)


def _shots_harm(play: Play, attacker: Combatant, foe: Combatant) -> bool:
    options, routines = play.rules.options, filter(is_missile, attacker.stats.routines)
    if any(weapons.foes_harmed(attacker, routine, [foe], options) for routine in routines):
        return True
    return missiles.harming(attacker, foe, options) is not None


def _fight_on(
    play: Play, melee: Attack, attacker: Combatant, spread: Spread, shunned: set[int]
) -> Strike:
    """Returns an engaged attacker's strike: at its foes, or past those whom it cannot harm."""
    if not shunned.isdisjoint(attacker.foes):
        target = spread.peek(attacker, shunned)
        if target.id not in shunned and not attacker.attacked:
            with suppress(AlreadyFought):
                strike = ready(play, melee, attacker, target)
                spread.take(attacker, target)
                return strike
    return ready(play, melee, attacker, None)


def _has_no_reach(attacker: Combatant) -> bool:
    """Is the attacker in the rear with nothing to shoot?"""
    return attacker.is_in_rear and not _has_missiles(attacker)


def _keeps_its_distance(attacker: Combatant) -> bool:
    return attacker.is_in_rear or weapons.only_shoots(attacker)


def _should_shoot(play: Play, attacker: Combatant, target: Combatant) -> bool:
    """Does the attacker keep its distance, or can only its missiles harm the target?"""
    if _keeps_its_distance(attacker):
        return True
    if not has_proofs(target.stats):
        return False
    return _shots_harm(play, attacker, target) and not _blows_harm(play, attacker, target)


def _armed(play: Play, strike: Strike) -> Strike:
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
        return _loaded_for(play, strike)
    # None leaves the melee weapon unchosen, so that the next foe is weighed afresh.
    return strike._replace(routine=better)


def _loaded_for(play: Play, shot: Strike) -> Strike:
    """Returns the shot with ammunition that can harm its target, if the plain kind cannot."""
    shooter, target, options = shot.attacker, shot.target, play.rules.options
    assert target
    if weapons.foes_harmed(shooter, weapons.routine_at(shooter, shot.routine), [target], options):
        return shot
    if not (ammunition := missiles.harming(shooter, target, options)):
        return shot
    return shot._replace(routine=missiles.launcher_of(shooter, ammunition), ammunition=ammunition)


def _why_nobody(fight: Fight, command: AllAttack) -> str:
    acting = [each for each in fight.by_ids(command.who) if fight.acts(each) and each.able]
    if not acting:
        whose = fight.places_left()[0].called
        return f"Nobody you run acts in this step. Press Next when {whose} is done."
    if all(_has_no_reach(each) and not each.foes for each in acting):
        return "Those you run are in the rear, with nothing to shoot. Name a target, or press Next."
    fleeing = ", and the broken will flee" if any(each.broken for each in acting) else ""
    return f"Nobody you run has an attack left in this step. Press Next{fleeing}."

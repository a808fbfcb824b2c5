"""Slow weapons: an attack with one is ordered in its step, and held until the round closes."""

from typing import TypeGuard

from msgspec.structs import replace

from bot.engine import weapons
from bot.engine.combat import missiles
from bot.engine.commands import ORDINARY, Attack, Order
from bot.engine.events import Lapsed, OrderHeld
from bot.engine.play import Play
from bot.engine.state import Combatant, Fight
from bot.errors import AgainstTheRules
from bot.notation.stats import Routine


def hold(play: Play, attack: Attack, routine: Routine) -> None:
    """Keeps an attack until the round closes. It must be one combatant's, and marked as slow."""
    fight = play.fight
    attacker, targets = fight.combatants[attack.who[0]], fight.by_ids(attack.targets)
    fight.held += (attack,)
    words = " ".join([attack.verb, *(each.name for each in targets)])
    why = f"the {routine[0].name} is slow"
    play.emit(OrderHeld((attacker.name,), words, attacker.player is None, why, is_slow=True))


def held_attack(fight: Fight, attacker: Combatant) -> Attack | None:
    return next((each for each in fight.held if is_slow(each) and attacker.id in each.who), None)


def is_waiting(fight: Fight, attacker: Combatant) -> bool:
    return bool(fight.held and held_attack(fight, attacker))


def is_aimed(fight: Fight, attacker: Combatant) -> bool:
    """Does the attacker hold a slow attack that still has someone to fall on?"""
    attack = held_attack(fight, attacker)
    return attack is not None and not has_lost_its_target(fight, attack)


def is_slow(order: Order | None) -> TypeGuard[Attack]:
    return isinstance(order, Attack) and order.is_slow


def has_lost_its_target(fight: Fight, order: Order) -> bool:
    if not (is_slow(order) and order.targets):
        return False
    targets = fight.by_ids(order.targets)
    return all(each.out or (each.is_subdued and not order.finishes) for each in targets)


def is_aiming_again(play: Play, attacker: Combatant, order: Order) -> bool:
    """Does the order give the attacker's held slow attack another target?

    That can be done in any step, until the round closes.
    """
    if not (isinstance(order, Attack) and is_waiting(play.fight, attacker)):
        return False
    routine = weapons.routine_at(attacker, missiles.arm(play.fight, attacker, order, None)[0])
    return play.rules.is_slow(attacker, routine)


def require_none_held(fight: Fight, actor: Combatant) -> None:
    """Refuses to hold an order for an actor whose slow attack is still to fall.

    An order for the next round would take the place of the attack that this round owes.
    """
    if is_aimed(fight, actor):
        raise AgainstTheRules(
            f"{actor.name}'s slow attack is still to fall in this round. "
            "Give that order after it, or /cancel the attack first."
        )


def redirect(play: Play, attacker: Combatant) -> None:
    """Turns a held blow whose target has gone on whoever its owner is fighting.

    It lapses if it is a shot, or if its owner is fighting nobody.
    """
    fight, attack = play.fight, held_attack(play.fight, attacker)
    if attack is None or not has_lost_its_target(fight, attack):
        return
    fight.held = tuple(each for each in fight.held if each != attack)
    if attack.kind == "melee" and attacker.foes:
        # What was true of the one target, such as a backstab, is not true of another.
        fight.held += (replace(attack, targets=(), situation=ORDINARY),)
    else:
        reason = f"{attacker.name}'s slow attack lapses: its target has gone."
        play.emit(Lapsed(reason, attacker.player is None))

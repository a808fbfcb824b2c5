"""Slow weapons: an attack with one is ordered in its step, and held until the round closes."""

from bot.engine.actions.play import Play
from bot.engine.commands import Attack, Order
from bot.engine.events import OrderHeld
from bot.engine.state import Combatant, Fight
from bot.notation.stats import Routine


def hold(play: Play, attack: Attack, routine: Routine) -> None:
    """Keep an attack until the round closes. It is one combatant's, and is marked as slow."""
    fight = play.fight
    attacker, targets = fight.combatants[attack.who[0]], fight.these(attack.targets)
    fight.held += (attack,)
    verb = "melee" if attack.kind == "melee" else "shoot"
    words = " ".join([verb, *(each.name for each in targets)])
    why = f"until the round closes, as the {routine[0].name} is slow"
    play.emit(OrderHeld((attacker.name,), words, attacker.player is None, why))


def is_waiting(fight: Fight, attacker: Combatant) -> bool:
    return any(is_slow(order) and attacker.id in order.who for order in fight.held)


def is_slow(order: Order) -> bool:
    return isinstance(order, Attack) and order.is_slow

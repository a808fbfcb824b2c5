"""Slow weapons: an attack with one is ordered in its step, and held until the round closes."""

from bot.engine.actions.play import Play
from bot.engine.commands import Attack
from bot.engine.events import OrderHeld
from bot.engine.state import Combatant, Fight
from bot.notation.stats import Routine


def hold(play: Play, attack: Attack, routine: Routine) -> None:
    """`attack` is one combatant's, and is marked as slow."""
    fight = play.fight
    attacker, targets = fight.combatants[attack.who[0]], fight.these(attack.targets)
    fight.held += (attack,)
    words = " ".join(["melee" if attack.kind == "melee" else "shoot", *(e.name for e in targets)])
    why = f"until the round closes, as the {routine[0].name} is slow"
    play.emit(OrderHeld((attacker.name,), words, attacker.player is None, why))


def is_waiting(fight: Fight, attacker: Combatant) -> bool:
    return any(is_slow(order) and attacker.id in order.who for order in fight.held)


def is_slow(order: object) -> bool:
    return isinstance(order, Attack) and order.is_slow

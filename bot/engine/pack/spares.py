"""Taking a spare shield out of the pack, in place of one that has splintered."""

from collections.abc import Iterable

from bot.engine.combat.splinter import with_shield
from bot.engine.events import ShieldTakenUp
from bot.engine.play import Play
from bot.engine.state import Combatant
from bot.notation import pack


def take_up_shields(play: Play, bearers: Iterable[Combatant]) -> None:
    """Has each who has lost a shield take up the best in their pack, unless they are fighting."""
    for bearer in bearers:
        if not bearer.has_lost_shield or bearer.lifeless or play.fight.fights_of(bearer):
            continue
        if spares := [stack for stack in bearer.pack if stack.item.is_shield]:
            best = max(spares, key=lambda stack: stack.item.plus)
            bearer.pack = pack.with_fewer(bearer.pack, best)
            bearer.stats, bearer.has_lost_shield = with_shield(bearer.stats, best.item.plus), False
            play.emit(ShieldTakenUp(bearer.name, best.name, bearer.player is None))

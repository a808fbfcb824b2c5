"""Who a step is still waiting for."""

from bot.engine import slots
from bot.engine.state import Combatant, Fight


def casters_to_declare(fight: Fight) -> list[Combatant]:
    """Those with a spell left, in initiative order."""
    everyone = (each for place in fight.order for each in fight.members(place.side))
    return [each for each in everyone if each.able and slots.has_spells(each)]


def awaited(fight: Fight) -> list[Combatant]:
    """Those who have yet to act or pass in this step, and have something left to do.

    In 2d6, whoever has struck back in another's step may still take on a new foe in their own.
    """
    if fight.declaring:
        return [each for each in casters_to_declare(fight) if not (each.casting or each.passed)]
    if fight.acting is None:
        return []
    foes = {each.id for each in fight.foes_of(fight.acting)}
    return [
        each
        for each in fight.members(fight.acting)
        if each.able and each.has_action and not (each.passed or _has_fought_all(each, foes))
    ]


def _has_fought_all(fighter: Combatant, foes: set[int]) -> bool:
    """Is it in a melee, with no pair left to roll or to start in this round?"""
    return bool(fighter.foes) and foes.union(fighter.foes).issubset(fighter.fought)

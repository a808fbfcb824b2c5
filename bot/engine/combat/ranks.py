"""The front and the rear: who is out of reach, and who hangs back.

The condition `rear` is the only record of it. A stat line's word is read into that, and printed
from it.
"""

from bot.engine.conditions import REAR
from bot.engine.state import Combatant, Fight


def set_rank(combatant: Combatant, rear: bool) -> None:
    """Puts a combatant in the rear or the front. One who is there already keeps any time limit."""
    if rear == combatant.is_in_rear:
        return
    others = tuple(each for each in combatant.conditions if each.name != REAR.name)
    combatant.conditions = (*others, REAR) if rear else others


def within_reach(fight: Fight, foes: list[Combatant]) -> list[Combatant]:
    """Returns those of `foes` who are not behind someone able of their own or an allied side."""
    rear_sides = {each.side for each in foes if each.is_in_rear}
    if not rear_sides:
        return foes
    fronts = {each.side for each in foes if each.able and not each.is_in_rear}
    screened = {side for side in rear_sides for front in fronts if not fight.are_foes(side, front)}
    return [each for each in foes if not (each.is_in_rear and each.side in screened)]


def hangs_back(fight: Fight, combatant: Combatant) -> bool:
    """Is the combatant a hireling in the rear, whom no step waits for?

    A side with nobody else left is waited for, or automatic pace could run on for ever.
    """
    if not _is_rear_hireling(combatant):
        return False
    return any(each.able and not _is_rear_hireling(each) for each in fight.members(combatant.side))


def _is_rear_hireling(combatant: Combatant) -> bool:
    return combatant.stats.hireling and combatant.is_in_rear

"""Morale, checked as a side's step opens after its first death and after half of it is out."""

from bot.engine.actions.play import Play
from bot.engine.conditions import BROKEN
from bot.engine.events import MoraleChecked
from bot.engine.state import Combatant


def check_morale(play: Play, side: str) -> None:
    fight = play.fight
    members = fight.members(side)
    fates = [each.out for each in members] + [fate for own, fate in fight.cleared if own == side]
    causes = {"first death": "slain" in fates, "half out": fates.count("") * 2 <= len(fates)}
    due = [(side, cause) for cause, met in causes.items() if met]
    due = [check for check in due if check not in fight.morale_checks]
    if not due:
        return
    fight.morale_checks += tuple(due)
    kinds: dict[tuple[str, int], list[Combatant]] = {}
    for each in members:
        is_monster = each.stats.hit_dice or each.player is None
        if is_monster and each.stats.morale and not each.out and not each.broken:
            kinds.setdefault((each.kind, each.stats.morale), []).append(each)
    for (kind, morale), group in kinds.items():
        dice = play.dice.pool(2)
        broke = sum(dice) > morale
        play.emit(MoraleChecked(kind, dice, morale, broke, group[0].player is None))
        for each in group if broke else ():
            each.conditions += (BROKEN,)

"""Morale, checked as a side's step opens after its first death and after half of it is out."""

from bot.engine import figures
from bot.engine.commands import CheckMorale
from bot.engine.conditions import BROKEN
from bot.engine.events import MoraleChecked
from bot.engine.modifiers import modifiers_to
from bot.engine.play import Play
from bot.engine.rolls import total_of
from bot.engine.state import SLAIN, SUBDUED, Combatant
from bot.errors import AgainstTheRules

_MOST_MODIFIER = 10


def check_morale(play: Play, side: str) -> None:
    """Checks a side's morale, once for its first death and once for half of it being out.

    The helpless count as out, and the subdued as a death too. Both causes at once make two checks.
    """
    fight = play.fight
    if (side, "first death") in fight.morale_checks and (side, "half out") in fight.morale_checks:
        return
    members = fight.members(side)
    fates = [each.casualty or each.helpless for each in members]
    fates += [fate for own, fate in fight.cleared if own == side]
    has_lost_one = SLAIN in fates or SUBDUED in fates
    causes = {"first death": has_lost_one, "half out": fates.count("") * 2 <= len(fates)}
    for cause, is_met in causes.items():
        if is_met and (side, cause) not in fight.morale_checks:
            fight.morale_checks += ((side, cause),)
            led = (
                member
                for member in members
                if member.stats.hit_dice or member.stats.hireling or member.player is None
            )
            _check(play, list(led), 0)


def on_demand(play: Play, command: CheckMorale) -> None:
    if abs(command.modifier) > _MOST_MODIFIER:
        raise AgainstTheRules(f"The modifier goes from −{_MOST_MODIFIER} to +{_MOST_MODIFIER}.")
    if not _check(play, play.fight.by_ids(command.who), command.modifier):
        raise AgainstTheRules(
            "Nobody there can check. It takes ML on the stat line, and the broken and the "
            "helpless never do."
        )


def _check(play: Play, combatants: list[Combatant], modifier: int) -> bool:
    """Rolls morale once for each kind among the combatants. Returns whether any kind rolled."""
    kinds: dict[tuple[str, int, int], list[Combatant]] = {}
    for combatant in combatants:
        if combatant.stats.morale and combatant.able and not combatant.broken:
            bonus = modifier + total_of(modifiers_to(combatant, "morale"))
            kinds.setdefault((combatant.kind, combatant.stats.morale, bonus), []).append(combatant)
    for (kind, morale, bonus), group in kinds.items():
        dice = () if figures.is_foregone(morale) else play.dice.pool(2)
        broke = figures.breaks(morale, sum(dice) - bonus)
        play.emit(MoraleChecked(kind, dice, morale, broke, group[0].player is None, bonus))
        if broke and not play.fight.is_camp:  # Between fights there is nothing to flee from.
            for member in group:
                member.conditions += (BROKEN,)
    return bool(kinds)

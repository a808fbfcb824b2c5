"""Judging what a player may not do without the GM's word, by its effect and not its wording."""

from typing import NamedTuple

from bot.engine import commands, figures
from bot.engine.commands import AnyCommand, Ids
from bot.engine.conditions import DECIDING
from bot.engine.state import Combatant, Fight
from bot.engine.step import step
from bot.notation.text import listed
from bot.notation.tidy import class_text
from bot.service.access import Access
from bot.service.requests.rehearsal import HIGHEST, LOWEST


class Privilege(NamedTuple):
    """What a player's command would do that needs the GM's word."""

    reason: str  # It follows "That", and says enough to tell when it has gone stale.
    members: Ids = ()  # Whom it is about.
    is_admission: bool = False


def try_out(access: Access, command: AnyCommand) -> Fight:
    """Returns the fight as the command could leave it, throwing no real dice.

    A command that would be refused is refused here, so that the GM is never asked about it.
    """
    dice = LOWEST if isinstance(command, commands.Save) else HIGHEST
    return step(access.fight, command, access.rules, dice)[0]


def privilege_by_effect(access: Access, command: AnyCommand) -> Privilege | None:
    """Tries the command out, and returns the first thing it does that needs the GM's word."""
    after = try_out(access, command)
    for old in access.fight.combatants.values():
        if reason := _of_change(access, command, old, after.combatants.get(old.id)):
            member = old.member if access.lender else old.id
            return Privilege(reason, (member,) if member else ())
    return None


def trespass_on(access: Access, command: AnyCommand, victims: Ids, deed: str) -> Privilege | None:
    """Judges a harmful command between fights, which needs the GM's word if it reaches another's.

    `deed` follows "That". In a fight, what a player does takes its turn before the GM's eyes.
    """
    others = [each for each in access.fight.by_ids(victims) if not access.may_act_for(each)]
    if not (others and access.fight.is_camp):
        return None
    try_out(access, command)
    names = listed(each.name for each in others)
    return Privilege(f"{deed} {names}", tuple(each.id for each in others))


def _of_change(access: Access, command: AnyCommand, old: Combatant, new: Combatant | None) -> str:
    if new is None:
        is_in_danger = access.fight.fights_of(old) or old.foes or _deciding(old) or old.is_slain
        return f"takes {old.name} out of harm's way" if is_in_danger else ""
    if old.is_slain and not new.is_slain:
        return f"raises {old.name} from the dead"
    if isinstance(command, commands.Edit | commands.LevelUp) and _standing(old) != _standing(new):
        return f"changes {old.name} from {_standing(old)} to {_standing(new)}"
    if new.max_hp > old.max_hp:
        return f"raises {old.name}'s maximum hit points from {old.max_hp} to {new.max_hp}"
    if isinstance(command, commands.ChangeHp):
        return ""
    if gained := _deciding(new) - _deciding(old):
        return f"makes {old.name} {', '.join(sorted(gained))}"
    if lost := _deciding(old) - _deciding(new):
        names = sorted(condition.split()[0] for condition in lost)
        return f"makes {old.name} no longer {', '.join(names)}"
    if (
        isinstance(command, commands.AddCondition)
        and command.effect.has_modifiers
        and old.id in command.who
    ):
        return f"gives {old.name} a home-made effect"
    return ""


def _standing(combatant: Combatant) -> str:
    """Returns its class, level and XP in words. XP that an edit gives is still on the stat line."""
    stats = combatant.stats
    xp = stats.xp if stats.xp is not None else combatant.xp
    bonus = f" {stats.xp_bonus:+d}%" if stats.xp_bonus else ""
    return f"{class_text(stats)} with {figures.xp_at(stats) if xp is None else xp:,} XP{bonus}"


def _deciding(combatant: Combatant) -> set[str]:
    """Returns each condition that decides whether it can act or be attacked, with its duration."""
    found = set()
    for condition in combatant.conditions:
        if condition.name in DECIDING and condition.rounds_left is not None:
            found.add(f"{condition.name} (rounds:{condition.rounds_left})")
        elif condition.name in DECIDING:
            found.add(f"{condition.name} (lasting)" if condition.lasting else condition.name)
    return found

"""Who may sit at a party's table. Anyone may until it begins to play, and then the GM says."""

from bot import limits
from bot.engine.commands import AnyCommand, Award, Leave
from bot.engine.state import Absentee, Fight


def has_played(camp: Fight, user_id: int) -> bool:
    """Has the user a character in the party, or had one that the GM did not take out?"""
    is_present = any(member.player == user_id for member in camp.combatants.values())
    return is_present or is_absent(camp, user_id)


def is_absent(camp: Fight, user_id: int | None) -> bool:
    return any(absentee.player == user_id for absentee in camp.absent)


def must_be_admitted(camp: Fight, user_id: int) -> bool:
    return camp.is_closed and not camp.is_run_by(user_id) and not has_played(camp, user_id)


def keep_the_door(before: Fight, camp: Fight, command: AnyCommand, has_initiative: bool) -> None:
    """Notes on a camp what a command has changed about who may sit at its table."""
    if camp.combatants and (has_initiative or camp.expedition or isinstance(command, Award)):
        camp.is_closed = True
    if camp.is_closed and not before.is_closed:
        camp.absent = ()  # Only those who are at the table as it closes are admitted.
        return
    absent = list(camp.absent)
    if not (isinstance(command, Leave) and command.is_expulsion):
        last_names = {member.player: member.name for member in before.combatants.values()}
        absent += [Absentee(name, player) for player, name in last_names.items()]
    present = {member.player for member in camp.combatants.values()}
    absent = [each for each in absent if each.player and each.player not in present]
    camp.absent = tuple(absent[-limits.MEMBERS.most :])

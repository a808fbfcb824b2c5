"""Who may sit at a party's table. Anyone may until it begins to play, and then the GM says."""

from bot import limits
from bot.engine.commands import AnyCommand, Award, Leave
from bot.engine.state import Fight


def has_played(camp: Fight, user_id: int) -> bool:
    """Has the user a character in the party, or had one that the GM did not take out?"""
    return user_id in camp.absent or any(e.player == user_id for e in camp.combatants.values())


def must_be_admitted(camp: Fight, user_id: int) -> bool:
    return camp.is_closed and user_id != camp.gm and not has_played(camp, user_id)


def keep_the_door(before: Fight, camp: Fight, command: AnyCommand, has_initiative: bool) -> None:
    """Notes on a camp what a command has changed about who may sit at its table."""
    if camp.combatants and (has_initiative or camp.expedition or isinstance(command, Award)):
        camp.is_closed = True
    present = camp.users()
    is_expulsion = isinstance(command, Leave) and command.is_expulsion
    gone = () if is_expulsion else sorted(before.users() - present)
    absent = (*(user for user in camp.absent if user and user not in present), *gone)
    camp.absent = absent[-limits.MEMBERS.most :]

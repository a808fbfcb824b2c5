"""Who shares the running of a party with its GM."""

from bot import limits
from bot.engine.commands import GiveRole
from bot.engine.events import RoleGiven
from bot.engine.party import petitions
from bot.engine.play import Play
from bot.errors import AgainstTheRules


def give_role(play: Play, command: GiveRole) -> None:
    camp, user = play.fight, command.user
    if camp.belongs_to(user):
        raise AgainstTheRules(
            "That is the GM, who stays so until the party is handed over. Name someone else."
        )
    if command.role == "co-gm":
        if camp.is_run_by(user):
            raise AgainstTheRules("They are a co-GM already. role:player ends that.")
        limits.CO_GMS.check(len(camp.co_gms) + 1, "Make room with role:player.")
        camp.co_gms += (user,)
    elif camp.is_run_by(user):
        camp.co_gms = tuple(each for each in camp.co_gms if each != user)
    else:
        raise AgainstTheRules("They are no co-GM of this party. /party show names those who are.")
    for petition in camp.petitions:
        if petition.origin.is_offer and petition.origin.asker == user:
            petitions.drop(camp, petition)
    play.emit(RoleGiven(user, command.role))

"""Players' commands that wait for the GM's word. The party keeps them, so they outlast a fight."""

from bot.engine.commands import Ask, Decline, Petition
from bot.engine.events import Asked, Declined
from bot.engine.play import Play
from bot.engine.state import Fight

_KEPT = 20


def ask(play: Play, command: Ask) -> None:
    camp = play.fight
    petition = Petition(
        camp.new_id(), command.command, command.options, command.reason, command.origin
    )
    camp.petitions = (*camp.petitions, petition)[-_KEPT:]
    play.emit(Asked(petition.id, _as_typed(petition), petition.reason))


def decline(play: Play, command: Decline) -> None:
    play.emit(Declined(_as_typed(command.petition)))
    drop(play.fight, command.petition)


def drop(camp: Fight, petition: Petition) -> None:
    camp.petitions = tuple(each for each in camp.petitions if each != petition)


def _as_typed(petition: Petition) -> str:
    given = (f"{key}:{value}" for key, value in petition.options.items() if value is not False)
    return " ".join([f"/{petition.command}", *given])

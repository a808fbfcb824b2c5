"""Players' commands that wait for the GM's word. The party keeps them, so they outlast a fight."""

from msgspec.structs import replace

from bot import limits
from bot.engine.commands import Ask, Decline, Petition
from bot.engine.events import Asked, AskedToSit, Declined, Offered
from bot.engine.play import Play
from bot.engine.state import Fight

_CLICKED = ("is_whole", "untargeted")  # These come from a control, and are no command's options.


def ask(play: Play, command: Ask) -> None:
    """Keeps a request for the GM. A member's pushes out only their own, and a newcomer has one."""
    camp, origin = play.fight, command.origin
    petition = Petition(camp.new_id(), command.command, command.options, command.reason, origin)
    kept = list(camp.petitions)
    if origin.is_offer:
        kept, rivals = list(without_offers(camp).petitions), []
        play.emit(Offered(petition.id, origin.asker, str(command.options.get("role", ""))))
    elif origin.is_newcomer:
        kept = [each for each in kept if each.origin.asker != origin.asker]
        rivals = [each for each in kept if each.origin.is_newcomer]
        sheet = (str(command.options.get(key, "")) for key in ("name", "side", "stats", "notes"))
        play.emit(AskedToSit(petition.id, origin.asker, *sheet))
    else:
        rivals = [each for each in kept if each.origin.asker == origin.asker]
        play.emit(Asked(petition.id, _as_typed(petition), petition.reason))
    if len(rivals) >= limits.PETITIONS.most:
        kept.remove(rivals[0])
    camp.petitions = (*kept, petition)


def decline(play: Play, command: Decline) -> None:
    petition = command.petition
    is_newcomer = petition.origin.is_newcomer
    play.emit(
        Declined(f"a seat for {petition.options['name']}" if is_newcomer else _as_typed(petition))
    )
    drop(play.fight, petition)


def drop(camp: Fight, petition: Petition) -> None:
    camp.petitions = tuple(each for each in camp.petitions if each != petition)


def without_offers(camp: Fight) -> Fight:
    """Returns the camp with no hand-over or appointment waiting."""
    kept = tuple(each for each in camp.petitions if not each.origin.is_offer)
    return replace(camp, petitions=kept)


def _as_typed(petition: Petition) -> str:
    options = ((key, value) for key, value in petition.options.items() if key not in _CLICKED)
    given = (f"{key}:{value}" for key, value in options if value is not False)
    return " ".join([f"/{petition.command}", *given])

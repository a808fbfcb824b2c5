"""The results of blind rolls, read back from the history for the GM."""

from typing import NamedTuple

from bot.engine.events import AnyEvent, Undone, is_blind
from bot.errors import NotAllowed, UnknownName
from bot.service.caller import Caller
from bot.service.lanes import in_lane
from bot.service.write.channels import Channels
from bot.storage.history import History, Page

_GONE = "That roll is no longer stored."


class Results(NamedTuple):
    events: list[AnyEvent]
    is_undone: bool


async def read_results(
    channels: Channels, caller: Caller, party: int, fight: int, version: int
) -> Results:
    """Returns the results of one command's blind rolls, and whether it has been undone.

    `version` is the fight's, or the party's if `fight` is 0. Only the party's present GM may look.
    """
    camp = await channels.parties.head(caller.family_id, party)
    if camp is None:
        raise UnknownName(_GONE)
    if camp.fight.gm != caller.user_id:
        raise NotAllowed("Only the GM can see the result of a blind roll.")
    history: History = channels.history if fight else channels.parties.history
    where = (caller.channel_id, fight) if fight else (caller.family_id, party)
    head = await history.last_of(*where)
    found: list[AnyEvent] = []
    is_undone = False
    async for page in history.pages_back(*where, head.version if head else 0, version - 1):
        seen = await in_lane("logs", _results_in, page, version)
        found += seen.events
        is_undone |= seen.is_undone
    if not found:
        raise UnknownName(_GONE)
    return Results(found, is_undone)


def _results_in(page: Page, version: int) -> Results:
    found: list[AnyEvent] = []
    is_undone = False
    for place, happened in page.decoded():
        if place == version:
            found += filter(is_blind, happened)
        is_undone |= any(
            isinstance(event, Undone) and event.version == version for event in happened
        )
    return Results(found, is_undone)

"""Storing a fight and its party together, so that neither is ever ahead of the other."""

from collections.abc import Sequence

from bot.engine.events import AnyEvent
from bot.engine.state import Fight
from bot.service.scene import Scene
from bot.service.write.channels import Channel, Channels
from bot.storage.database import Write
from bot.storage.history import Change


async def commit_fight(
    channels: Channels,
    channel: Channel,
    scene: Scene,
    change: Change,
    camp: Fight,
    events: list[AnyEvent],
    also: Sequence[Write] = (),
    is_undo: bool = False,
) -> None:
    """What a fight does to its camp is undone with the fight, so the camp's own undo passes it by.

    That undo goes back no further than the end of a fight.
    """
    caller, head, fight = scene.caller, scene.party, change.fight
    party, writes = head, []
    if camp != head.fight or fight.ended or not head.version:
        party = head._replace(version=head.version + 1, at=caller.at, fight=camp)
        if fight.ended:
            party = party._replace(basis=party.version, previous=None)
        marks = events[-1:] if fight.ended else []  # So that the party's log shows each fight.
        writes = channels.parties.appending(caller, head, party, marks)
    fight.party_version = party.version
    if not is_undo:
        fight.wrote = party.version if writes else 0
    await channels.append(channel, caller, change, events, [*writes, *also])
    channels.parties.remember(caller.family_id, party)


async def commit_camp(
    channels: Channels,
    scene: Scene,
    camp: Fight,
    events: list[AnyEvent],
    like: Change,
    also: Sequence[Write] = (),
) -> None:
    """The new version takes its label, and its place in undo's chain, from `like`."""
    caller, head = scene.caller, scene.party
    change = like._replace(version=head.version + 1, at=caller.at, fight=camp)
    writes = channels.parties.appending(caller, head, change, events, caller.interaction_id)
    await channels.commit(caller, *writes, *also)
    channels.parties.remember(caller.family_id, change)

"""Storing a fight and its party together, so that neither is ever ahead of the other."""

from collections.abc import Sequence

from msgspec.structs import replace

from bot.engine.events import AnyEvent
from bot.engine.state import Cause, Fight
from bot.service.scene import Scene
from bot.service.write.channels import Channel, Channels
from bot.storage.database import Write
from bot.storage.history import Revision


def camp_after(scene: Scene, change: Revision, camp: Fight, cause: Cause) -> Revision:
    """Returns the party as a command in a fight leaves it, with a new version only if needed.

    What a fight does to its camp is undone with the fight, so the camp's own undo passes it by.
    That undo goes back no further than the end of a fight.
    """
    stored = scene.party
    if camp == stored.fight and stored.version and not change.fight.ended:
        return stored
    party = stored.aside(replace(camp, cause=cause), change.at)
    return party._replace(basis=party.version, previous=None) if change.fight.ended else party


async def commit_fight(
    channels: Channels,
    channel: Channel,
    scene: Scene,
    change: Revision,
    party: Revision,
    events: list[AnyEvent],
    also: Sequence[Write] = (),
) -> None:
    caller, fight = scene.caller, change.fight
    is_changed = party.version != scene.party.version
    fight.party_version = party.version
    # An undo or an aside keeps the `party_change` of the command before.
    if change.basis == change.version:
        fight.party_change = party.version if is_changed else 0
    if is_changed:
        # The party keeps the closing event too, so that its log shows each fight.
        marks = events[-1:] if fight.ended else []
        also = [*channels.parties.appending(caller, scene.party, party, marks), *also]
    await channels.append(channel, caller, change, events, also)
    channels.parties.remember(caller.family_id, party)


async def commit_camp(
    channels: Channels,
    scene: Scene,
    change: Revision,
    events: list[AnyEvent],
    also: Sequence[Write] = (),
) -> None:
    caller = scene.caller
    writes = channels.parties.appending(caller, scene.party, change, events, caller.interaction_id)
    await channels.commit(caller, *writes, *also)
    channels.parties.remember(caller.family_id, change)


def other_fights(scene: Scene, camp: Fight) -> list[int]:
    """Returns the other channels whose running fights have a member that has changed."""
    old, new = scene.party.fight.combatants, camp.combatants
    return [
        channel_id
        for channel_id, seated in camp.seats.items()
        if channel_id != scene.caller.channel_id
        if any(old.get(each) != new.get(each) for each in seated)
    ]

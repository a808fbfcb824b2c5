"""Undo walks one history: what the party has done since its last fight, and then that fight."""

from typing import NamedTuple

from bot.engine import events, party
from bot.engine.state import Fight
from bot.engine.step import restore
from bot.errors import AgainstTheRules, NotAllowed
from bot.rules import rules_for
from bot.service.access import Expired, NoFight
from bot.service.caller import Caller
from bot.service.requests.request import Scope
from bot.service.scene import Scene
from bot.service.write.channels import Channel, Channels
from bot.service.write.commit import commit_camp, commit_fight
from bot.service.write.parties import number_of
from bot.service.write.report import UNSEEN, Report
from bot.storage.history import Change


class Undo(NamedTuple):
    expected: tuple[int, int] | None = None  # The number and basis that a confirmation named.


async def last_change(channels: Channels, channel: Channel, caller: Caller) -> Change:
    """What an undo would take back: a change to the fight, or to a camp."""
    head = channel.head
    if not channel.running:
        meant = await channels.parties.meant_by(caller, head.fight if head else None)
        head = meant if meant and (meant.previous or not head) else head
    if head is None:
        raise NoFight
    if head.fight.gm != caller.user_id:
        raise NotAllowed("Only the GM can undo. Ask them.")
    if head.previous is None:
        advice = "" if head.fight.is_camp else " /encounter end closes the fight."
        raise AgainstTheRules(f"There is nothing left to undo.{advice}")
    if head.fight.ended and await _is_awarded(channels, caller, head.fight):
        raise AgainstTheRules(
            "That fight can't be reopened: its XP is awarded or expired, and undo no longer "
            "reaches that. Start a new one with /encounter start."
        )
    return head


async def _is_awarded(channels: Channels, caller: Caller, fight: Fight) -> bool:
    """Ending such a fight again would offer its XP twice."""
    if not (
        fight.party and fight.wrote and (now := await channels.parties.of_fight(caller, fight))
    ):
        return False
    then = await channels.parties.version(caller.family_id, fight.party, fight.wrote)
    return any(
        each.id == fight.wrote and each not in now.fight.spoils for each in then.fight.spoils
    )


async def undo(channels: Channels, channel: Channel, caller: Caller, request: Undo) -> Report:
    head, options = (
        await last_change(channels, channel, caller),
        await channels.options(channel, caller),
    )
    if request.expected not in (None, (head.number, head.basis)):
        raise Expired
    assert head.previous
    if head.fight.is_camp:
        scene, undone = (
            Scene(caller, options, head, head.fight),
            events.Undone(head.label, head.basis),
        )
        camp = await _reverted(channels, caller, head, head.basis)
        like = await channels.parties.version(caller.family_id, number_of(head), head.previous)
        await commit_camp(channels, scene, camp, [undone], like)
        return Report("Undo", [undone], scene.access(Scope.PARTY).rules)

    earlier = await channels.history.version(caller.channel_id, head.number, head.previous)
    assert earlier
    fight = restore(earlier.fight, head.fight)
    undone = events.Undone(head.label, head.basis, round=fight.round, hidden=head.label == UNSEEN)
    change = earlier._replace(version=head.version + 1, at=caller.at, fight=fight)
    if head.fight.party and (stored := await channels.parties.of_fight(caller, head.fight)):
        camp = await _reverted(channels, caller, stored, head.fight.wrote)
        change = change._replace(fight=party.refreshed(fight, camp))
        scene = Scene(caller, options, stored, camp)
        await commit_fight(channels, channel, scene, change, camp, [undone], is_undo=True)
    else:
        await channels.append(channel, caller, change, [undone])
    public, private = ([], [undone]) if undone.hidden else ([undone], [])
    return Report(
        "Undo", [*public], rules_for(options, fight.system), [*private], fight=head.number
    )


async def _reverted(channels: Channels, caller: Caller, head: Change, version: int) -> Fight:
    """The camp without the change that made one of its versions."""
    if not version:
        return head.fight
    where = caller.family_id, number_of(head)
    after = (await channels.parties.version(*where, version)).fight
    if version == 1:
        return party.reverted(head.fight, after, party.new_camp(after.gm, after.system))
    return party.reverted(
        head.fight, after, (await channels.parties.version(*where, version - 1)).fight
    )

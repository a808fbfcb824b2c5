"""Undo walks one history: what the party has done since its last fight, and then that fight.

Each row names the command that an undo would take back, its `basis`, and the one before that,
`previous`. An undo appends a row with the earlier pair, so the next goes further back. An aside
keeps the pair that it found, so undo passes over it.
"""

from collections.abc import Iterator
from typing import NamedTuple

from msgspec.structs import replace

from bot.engine import events
from bot.engine.party import lending, petitions
from bot.engine.party.camp import next_level
from bot.engine.party.undo import Entangled, Fact, changes, restored, taken_back
from bot.engine.rounds.pace import awaited_characters
from bot.engine.ruleset import RuleSet
from bot.engine.state import Cause, Fight
from bot.errors import AgainstTheRules, NotAllowed
from bot.rules import rules_for
from bot.service.access import Expired, NoFight
from bot.service.caller import Caller
from bot.service.requests.request import Answer, Question, Scope
from bot.service.requests.roles import STEPPING_DOWN
from bot.service.scene import Scene
from bot.service.views.combat import ShieldOffer, shield_offers
from bot.service.views.stunts import new_stunts
from bot.service.write.channels import Channel, Channels
from bot.service.write.commit import camp_after, commit_camp, commit_fight, other_fights
from bot.service.write.parties import Parties
from bot.service.write.report import UNSEEN, LevelDue, Report
from bot.service.write.waits import GM_AWAY_SECONDS, note_wait
from bot.storage.history import Revision


class Undo(NamedTuple):
    """A request to undo. A confirmation says which command it was shown."""

    number: int = 0  # Of the fight, or else of the party.
    basis: int = 0
    is_partys: bool = False

    @classmethod
    def of(cls, head: Revision) -> "Undo":
        return cls(head.number, head.basis, head.fight.is_camp)


class InTheWay(AgainstTheRules):
    """A later command has built on the one that was to be undone."""

    def __init__(self, words: str, channel_id: int | None = None) -> None:
        super().__init__(words)
        self.channel_id = channel_id


class _Later(NamedTuple):
    """A command that has changed the party since, and still stands."""

    cause: Cause
    facts: set[Fact]
    can_be_undone: bool


async def last_changes(channels: Channels, channel: Channel, caller: Caller) -> list[Revision]:
    """Returns what an undo could take back: the running fight's last command, or else each party's.

    Between fights the latest fight's party comes first. Once that has nothing more to take back,
    the fight itself takes its place. For an onlooker, a running fight is as good as none.
    """
    head, own = channel.head, []
    if not channel.running or await channels.is_onlooker(channel, caller):
        own = await channels.run_by(channel, caller)
    found = [party for party in own if party.previous]
    its_party = await channels.parties.of_fight(caller, head.fight) if head else None
    is_its_gm = head and (its_party or head).fight.is_run_by(caller.user_id)
    if its_party in found:
        return sorted(found, key=lambda party: party != its_party)
    if head and is_its_gm and head.previous:
        return [head, *found]
    if found:
        return found
    if not head:
        if not (party := await channels.party_in_play(channel, caller)):
            raise NoFight
        is_its_gm = party.fight.is_run_by(caller.user_id)
    if not (is_its_gm or any(party.fight.combatants for party in own)):
        raise NotAllowed("Only the GM can undo. Ask them.")
    advice = " /encounter end closes the fight." if channel.running and is_its_gm else ""
    raise AgainstTheRules(f"There is nothing left to undo.{advice}")


def _party_of(head: Revision) -> int | None:
    return head.number if head.fight.is_camp else head.fight.party


async def undo(channels: Channels, channel: Channel, caller: Caller, request: Undo) -> Report:
    found = await last_changes(channels, channel, caller)
    found = [each for each in found if request in (Undo(), Undo.of(each))]
    if not found:
        raise Expired
    if len(found) > 1:
        answers = [
            Answer(f"Party {_party_of(each)}: {each.label}", Undo.of(each)) for each in found
        ]
        raise Question("You run more than one party here. Which is to be taken back?", answers)
    if found[0].fight.is_camp:
        return await _undo_in_camp(channels, channel, caller, found[0])
    return await _undo_in_fight(channels, channel, caller, found[0])


async def _undo_in_camp(
    channels: Channels, channel: Channel, caller: Caller, head: Revision
) -> Report:
    assert head.previous
    scene = Scene(caller, head, head.fight)
    camp = await _without(channels.parties, scene, head.basis, head.label)
    camp.cause = Cause("Undo", caller.channel_id, undoes=head.basis)
    earlier = await channels.parties.version(caller.family_id, head.number, head.previous)
    undone = events.Undone(head.label, head.basis)
    await commit_camp(channels, scene, head.aside(camp, caller.at).back_to(earlier), [undone])
    rules = scene.access(Scope.PARTY).rules
    report = Report("Undo", [undone], rules, is_exploring=bool(camp.expedition))
    return _with_party(report, scene, camp)


async def _undo_in_fight(
    channels: Channels, channel: Channel, caller: Caller, head: Revision
) -> Report:
    assert head.previous
    options = await channels.options_of_fight(caller.family_id, caller.channel_id, head.fight)
    earlier = await channels.history.version(caller.channel_id, head.number, head.previous)
    assert earlier
    fight = restored(earlier.fight, head.fight)
    undone = events.Undone(head.label, head.basis, round=fight.round, hidden=head.label == UNSEEN)
    report = Report("Undo", [], rules_for(options, fight.system), fight=head.number)
    (report.private if undone.hidden else report.public).append(undone)
    stored, version = await channels.parties.of_fight(caller, head.fight), head.fight.party_change
    assert stored
    scene = Scene(caller, stored, stored.fight)
    camp = await _without(channels.parties, scene, version, head.label) if version else scene.camp
    change = head.aside(lending.sync_members(fight, camp), caller.at).back_to(earlier)
    camp = lending.with_seats(camp, change.fight, caller.channel_id)
    cause = Cause("Undo", caller.channel_id, head.number, undoes=version)
    # Even if the camp is as it was, later undos must learn that the command no longer stands.
    after = camp_after(scene, change, replace(camp, cause=cause) if version else camp, cause)
    if version > 1 and stored.basis == version:
        # This reopens the party's earlier changes to undo, which ending the fight had closed.
        after = after.back_to(
            await channels.parties.version(caller.family_id, stored.number, version - 1)
        )
    report.stunts = new_stunts(head.fight, change.fight)
    note_wait(change.fight, report.rules, caller.at, is_by_the_gm=True)
    report.changes_mentions = head.fight.mentions_gm
    if caller.at - earlier.at >= GM_AWAY_SECONDS:
        were_awaited = set() if head.fight.ended else _awaited_players(head.fight, report.rules)
        called_back = _awaited_players(change.fight, report.rules) - were_awaited
        report.calls_back = bool(called_back - {caller.user_id})
    await commit_fight(channels, channel, scene, change, after, [undone])
    report.shields = _reopened(head.fight, change.fight, report.rules)
    return _with_party(report, scene, camp)


def _awaited_players(fight: Fight, rules: RuleSet) -> set[int | None]:
    return {each.player for each in awaited_characters(fight, rules)} if fight.step else set()


def _with_party(report: Report, scene: Scene, camp: Fight) -> Report:
    """Adds the party to an undo's report, and offers again an award or a level that is due.

    Their first buttons look used.
    """
    old, options = scene.camp, report.rules.options
    report.party, report.other_fights = scene.party.number, other_fights(scene, camp)
    report.spoils = next((each for each in camp.spoils if each not in old.spoils), None)
    for member in camp.by_ids(old.combatants):
        level = next_level(member, options)
        if member.player and level and member.stats.level < old.combatants[member.id].stats.level:
            report.levels_due.append(LevelDue(member.name, member.id, level))
    return report


def _reopened(before: Fight, after: Fight, rules: RuleSet) -> list[ShieldOffer]:
    """Returns the hits that an undo lets a shield answer again. Their buttons are gone."""
    offered = [] if before.ended else shield_offers(before, rules, before.hits)
    kept = {each.hit for each in offered}
    return shield_offers(after, rules, (hit for hit in after.hits if hit.id not in kept))


async def _without(parties: Parties, scene: Scene, version: int, label: str) -> Fight:
    """Returns the camp without the command that made one of its versions."""
    family_id, number = scene.caller.family_id, scene.party.number
    after, later = await _walk_back(parties, scene, version)
    if version > 1:
        before = (await parties.version(family_id, number, version - 1)).fight
    else:
        before = lending.new_camp(after.gm, after.system)
    try:
        touched = {fact for each in later for fact in each.facts}
        camp = taken_back(scene.camp, before, after, touched)
    except Entangled as entangled:
        in_the_way = (each for each in later if each.facts & entangled.facts)
        raise _refusal(label, in_the_way) from None
    await _check_roles(parties, scene, camp, label)
    return camp if camp.gm == scene.camp.gm else petitions.without_offers(camp)


async def _check_roles(parties: Parties, scene: Scene, camp: Fight, label: str) -> None:
    """Refuses an undo that would change who runs the party in a way that no command could."""
    caller, present = scene.caller, scene.camp
    if (camp.gm, camp.co_gms) == (present.gm, present.co_gms):
        return
    if not present.belongs_to(caller.user_id):
        raise NotAllowed(f"A co-GM can't take back {label}, which changed who runs the party.")
    for user in set(camp.co_gms) - set(present.co_gms) if label == STEPPING_DOWN else ():
        if await parties.is_in_another(user, caller.family_id, scene.party.number):
            raise NotAllowed(
                "They stepped down, and have another party here. Ask them again with /encounter gm."
            )


async def _walk_back(parties: Parties, scene: Scene, version: int) -> tuple[Fight, list[_Later]]:
    """Returns the camp at a version, and the commands that stand after it, the latest first."""
    later: list[_Later] = []
    undone: set[int] = set()
    latest_fights: dict[int, int] = {}
    present, is_shut = scene.party, False
    while present.version > version:
        earlier = await parties.version(scene.caller.family_id, present.number, present.version - 1)
        cause = present.fight.cause  # An older format has none, and is judged by its values.
        if cause and cause.undoes:
            undone.add(cause.undoes)
        elif cause and present.version not in undone:
            if cause.fight:
                is_open = latest_fights.setdefault(cause.channel, cause.fight) == cause.fight
                is_open = is_open and not cause.is_opening
            else:
                is_open = not is_shut
            later.append(_Later(cause, changes(earlier.fight, present.fight), is_open))
            is_shut |= present.basis == present.version and not present.previous
        present = earlier
    return present.fight, later


def _refusal(label: str, in_the_way: Iterator[_Later]) -> InTheWay:
    opening = "That fight can't be reopened" if label == "End" else f"{label} can't be taken back"
    by_hand = "Put it right with another command."
    found = list(in_the_way)
    if not found:
        return InTheWay(f"{opening}: the party has changed since. {by_hand}")
    if final := next((each.cause for each in found if not each.can_be_undone), None):
        words = f"{opening}: {final.label} came after it, and is past undoing. {by_hand}"
        return InTheWay(words, final.channel)
    first = found[0].cause
    when = "in its fight" if first.fight else "between fights"
    return InTheWay(f"{opening} yet. First undo {first.label}, {when}.", first.channel)

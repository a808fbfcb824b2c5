"""From a request to the command that will be run: for which party, and on whose word."""

from collections.abc import Mapping
from dataclasses import dataclass

from bot.engine import commands
from bot.engine.commands import AnyCommand
from bot.engine.events import AnyEvent
from bot.engine.state import Fight
from bot.engine.step import step
from bot.errors import Refusal
from bot.notation.dice import Dice
from bot.notation.text import listed
from bot.service.access import Access, Expired, Stamp
from bot.service.caller import Caller
from bot.service.requests import ambush, trust
from bot.service.requests.request import Answer, PartyName, Question, Request
from bot.service.scene import FightScene, Scene
from bot.service.write.channels import Channel
from bot.service.write.report import Report, report_of
from bot.storage.database import Database, Write
from bot.storage.erasure import noting_name
from bot.storage.history import Revision

# These are given for their dice, and may well change nothing.
_ROLLS = (
    commands.Attack
    | commands.Save
    | commands.Check
    | commands.RollBlind
    | commands.React
    | commands.CheckMorale
)


@dataclass(slots=True)
class Plan:
    request: Request
    access: Access  # Its `fight` is what the command is run on.
    command: AnyCommand
    remarks: tuple[str, ...]
    also: tuple[Write, ...]
    arrivals: list[AnyEvent]  # These tell of the hidden who came out to carry out the command.

    def report(self, scene: Scene, result: Fight, happened: list[AnyEvent]) -> Report:
        number = scene.fight_number
        report = report_of(self.request, self.command, self.access, result, happened, number)
        report.remarks, report.party = self.remarks, scene.party.number
        report.is_exploring = bool(scene.camp.expedition)
        report.has_legend = not self.access.fight.has_blows
        return report

    def change(self, head: Revision, result: Fight, label: str, is_idle: bool) -> Revision:
        """Returns the version that follows `head` and holds the command's result.

        A command that `is_idle`, having changed nothing, takes up no undo. The exception is the
        table's own roll, whose result stands until it is taken back. Asking the GM takes up none,
        and nor does a no.
        """
        is_a_ruling = isinstance(self.command, _ROLLS) and self.access.has_a_part
        is_a_request = isinstance(self.command, commands.Ask | commands.Decline)
        if is_a_request or (is_idle and not is_a_ruling):
            return head.aside(result, self.access.caller.at)
        return head.then(result, self.access.caller.at, label)


def chosen_party(
    scenes: list[Scene], request: Request, supplied: Mapping[int, Request], channel: Channel
) -> Scene:
    """Returns the one of several parties that the request fits, or asks if that is not clear.

    `supplied` is the request as each party would have it, by the party's number.
    """
    if len(scenes) == 1:
        return scenes[0]
    fitting = [each for each in scenes if _fits(each, supplied[each.party.number])] or scenes[:1]
    head = one_of([each.party for each in fitting], request, channel, scenes[0].caller)
    return next(each for each in fitting if each.party is head)


def party_to_open(
    own: list[Revision], request: Request, channel: Channel, caller: Caller, at: Stamp | None
) -> Revision | None:
    """Returns the one of a GM's parties that a new fight is for, or None if they have none.

    One with two is asked.
    """
    if at and at.party:
        own = [head for head in own if head.number == at.party]
        if not own:
            raise Expired
    with_members = [head for head in own if head.fight.combatants]
    return one_of(with_members, request, channel, caller) if with_members else next(iter(own), None)


def one_of(
    parties: list[Revision], request: Request | None, channel: Channel, caller: Caller
) -> Revision:
    """Returns the only party, or in a thread the one that fought there. Otherwise it asks."""
    in_thread = channel.latest.party if caller.parent_id and channel.latest else None
    for party in parties:
        if len(parties) == 1 or party.number == in_thread:
            return party
    answers = [
        Answer(
            f"Party {party.number}: {_members(party.fight)}",
            request,
            Stamp(0, None, party.number, is_chosen=True),
        )
        for party in parties
    ]
    names = [PartyName(party.number, party.fight.gm) for party in parties]
    raise Question("You are in more than one party here. Which is that for?", answers, names)


def _members(camp: Fight) -> str:
    return listed(each.name for each in camp.combatants.values()) or "nobody yet"


def planned(scene: Scene, request: Request, dice: Dice, database: Database) -> Plan:
    arrivals: list[AnyEvent] = []
    if isinstance(scene, FightScene) and scene.fight.ambush:
        request, arrivals = _spring(scene, request, dice)
    request, access, (command, remarks, also, display_name) = trust.judge(scene, request)
    # A display name is noted so that /forget can tell it from a typed name, even after it changes.
    if display_name:
        caller = scene.caller
        replacement = f"Adventurer {caller.interaction_id % 8999 + 1000}"
        also += (noting_name(database, caller.user_id, display_name, replacement),)
    return Plan(request, access, command, remarks, also, arrivals)


def _fits(scene: Scene, request: Request) -> bool:
    try:
        request.resolve(scene.access(request.scope))
    except Refusal as refusal:
        return isinstance(refusal, Question)
    return True


def _spring(scene: FightScene, request: Request, dice: Dice) -> tuple[Request, list[AnyEvent]]:
    """Reveals the hidden whom a request tells to act, so that they are in the scene first.

    Returns the request as it then names them, and the events of their arrival.
    """
    access = scene.access(request.scope)
    if not (reveal := ambush.revealed_by(access, request)):
        return request, []
    scene.fight, arrivals = step(access.fight, reveal, access.rules, dice)
    actors = [each for key, each in scene.fight.combatants.items() if key > access.fight.last_id]
    return ambush.for_the_revealed(request, actors), arrivals

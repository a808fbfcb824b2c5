"""What a committed command has to tell, sorted by who may hear it."""

from dataclasses import dataclass, field
from typing import NamedTuple, assert_never

from bot.engine import commands, events
from bot.engine.commands import AnyCommand
from bot.engine.events import AnyEvent
from bot.engine.party.admission import is_absent
from bot.engine.ruleset import RuleSet
from bot.engine.state import Fight, Spoils
from bot.service.access import Access
from bot.service.requests.ambush import marked_events
from bot.service.requests.request import Aftermath, DoneBy, PartyName, Request, Secrecy
from bot.service.views.combat import ShieldOffer, shield_offers
from bot.service.views.magic import AimOffer, PowerOffer, aim_offers, power_offers
from bot.service.views.secrets import Audience
from bot.service.views.stunts import StuntView, new_stunts

UNSEEN = "a change to the hidden"
_SPOILS_OFFERED = 5
_ORDERS = events.OrderHeld | events.Withdrawn | events.Wielded


class LevelDue(NamedTuple):
    name: str
    member: int
    level: int


@dataclass(slots=True)
class Report:
    action: str
    public: list[AnyEvent]
    rules: RuleSet
    private: list[AnyEvent] = field(default_factory=list)  # For the caller alone.
    discreet: bool = False  # The reply is private, and what is public goes apart from it.
    label: str = ""  # What an undo would call the command.
    remarks: tuple[str, ...] = ()
    room_notes: tuple[str, ...] = ()  # For the GM alone. The first names the room.
    fight: int = 0  # 0 for a quick roll, or between fights.
    party: int = 0
    is_exploring: bool = False
    spoils: Spoils | None = None  # XP that waits to be awarded.
    old_spoils: tuple[Spoils, ...] = ()  # That of earlier fights, whose buttons have scrolled away.
    levels_due: list[LevelDue] = field(default_factory=list)
    shields: list[ShieldOffer] = field(default_factory=list)
    secret_shields: list[ShieldOffer] = field(default_factory=list)  # For the GM alone.
    aims: list[AimOffer] = field(default_factory=list)
    stunts: list[StuntView] = field(default_factory=list)  # Those that have come to wait.
    powers: list[PowerOffer] = field(default_factory=list)  # For the GM alone.
    step: int = 0
    version: int = 0
    has_legend: bool = True
    is_decided: bool = False  # Once the fight is decided, no card calls on anyone to act.
    is_routine: bool = False  # It is a joining or a pass, which needs no card of its own.
    is_quiet: bool = False  # Only the tracker tells the channel.
    pings_the_gm: bool = False  # The fight has come to wait for a GM who is away.
    changes_mentions: bool = False  # The tracker gains or loses its mention of the GM.
    asked_of: list[int] = field(default_factory=list)  # The GMs whom a request's card notifies.
    calls_back: bool = False  # An undo has the fight wait again for a player who may have left.
    asks_for_aim: bool = False  # Another user's spell has come to wait for its targets.
    asks_the_fallen: bool = False  # Another user's character has fallen, and could break a shield.
    which_party: PartyName | None = None  # For someone who is in several.
    other_fights: list[int] = field(default_factory=list)  # Channels whose trackers are now stale.
    camp_version: int = 0  # Where a command between fights is stored.

    @property
    def opens_step(self) -> bool:
        return any(isinstance(event, events.StepOpened) for event in self.public)

    @property
    def asks_the_gm(self) -> bool:
        return any(isinstance(event, events.Asked | events.AskedToSit) for event in self.public)

    @property
    def pings(self) -> bool:
        """Is the tracker to notify those whom it mentions?"""
        asks_a_player = self.asks_for_aim or self.asks_the_fallen
        return self.opens_step or asks_a_player or self.pings_the_gm or self.calls_back


def report_of(
    request: Request,
    command: AnyCommand,
    access: Access,
    after: Fight,
    happened: list[AnyEvent],
    number: int,
) -> Report:
    """Sorts what a command did by who may hear it. `access` holds the fight as it was."""
    channel = Audience.of(after, access.rules.options)
    public = channel.events(happened)
    secret = [each for each in happened if not channel.sees_all and getattr(each, "secret", False)]
    is_routine = _is_routine(access.camp, command, happened)
    is_quiet = bool(number) and is_routine
    tells_the_gm = after.is_run_by(access.caller.user_id) and not is_quiet
    is_discreet = tells_the_gm and _options_tell(request, happened, public, secret)
    aftermath = Aftermath(command, access.fight, after, happened, public, secret, is_discreet)

    action = "Hidden" if isinstance(command, commands.Unseen) else request.card_title(aftermath)
    report = Report(action, public, access.rules, discreet=is_discreet, fight=number)
    report.step, report.is_routine, report.is_quiet = after.step, is_routine, is_quiet
    report.is_decided = report.opens_step and after.is_decided()
    report.asks_for_aim = bool(number) and _asks_for_aim(after, happened, access.caller.user_id)
    were_fallen = {each.id for each in access.fight.fallen_to_answer()}
    report.asks_the_fallen = any(
        fallen.id not in were_fallen and fallen.player != access.caller.user_id
        for fallen in after.fallen_to_answer()
    )
    _add_offers(report, aftermath, channel, tells_the_gm)
    if tells_the_gm:
        report.private = marked_events(request.for_the_gm(aftermath), access.fight, after)
        # The GM needs them as the fight opens, and again for whatever is found after it.
        if isinstance(command, commands.Start | commands.End) and after.room_notes[1:]:
            report.room_notes = after.room_notes
        if isinstance(command, commands.AllAttack) or report.opens_step:
            report.powers = [each for each in power_offers(after, access.rules) if each.is_due]
    is_unseen = report.private and not public and all(each.hidden for each in report.private)
    report.label = UNSEEN if is_unseen else request.undo_label(aftermath)
    return report


def _asks_for_aim(fight: Fight, happened: list[AnyEvent], user_id: int) -> bool:
    """Has the turn come of a spell that a player other than this user must aim?"""
    casters = (
        fight.namesake(event.caster)
        for event in happened
        if isinstance(event, events.SpellWaits) and not event.doubted
    )
    return any(each and each.player not in (None, user_id) for each in casters)


def _is_routine(camp: Fight, command: AnyCommand, happened: list[AnyEvent]) -> bool:
    """Is the command a joining or a pass, which the tracker shows well enough?

    A player who comes back after leaving needs no admitting, so the table is told of that.
    """
    if isinstance(command, commands.Add):
        return all(each.player and not is_absent(camp, each.player) for each in command.recruits)
    return isinstance(command, commands.Pass) and len(happened) == 1


def _options_tell(
    request: Request, happened: list[AnyEvent], public: list[AnyEvent], secret: list[AnyEvent]
) -> bool:
    """Could the options of a GM's command give a secret away?"""
    if any(event.hidden for event in happened):
        return True
    # Whoever an order has brought out of hiding was named as one of several who lie in wait.
    if isinstance(request.the_hidden, DoneBy) and any(
        isinstance(e, events.Joined) for e in happened
    ):
        return True
    match secrecy := request.secrecy:
        case Secrecy.NEVER:
            return False
        case Secrecy.IN_AN_ORDER:
            return any(isinstance(event, _ORDERS) for event in secret)
        case Secrecy.FOR_THE_GMS_OWN:
            return bool(secret) or happened != public
        case Secrecy.ALWAYS:
            return True
        case _:
            assert_never(secrecy)


def _add_offers(
    report: Report, aftermath: Aftermath, channel: Audience, tells_the_gm: bool
) -> None:
    """Notes on a report what can be done next: a shield, an award, a level, an aim or a ruling."""
    fight, happened = aftermath.after, aftermath.happened
    if opened := {each.hit for each in happened if isinstance(each, events.Attacked) and each.hit}:
        hits = [hit for hit in fight.hits if hit.id in opened]
        report.shields = shield_offers(fight, report.rules, hits)
        if tells_the_gm:
            secret = (hit for hit in hits if not channel.knows(fight.combatants[hit.victim]))
            gm = Audience(sees_all=True, is_gm=True)
            report.secret_shields = shield_offers(fight, report.rules, secret, gm)
    report.stunts = new_stunts(aftermath.before, fight)
    if isinstance(aftermath.command, commands.Return):
        report.old_spoils = fight.spoils[-_SPOILS_OFFERED:]
    for event in report.public:
        if isinstance(event, events.Awarded | events.Leveled):
            earners = event.shares if isinstance(event, events.Awarded) else (event,)
            report.levels_due += [
                LevelDue(earner.name, earner.member, earner.next_level)
                for earner in earners
                if earner.next_level
            ]
    if not report.fight:  # In a fight, the tracker asks for a spell's targets.
        waiting = {each.caster for each in happened if isinstance(each, events.SpellWaits)}
        report.aims = [each for each in aim_offers(fight, channel) if each.name in waiting]

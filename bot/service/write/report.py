"""What a committed command has to tell, sorted by who may hear it."""

from dataclasses import dataclass, field
from typing import NamedTuple, assert_never

from bot.engine import commands, events
from bot.engine.actions.encounter import reaction_of
from bot.engine.commands import AnyCommand
from bot.engine.events import AnyEvent
from bot.engine.ruleset import RuleSet
from bot.engine.state import Fight, Spoils
from bot.notation.text import listed, round_name
from bot.service.access import Access
from bot.service.requests.request import Doubted, PartyName
from bot.service.views.fight import ShieldOffer, shield_offers
from bot.service.views.offers import AimOffer, PowerOffer, aim_offers, power_offers
from bot.service.views.secrets import Reader

# Discord shows a command's options to whoever sees its reply, and these hold the GM's numbers.
_TELLING = (commands.Start, commands.Add, commands.Edit, commands.ChangeHp, commands.React)
UNSEEN = "a change to the hidden"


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
    remarks: tuple[str, ...] = ()
    doubted: Doubted | None = None
    fight: int = 0  # 0 for a quick roll, or between fights.
    party: int = 0
    is_exploring: bool = False
    spoils: Spoils | None = None  # XP that waits to be awarded.
    levels_due: list[LevelDue] = field(default_factory=list)
    shields: list[ShieldOffer] = field(default_factory=list)
    aims: list[AimOffer] = field(default_factory=list)
    powers: list[PowerOffer] = field(default_factory=list)  # For the GM alone.
    step: int = 0
    version: int = 0
    has_legend: bool = True
    is_decided: bool = False  # So that no card calls on anyone to act.
    is_quiet: bool = False  # Only the tracker tells the channel.
    which_party: PartyName | None = None  # For someone who is in several.
    other_fights: list[int] = field(default_factory=list)  # Channels whose trackers are now stale.
    camp_version: int = 0  # Where a command between fights is stored.

    @property
    def opens_step(self) -> bool:
        return any(isinstance(event, events.StepOpened) for event in self.public)


def action_of(command: AnyCommand) -> str:
    """What a card, and Undo, call a command."""
    match command:
        case commands.Attack():
            return "Melee" if command.kind == "melee" else "Missile"
        case commands.Start():
            return "Opening"
        case commands.Add():
            return "Arrival"
        case commands.Edit():
            return "Edit"
        case commands.Remove():
            return "Removal"
        case commands.HandOver():
            return "New GM"
        case commands.End():
            return "End"
        case commands.Initiative():
            return "Initiative"
        case commands.Next():
            return "Next"
        case commands.AllAttack():
            return "All attack"
        case commands.Retreat():
            return "Retreat"
        case commands.Parry():
            return "Parry"
        case commands.Cast() | commands.Aim():
            return "Spell"
        case commands.Memorize():
            return "Memorizing"
        case commands.Use():
            return "Power"
        case commands.Turn():
            return "Turning"
        case commands.Save():
            return "Saving throw"
        case commands.CheckMorale():
            return "Morale"
        case commands.React():
            return "Reaction"
        case commands.Cancel():
            return "Cancel"
        case commands.Shield():
            return "Shield"
        case commands.ChangeHp():
            return "Hit points"
        case commands.AddCondition() | commands.RemoveCondition():
            return "Condition"
        case commands.Pass():
            return "Done"
        case commands.Wield():
            return "Weapon"
        case commands.Meet():
            return command.choice.capitalize()
        case commands.Check():
            return "Check"
        case commands.RollBlind():
            return "Blind roll"
        case commands.SetStance():
            return "Sides"
        case commands.Unseen():
            return "Hidden"
        case commands.Reveal():
            return "Arrival"
        case commands.Ask():
            return "For the GM"
        case commands.Decline():
            return "Declined"
        case commands.Rest():
            return "Rest"
        case commands.Award():
            return "Award"
        case commands.ChangeGold():
            return "Gold"
        case commands.ChangePack():
            return "Pack"
        case commands.Give():
            return "Gift"
        case commands.LevelUp():
            return "New level"
        case commands.Leave():
            return "Leaving"
        case commands.Explore():
            return "Exploring"
        case commands.CatchUp():
            return "Catching up"
        case commands.Light():
            return "Light"
        case commands.Return():
            return "Return"
        case _:
            assert_never(command)


def report_of(access: Access, number: int, command: AnyCommand, happened: list[AnyEvent]) -> Report:
    """`access` holds the fight as the command left it."""
    fight, rules = access.fight, access.rules
    channel = Reader.of(fight, rules.options)
    report = Report(action_of(command), channel.events(happened), rules, fight=number)
    if isinstance(command, commands.Use) and any(isinstance(e, events.ItemUsed) for e in happened):
        report.action = "Item"
    if opened := {each.hit for each in happened if isinstance(each, events.Attacked) and each.hit}:
        report.shields = shield_offers(fight, rules, (h for h in fight.hits if h.id in opened))
    if isinstance(command, commands.Return) and fight.spoils:  # Its button has scrolled away.
        report.spoils = fight.spoils[-1]
    report.step = fight.step
    report.is_decided = report.opens_step and fight.is_decided()
    for event in report.public:
        if isinstance(event, events.Awarded | events.Leveled):
            earners = event.shares if isinstance(event, events.Awarded) else (event,)
            report.levels_due += [
                LevelDue(e.name, e.member, e.next_level) for e in earners if e.next_level
            ]
    if not number:  # In a fight, the tracker asks.
        waiting = {each.caster for each in happened if isinstance(each, events.SpellWaits)}
        report.aims = [each for each in aim_offers(fight, channel) if each.name in waiting]
    is_join = isinstance(command, commands.Add) and all(each.player for each in command.recruits)
    is_only_done = isinstance(command, commands.Pass) and len(happened) == 1
    report.is_quiet = bool(number) and (is_join or is_only_done)
    if not access.is_gm or report.is_quiet:
        return report
    if isinstance(command, commands.AllAttack) or report.opens_step:
        report.powers = power_offers(fight, rules)
    hidden = (
        [] if channel.sees_all else [each for each in happened if getattr(each, "secret", False)]
    )
    report.discreet = isinstance(command, _TELLING) or any(
        isinstance(each, events.OrderHeld | events.Withdrawn | events.Wielded)
        or isinstance(command, commands.Cast)
        for each in hidden
    )
    report.discreet |= any(each.hidden for each in happened)
    if isinstance(command, commands.Explore):  # Its options name the wanderers.
        report.discreet, report.private = True, [each for each in happened if each.hidden]
        return report
    if isinstance(
        command,
        commands.LevelUp | commands.Rest | commands.Award | commands.ChangePack | commands.Memorize,
    ):
        report.discreet |= happened != report.public
    asides = [
        each
        for each in hidden
        if isinstance(each, events.MoraleChecked | events.Lapsed | events.Reminded)
    ]
    report.private = happened if report.discreet else [*asides]
    if isinstance(command, commands.Check | commands.RollBlind):
        report.private = [each for each in happened if each not in report.public]
    if isinstance(command, commands.Meet) and command.choice != "flee":
        rolled = [each for each in happened if isinstance(each, events.ReactionRolled)]
        told = events.Reminded("Reaction", f"{fight.reaction}, {reaction_of(fight.reaction)}")
        report.private = [*rolled] or [told]
    return report


def label_of(fight: Fight, command: AnyCommand, report: Report) -> str:
    """What an undo would call this command, in public. `fight` is the state before it."""
    if report.private and not report.public and all(each.hidden for each in report.private):
        return UNSEEN
    if not report.public and not isinstance(command, commands.React):
        return "a secret order"
    if isinstance(command, commands.Next):
        step = "the declarations" if fight.declaring else "the spell step"
        if fight.acting:
            step = fight.places_left()[0].called
        return f"Next (closing {step} in {round_name(fight.round)})"
    if isinstance(command, commands.Explore):
        return _exploring_label(fight, report)
    if isinstance(command, commands.Add | commands.Reveal):
        joined = (each for each in report.public if isinstance(each, events.Joined))
        names = [name for each in joined for name in each.names]
    elif isinstance(command, commands.AllAttack) or report.discreet:
        names = [getattr(each, "name", "") for each in report.public]
    else:
        names = [each.name for each in fight.these(getattr(command, "who", ()))]
    who, action = listed(filter(None, names)), report.action
    if isinstance(command, commands.AddCondition | commands.RemoveCondition):
        told = (each for each in report.public if isinstance(each, events.ConditionEnded))
        action = next((f"Lifting {each.condition}" for each in told), f"Adding {command.name}")
    return f"{action} ({who})" if 0 < len(who) <= 100 else action


def _exploring_label(camp: Fight, report: Report) -> str:
    if not camp.expedition:
        return "Setting out"
    for each in report.public:
        if isinstance(each, events.TurnsPassed):
            first = each.turn - each.turns + 1
            return f"Turn {first}" if each.turns == 1 else f"Turns {first} to {each.turn}"
    return "A change to the expedition"

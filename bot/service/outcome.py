"""What a committed command has to tell, sorted by who may hear it."""

from dataclasses import dataclass, field

from bot.engine import commands, events
from bot.engine.events import AnyEvent
from bot.engine.state import Fight
from bot.notation.text import listed
from bot.service.seat import Seat
from bot.service.secrets import Reader
from bot.service.views import ShieldOffer, shield_offers

_ACTIONS: dict[type[commands.Command], str] = {
    commands.Start: "Opening",
    commands.Add: "Arrival",
    commands.Edit: "Edit",
    commands.Remove: "Removal",
    commands.HandOver: "New GM",
    commands.End: "End",
    commands.Initiative: "Initiative",
    commands.Next: "Next",
    commands.AllAttack: "All attack",
    commands.Retreat: "Retreat",
    commands.Parry: "Parry",
    commands.Cast: "Spell",
    commands.Cancel: "Cancel",
    commands.Shield: "Shield",
    commands.ChangeHp: "Hit points",
    commands.AddCondition: "Condition",
    commands.RemoveCondition: "Condition",
}
# Discord shows a command's options to whoever sees its reply, and these hold the GM's numbers.
_TELLING = (commands.Start, commands.Add, commands.Edit, commands.ChangeHp)


@dataclass(slots=True)
class Outcome:
    action: str
    public: list[AnyEvent]
    legend: str
    private: list[AnyEvent] = field(default_factory=list)  # For the caller alone.
    discreet: bool = False  # The reply is private, and what is public goes apart from it.
    remarks: tuple[str, ...] = ()
    fight: int = 0
    shields: list[ShieldOffer] = field(default_factory=list)

    @property
    def opens_step(self) -> bool:
        return any(isinstance(event, events.StepOpened) for event in self.public)


def action_of(command: commands.Command) -> str:
    if isinstance(command, commands.Attack):
        return "Melee" if command.kind == "melee" else "Missile"
    return _ACTIONS[type(command)]


def outcome_of(
    seat: Seat, number: int, command: commands.Command, happened: list[AnyEvent]
) -> Outcome:
    """`seat` holds the fight as the command left it."""
    fight, rules = seat.fight, seat.rules
    channel = Reader.of(fight, rules.options)
    outcome = Outcome(action_of(command), channel.events(happened), rules.legend, fight=number)
    if opened := {each.hit for each in happened if isinstance(each, events.Attacked) and each.hit}:
        outcome.shields = shield_offers(fight, rules, (h for h in fight.hits if h.id in opened))
    if not seat.is_gm:
        return outcome
    hidden = (
        [] if channel.sees_all else [each for each in happened if getattr(each, "secret", False)]
    )
    outcome.discreet = isinstance(command, _TELLING) or any(
        isinstance(each, events.OrderHeld | events.Withdrawn) or isinstance(command, commands.Cast)
        for each in hidden
    )
    asides = [each for each in hidden if isinstance(each, events.MoraleChecked | events.Lapsed)]
    outcome.private = happened if outcome.discreet else [*asides]
    return outcome


def label_of(fight: Fight, command: commands.Command, outcome: Outcome) -> str:
    """What an undo would call this command, in public. `fight` is the state before it."""
    if not outcome.public:
        return "a secret order"
    if isinstance(command, commands.Next):
        return f"Next (closing {fight.acting or 'the spell step'} in round {fight.round})"
    if isinstance(command, commands.Add):
        joined = (each for each in outcome.public if isinstance(each, events.Joined))
        names = [name for each in joined for name in each.names]
    elif isinstance(command, commands.AllAttack) or outcome.discreet:
        names = [getattr(each, "name", "") for each in outcome.public]
    else:
        names = [each.name for each in fight.these(getattr(command, "who", ()))]
    who = listed(filter(None, names))
    return f"{outcome.action} ({who})" if 0 < len(who) <= 100 else outcome.action

"""What every request states about itself, and what it resolves to."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Sequence
from dataclasses import replace
from enum import Enum, auto
from typing import Any, NamedTuple

from bot.engine import events
from bot.engine.commands import AnyCommand, Ids
from bot.engine.events import AnyEvent
from bot.engine.state import Combatant, Fight
from bot.errors import Refusal
from bot.notation.text import listed
from bot.service.access import Access, Stamp
from bot.service.requests.privilege import Privilege, privilege_by_effect
from bot.storage.database import Write

_LONGEST_NAMES = 100  # In what Undo calls a command.
_ASIDES = (
    events.MoraleChecked
    | events.Lapsed
    | events.Reminded
    | events.OrderHeld
    | events.Withdrawn
    | events.Wielded
)


class Scope(Enum):
    """What a request is carried out on."""

    FIGHT = auto()
    EITHER = auto()  # The running fight, or else the camp.
    PARTY = auto()  # The camp, even during a fight, since some members may be sitting it out.


class Secrecy(Enum):
    """When the options that a GM types can hold a secret.

    Discord shows a command's options to whoever sees its reply. So that reply is then private, and
    what is public is posted apart from it.
    """

    NEVER = auto()
    IN_AN_ORDER = auto()  # It holds, withdraws or changes an order of one whom the GM runs.
    FOR_THE_GMS_OWN = auto()  # The table is told less of what it did than the GM is.
    ALWAYS = auto()


class DoneTo(NamedTuple):
    """Says that a request can be done to the hidden, who stay hidden."""

    option: str  # The one that names them.


class DoneBy(NamedTuple):
    """Says that the hidden can be told to do a request, which reveals them."""

    option: str  # The one that names them.


class Resolved(NamedTuple):
    """A command, with what its giver should be told and anything that must commit with it."""

    command: AnyCommand
    remarks: tuple[str, ...] = ()
    also: tuple[Write, ...] = ()
    display_name: str = ""  # The caller's, if a character takes it for want of another.


class Aftermath(NamedTuple):
    """What came of a request, from which its cards and its name in Undo are made."""

    command: AnyCommand
    before: Fight
    after: Fight
    happened: list[AnyEvent]
    public: list[AnyEvent]  # As the table sees them.
    secret: list[AnyEvent]  # Those about the GM's own, unless the table's secrets are open.
    is_discreet: bool  # The reply is private, since the typed options could tell a secret.


class Request(ABC):
    """The options of a slash command or a control, as they were typed or picked.

    Each is a frozen dataclass that states the five properties below. None has a default, so a
    request that forgets one fails mypy and cannot be made.
    """

    @property
    @abstractmethod
    def action(self) -> str:
        """What its card and Undo call it."""

    @property
    @abstractmethod
    def scope(self) -> Scope:
        """Whether it is for a fight, for the party, or for either."""

    @property
    @abstractmethod
    def secrecy(self) -> Secrecy:
        """When its typed options can hold a secret."""

    @property
    @abstractmethod
    def the_hidden(self) -> DoneTo | DoneBy | None:
        """How it reaches the hidden, or None if it cannot."""

    @property
    @abstractmethod
    def waits_as(self) -> str | None:
        """The command under whose name it waits for the GM's word, or None if it never does.

        `trespass` and `privilege` say when. The name is stored, with the request's fields.
        """

    @abstractmethod
    def resolve(self, access: Access) -> Resolved:
        """Turns names into the engine's command, and refuses what the user may not do.

        It runs under the channel's lock.
        """

    def trespass(self, access: Access, command: AnyCommand) -> Privilege | None:
        """Returns what a player's command does to others that needs the GM's word at any table."""
        return None

    def privilege(self, access: Access, command: AnyCommand) -> Privilege | None:
        """Returns what it does for the player's own that needs the GM's word with `trust gm`."""
        return privilege_by_effect(access, command)

    def spelled_out(self, fight: Fight, command: AnyCommand) -> "Request":
        """Returns the request with nothing left to a default, so that it means the same later."""
        return self

    def card_title(self, aftermath: Aftermath) -> str:
        """Returns what its card is called."""
        return self.action

    def undo_label(self, aftermath: Aftermath) -> str:
        """Returns what Undo calls it. That is shown in public, so it holds no secret."""
        if not aftermath.public:
            return "a secret order"
        return with_names(self.card_title(aftermath), names_in_public(aftermath))

    def for_the_gm(self, aftermath: Aftermath) -> list[AnyEvent]:
        """Returns what a GM who gave it is told in private."""
        if aftermath.is_discreet:
            return aftermath.happened
        return [event for event in aftermath.secret if isinstance(event, _ASIDES)]


class PartyName(NamedTuple):
    """How someone in several parties tells them apart."""

    number: int
    gm: int | None


class Answer(NamedTuple):
    """One button under a `Question`."""

    label: str
    request: Any  # Whatever `Combat.play` takes.
    at: Stamp | None = None  # In place of that of the request which was asked about.


class Question(Refusal):
    """Stops a request until the user picks one of the answers."""

    def __init__(
        self, words: str, answers: list[Answer], parties: Sequence[PartyName] = ()
    ) -> None:
        super().__init__(words)
        self.answers, self.parties = answers, parties


def ask_first(access: Access, request: Any, warning: str, label: str) -> None:
    """Puts a warning to the user, unless it is the one that the request has `accepted`."""
    if warning and request.accepted != warning and not access.is_confirmed:
        raise Question(warning, [Answer(label, replace(request, accepted=warning))])


def ids(combatants: Iterable[Combatant]) -> Ids:
    return tuple([each.id for each in combatants])


def actors_named(fight: Fight, command: AnyCommand) -> str:
    """Returns the names of the command's `who`, as a user would type them."""
    return ", ".join(each.name for each in fight.by_ids(getattr(command, "who", ())))


def names_in_public(aftermath: Aftermath) -> list[str]:
    """Returns whom a command was about. Of a discreet one, only the table's own card may say."""
    if aftermath.is_discreet:
        return [getattr(event, "name", "") for event in aftermath.public]
    return [each.name for each in aftermath.before.by_ids(getattr(aftermath.command, "who", ()))]


def names_of_arrivals(aftermath: Aftermath) -> list[str]:
    arrivals = (event for event in aftermath.public if isinstance(event, events.Joined))
    return [name for arrival in arrivals for name in arrival.names]


def with_names(action: str, names: Iterable[str]) -> str:
    """Returns `Melee (Brann)`, or the action alone if the names are none or too many."""
    who = listed(filter(None, names))
    return f"{action} ({who})" if 0 < len(who) <= _LONGEST_NAMES else action

"""What every request has in common."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from enum import Enum, auto
from typing import Any, NamedTuple, Protocol

from bot.engine.commands import AnyCommand, Ids
from bot.engine.state import Combatant
from bot.errors import Refusal
from bot.notation.statline import Reading
from bot.service.access import Access, Stamp
from bot.storage.database import Write


class Scope(Enum):
    FIGHT = auto()
    EITHER = auto()  # The running fight, or else the camp.
    PARTY = auto()  # The camp, even during a fight, since some members may be sitting it out.


class Doubted(NamedTuple):
    """A stat line that was played, though it may have been misread."""

    name: str
    reading: Reading
    is_saved: bool = False  # It became the user's sheet as well.


class Resolved(NamedTuple):
    """A command, with what its giver should be told and anything that must commit with it."""

    command: AnyCommand
    remarks: tuple[str, ...] = ()
    also: tuple[Write, ...] = ()
    display_name: str = ""  # The caller's, if a character takes it for want of another.
    doubted: Doubted | None = None


class Request(Protocol):
    """The options of a slash command or a control, as they were typed or picked."""

    def resolve(self, access: Access) -> Resolved:
        """Runs under the channel's lock. It refuses what the user may not do."""


class PartyName(NamedTuple):
    """How someone in several parties tells them apart."""

    number: int
    gm: int | None


class Answer(NamedTuple):
    label: str
    request: Any  # Whatever `Combat.play` takes.
    at: Stamp | None = None  # In place of that of the request which was asked about.


class Question(Refusal):
    """Nothing is done until the user picks one of the answers."""

    def __init__(
        self, words: str, answers: list[Answer], parties: Sequence[PartyName] = ()
    ) -> None:
        super().__init__(words)
        self.answers, self.parties = answers, parties


def ask_first(access: Access, request: Any, warning: str, label: str) -> None:
    """Put a warning to the user, unless it is the one that the request has `accepted`."""
    if warning and request.accepted != warning and not access.is_confirmed:
        raise Question(warning, [Answer(label, replace(request, accepted=warning))])


def scope_of(request: Request) -> Scope:
    """A request needs a running fight, unless its class has a `scope` that says otherwise."""
    return getattr(request, "scope", Scope.FIGHT)


def ids(combatants: Iterable[Combatant]) -> Ids:
    return tuple([each.id for each in combatants])

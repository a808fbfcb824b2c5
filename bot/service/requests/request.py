"""What every request has in common."""

from collections.abc import Iterable
from enum import Enum, auto
from typing import NamedTuple, Protocol

from bot.engine.commands import AnyCommand, Ids
from bot.engine.state import Combatant
from bot.service.access import Access
from bot.storage.database import Write


class Scope(Enum):
    FIGHT = auto()
    EITHER = auto()  # The running fight, or else the camp.
    PARTY = auto()  # The camp, even during a fight, since some members may be sitting it out.


class Resolved(NamedTuple):
    """A command, with what its giver should be told and anything that must commit with it."""

    command: AnyCommand
    remarks: tuple[str, ...] = ()
    also: tuple[Write, ...] = ()


class Request(Protocol):
    """The options of a slash command or a control, as they were typed or picked."""

    def resolve(self, access: Access) -> Resolved:
        """Runs under the channel's lock. It refuses what the user may not do."""


def scope_of(request: Request) -> Scope:
    """A request needs a running fight, unless its class has a `scope` that says otherwise."""
    return getattr(request, "scope", Scope.FIGHT)


def ids(combatants: Iterable[Combatant]) -> Ids:
    return tuple([each.id for each in combatants])

"""How long each field of a state lasts.

A field says so once, in its type. Opening a round, lending a member to a fight, giving it back and
undo all follow from that.
"""

from enum import Enum, auto
from functools import cache
from typing import Annotated, Any, TypeVar, get_type_hints

from msgspec import Struct, structs

from bot.limits import Limit

T = TypeVar("T")


class Lasts(Enum):
    ROUND = auto()
    FIGHT = auto()
    GOOD = auto()
    COUNT = auto()
    NEVER_UNDONE = auto()


ForRound = Annotated[T, Lasts.ROUND]  # A combatant's field is reset as each round opens.
ForFight = Annotated[T, Lasts.FIGHT]
ForGood = Annotated[T, Lasts.GOOD]  # The party owns it, and a fight only borrows it.
# A count lasts for good, and undo can take it back by its difference. It may name a `Limit` too.
Count = Annotated[T, Lasts.COUNT]
NeverUndone = Annotated[T, Lasts.NEVER_UNDONE]  # It is bookkeeping, which no command is about.


@cache
def fields_lasting(kind: type[Struct], *lifetimes: Lasts) -> tuple[str, ...]:
    hints = get_type_hints(kind, include_extras=True)
    return tuple(
        name
        for name, hint in hints.items()
        if any(mark in lifetimes for mark in getattr(hint, "__metadata__", ()))
    )


@cache
def limit_of(kind: type[Struct], name: str) -> Limit | None:
    marks = get_type_hints(kind, include_extras=True)[name].__metadata__
    return next((each for each in marks if isinstance(each, Limit)), None)


def reset(state: Struct, lifetime: Lasts) -> None:
    """Puts each field that has this lifetime back to its default."""
    for name, default in _defaults(type(state), lifetime):
        setattr(state, name, default)


@cache
def _defaults(kind: type[Struct], lifetime: Lasts) -> list[tuple[str, Any]]:
    names = fields_lasting(kind, lifetime)
    return [(each.name, each.default) for each in structs.fields(kind) if each.name in names]

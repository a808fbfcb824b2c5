"""What is personal in a state or an event, and how a user is taken out of it.

Every stored string says in its type whether it can hold a person's name.
"""

import re
from collections.abc import Iterable, Mapping
from enum import Enum, auto
from functools import cache
from typing import Annotated, Any, TypeVar, get_args, get_type_hints

from msgspec import Struct
from msgspec.structs import replace

from bot.notation.text import fold

S = TypeVar("S", bound=Struct)


class Holds(Enum):
    USER_ID = auto()
    NAME = auto()
    PHRASE = auto()
    TEXT = auto()


UserId = Annotated[int | None, Holds.USER_ID]
UserIds = Annotated[tuple[int, ...], Holds.USER_ID]
Name = Annotated[str, Holds.NAME]  # A combatant's name, which may be its player's display name.
Phrase = Annotated[str, Holds.PHRASE]  # Words that may mention a combatant.
# Text is left as it is, even if someone who is forgotten is called `Party` or `sword`.
Text = Annotated[str, Holds.TEXT]


def forgotten(stored: S, user_id: int, new_names: Mapping[str, str]) -> S:
    """Returns a copy without a user's id, and with each of `new_names` in place of the old name."""

    def clean(value: Any, holds: frozenset[Holds]) -> Any:
        match value:
            case Struct():
                cleaned = {
                    name: clean(part, in_part)
                    for name, in_part in _personal_fields(type(value)).items()
                    if (part := getattr(value, name))  # Most fields are empty.
                }
                return replace(value, **cleaned)
            case dict():
                in_keys = holds & {Holds.NAME}
                return {clean(key, in_keys): clean(each, holds) for key, each in value.items()}
            case tuple():
                kept = (each for each in value if not (Holds.USER_ID in holds and each == user_id))
                return tuple([clean(each, holds) for each in kept])
            case str() if Holds.PHRASE in holds:
                return reworded(value, new_names)
            case str() if Holds.NAME in holds:
                return names.get(value, value)
            case int() if Holds.USER_ID in holds and value == user_id:
                return None
        return value

    names = {fold(old): fold(new) for old, new in new_names.items()} | dict(new_names)
    result: S = clean(stored, frozenset())
    return result


def renamed(stored: S, new_names: Mapping[str, str]) -> S:
    """Returns a copy with each of those names in place of the old one."""
    return forgotten(stored, 0, new_names)  # No user has that id.


def reworded(phrase: str, new_names: Mapping[str, str]) -> str:
    for old, new in new_names.items():
        phrase = re.sub(rf"(?<!\w){re.escape(old)}(?!\w)", new, phrase)
    return phrase


def users_in(events: Iterable[Struct]) -> set[int]:
    """Returns the users whose ids those events hold."""
    ids = (getattr(event, name) for event in events for name in _id_fields(type(event)))
    return {user for user in ids if user}


@cache
def _id_fields(kind: type[Struct]) -> tuple[str, ...]:
    return tuple(name for name, holds in _personal_fields(kind).items() if Holds.USER_ID in holds)


@cache
def _personal_fields(kind: type[Struct]) -> dict[str, frozenset[Holds]]:
    """Returns the fields that can hold something personal, or an engine struct that might."""
    found = {}
    for name, hint in get_type_hints(kind, include_extras=True).items():
        parts = _parts(hint)
        holds = frozenset(each for each in parts if isinstance(each, Holds)) - {Holds.TEXT}
        if holds or any(map(_is_engines_struct, parts)):
            found[name] = holds
    return found


def _parts(hint: Any) -> list[Any]:
    return [hint, *(part for argument in get_args(hint) for part in _parts(argument))]


def _is_engines_struct(part: Any) -> bool:
    """Is this type one of the engine's structs?

    The structs of `notation` hold only what was typed, which is not forgotten.
    """
    is_struct = isinstance(part, type) and issubclass(part, Struct)
    return is_struct and part.__module__.startswith(__package__)

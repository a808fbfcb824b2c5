"""The name that a character takes from Discord when its player gives none."""

import re
from enum import Enum
from functools import cache
from typing import Any

from msgspec import Struct, structs

from bot.engine import commands
from bot.engine.conditions import Condition
from bot.errors import Refusal
from bot.notation.stats import Stats
from bot.notation.text import fold, read_name
from bot.service.caller import Caller
from bot.service.requests.roster import Join
from bot.storage.database import Database, Write
from bot.storage.erasure import noting_name

# These hold the game's own words, which stay even if someone is called `Party` or `sword`.
_NOT_NAMES = frozenset(
    ("side", "sides", "acting", "outlasted", "stances", "morale_checks", "cleared")
) | {
    "system",
    "usual_system",
    "title",
    "spell",
    "unaimed",
    "weapon",
    "conditions",
    "spent",
    "spent_today",
}
_PHRASES = frozenset(("label", "change", "reason", "why", "note", "order"))


def noting_display_name(
    database: Database, caller: Caller, request: object, command: object
) -> list[Write]:
    """So that /forget can tell it from a name that was typed, even after the user changes it."""
    if not (isinstance(request, Join) and isinstance(command, commands.Add)) or request.name:
        return []
    try:
        name = read_name(request.user_name)
    except Refusal:
        return []
    if command.recruits[0].name != name:
        return []
    replacement = f"Adventurer {caller.interaction_id % 8999 + 1000}"
    return [noting_name(database, caller.user_id, name, replacement)]


def renamed(value: Any, old: str, new: str, field: str = "") -> Any:
    """A state or its events, with one combatant called by another name."""
    if field in _NOT_NAMES or isinstance(value, Stats | Condition | Enum):
        return value
    if isinstance(value, str):
        if field in _PHRASES:
            return re.sub(rf"(?<!\w){re.escape(old)}(?!\w)", new, value)
        if field == "numbers":
            return fold(new) if value == fold(old) else value
        return new if value == old else value
    if isinstance(value, Struct):
        fields = _open_fields(type(value))
        return structs.replace(
            value, **{name: renamed(getattr(value, name), old, new, name) for name in fields}
        )
    if isinstance(value, dict):
        return dict(renamed(list(value.items()), old, new, field))
    if isinstance(value, list | tuple):
        each = [renamed(inner, old, new, field) for inner in value]
        return each if isinstance(value, list) else tuple(each)
    return value


@cache
def _open_fields(kind: type[Struct]) -> list[str]:
    """Not those with a fixed set of values, which could no longer be read."""
    return [each.name for each in structs.fields(kind) if "Literal" not in str(each.type)]

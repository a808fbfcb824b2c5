"""The events of checks and blind rolls."""

from msgspec import Struct

from bot.engine.events.base import Event
from bot.engine.personal import Name, Text


class Checked(Event, tag="check"):
    who: Name  # Empty for a plain chance that is nobody's.
    what: Text
    die: Text
    dice: tuple[int, ...] | None
    target: int | None  # With the bonus. The dice succeed at or under it.
    success: bool | None
    chance: Text | None  # The target in words.
    source: Text | None
    bonus: int = 0
    blind: bool = False
    secret: bool = False


class BlindResult(Struct, frozen=True, forbid_unknown_fields=True):
    working: Text
    total: int
    success: bool | None  # None if the roll has no target.


class RolledBlind(Event, tag="blind_roll"):
    who: Name  # Empty if the roller has no character here.
    formula: Text
    comment: Text
    results: tuple[BlindResult, ...] | None


def is_blind(event: Event) -> bool:
    """Is its result for the GM alone?"""
    return isinstance(event, RolledBlind) or (isinstance(event, Checked) and event.blind)

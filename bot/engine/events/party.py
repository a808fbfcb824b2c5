"""The events of the party between fights."""

from msgspec import Struct

from bot.engine.events.base import Event, Health, Names
from bot.engine.personal import Name, Phrase, Text


class Asked(Event, tag="ask"):
    petition: int
    command: Phrase
    reason: Phrase


class Declined(Event, tag="decline"):
    command: Phrase


class Recovery(Struct, frozen=True, forbid_unknown_fields=True):
    name: Name
    dice: tuple[int, ...]
    healed: int
    health: Health


class Rested(Event, tag="rest"):
    days: int | None  # None for a full rest.
    recoveries: tuple[Recovery, ...]


class Share(Struct, frozen=True, forbid_unknown_fields=True):
    name: Name
    member: int
    xp: int
    gold: int
    is_half: bool
    bonus: int  # Per cent.
    total_xp: int | None
    next_level: int | None  # The level that it now has the XP for.
    secret: bool = False
    is_cut: bool = False  # It stopped short of a second new level.


class Awarded(Event, tag="award"):
    reason: Phrase
    xp: int
    gold: int
    gold_xp: int
    shares: tuple[Share, ...]
    xp_over: int
    gold_over: int


class GoldChanged(Event, tag="gold"):
    name: Name
    change: int
    gold: int


class Leveled(Event, tag="level"):
    name: Name
    member: int
    level: int | None
    dice: Text  # Empty if the hit points were given.
    faces: tuple[int, ...]
    gained: int | None
    health: Health
    next_level: int | None


class Left(Event, tag="leave"):
    names: Names

"""The events of an expedition."""

from bot.engine.events.base import Event, Names
from bot.engine.personal import Name, Text


class SetOut(Event, tag="explore"):
    names: Names
    is_late: bool = False  # They catch up with those who have gone ahead.


class TurnsPassed(Event, tag="turn_passed"):
    turns: int
    turn: int
    light: int
    has_gone_dark: bool
    is_rest_due: bool


class WanderingChecked(Event, tag="wandering"):
    """It is always `hidden`."""

    turn: int
    die: int
    wanderer: Text = ""  # Picked from the GM's list, on a 1.


class Lit(Event, tag="light"):
    name: Name
    source: Text
    turns: int
    left: int | None  # Of torches, or flasks of oil.
    secret: bool


class Returned(Event, tag="return"):
    turns: int
    fights: int
    xp: int
    gold: int

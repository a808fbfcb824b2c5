"""The events of what members carry."""

from bot.engine.events.base import Event, Names
from bot.engine.personal import Name, Text


class PackChanged(Event, tag="pack"):
    name: Name
    item: Text
    change: int
    left: int
    has_charges: bool  # They are what is counted.
    secret: bool


class ItemGiven(Event, tag="give"):
    giver: Name
    receiver: Name
    item: Text
    count: int
    has_charges: bool


class ItemUsed(Event, tag="item"):
    user: Name
    item: Text
    targets: Names  # None are named if it is for the user alone.
    left: int | None
    has_charges: bool
    secret: bool


class AmmunitionSpent(Event, tag="ammunition"):
    name: Name
    item: Text
    spent: int
    left: int
    had_none: bool  # For at least one of the shots.
    secret: bool


class Lingered(Event, tag="linger"):
    """Oil or holy water is about to do its second die."""

    name: Name
    item: Text

"""The events of what members carry."""

from bot.engine.events.base import Event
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

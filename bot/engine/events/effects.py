"""The events of spells, powers, saves and what follows them."""

from typing import Literal

from bot.engine.conditions import Condition
from bot.engine.events.base import Event, Health, Names
from bot.engine.personal import Name, Phrase, Text
from bot.engine.rolls import (
    Modifiers,
    Resisted,
)


class SpellDeclared(Event, tag="declare"):
    caster: Name
    spell: Text | None
    secret: bool
    targets: Names = ()


class SpellResolved(Event, tag="spell"):
    caster: Name
    spell: Text | None
    spoiled: bool
    secret: bool
    targets: Names = ()
    had_none: bool = False  # It had no such spell left.
    left: Text = ""


class SpellWaits(Event, tag="aim"):
    """For its targets; or, if some are named, for the GM to say whether those are persons."""

    caster: Name
    doubted: Names = ()


class PowerUsed(Event, tag="power"):
    user: Name
    power: Text
    targets: Names
    left: int | None
    secret: bool
    damage_type: Text = ""


class Turned(Event, tag="turn"):
    cleric: Name
    dice: tuple[int, ...]
    needs: tuple[tuple[Name, Text], ...]  # Each kind, with its entry in the table.


class Saved(Event, tag="save"):
    who: Name
    vs: Text
    dice: tuple[int, ...]
    bonus: int  # 0 on six-siders, whose target allows for it.
    target: int
    saved: bool
    modifiers: Modifiers
    d20_target: int
    on_d20: bool


class Unaffected(Event, tag="unaffected"):
    names: Names


class Drained(Event, tag="drain"):
    name: Name
    levels: int
    health: Health
    is_last: bool = False  # No level is left, so it dies unless a shield stops the hit.


class Felled(Event, tag="fall"):
    """By an effect that kills, or under the option `death`."""

    name: Name
    health: Health


class Reminded(Event, tag="note"):
    """Of something that the bot cannot play."""

    name: Name
    note: Phrase
    secret: bool = True


class HpRolled(Event, tag="hp_roll"):
    dice: Text
    faces: tuple[int, ...]
    total: int
    secret: bool
    unit: Text = ""  # What it counts, if not hit points.


class HpChanged(Event, tag="hp"):
    name: Name
    change: int | None  # None when the hit points were set, or its healing is a secret.
    half: bool
    health: Health
    resisted: Resisted = ""
    cause: Literal["", "regenerates", "bleeds", "heals"] = ""
    spoils: bool = False
    modifiers: Modifiers = ()  # What conditions took off the damage, before any halving.


class ConditionAdded(Event, tag="condition"):
    names: Names
    condition: Condition


class ConditionEnded(Event, tag="condition_end"):
    names: Names
    condition: Text

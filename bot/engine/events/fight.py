"""The events of the roster, the round and its blows."""

from typing import Literal

from msgspec import Struct

from bot.engine.commands import How
from bot.engine.events.base import Event, Health, Names
from bot.engine.personal import Name, Phrase, Text, UserId
from bot.engine.rolls import (
    Confirmation,
    Kind,
    Modifiers,
    Needed,
    Outcome,
    Prowess,
    Wound,
)
from bot.engine.state import Place


class Started(Event, tag="start"):
    title: Text
    system: Text
    distance: Text
    distance_dice: tuple[int, ...]
    surprise_dice: tuple[int, ...]  # The party's, then the monsters'; none if the GM ruled.
    surprised: tuple[Text, ...]


class ReactionRolled(Event, tag="reaction"):
    dice: tuple[int, ...]
    modifier: int
    result: Text


class Joined(Event, tag="join"):
    names: Names
    side: Text
    stats: Text | None
    hit_points: tuple[int, ...]
    hp_dice: tuple[int, ...]  # If one combatant's hit points were rolled.
    count_dice: tuple[int, ...]
    secret: bool
    notes: tuple[Text, ...] = ()  # For the GM, of a monster from the bestiary.
    is_member: bool = False  # It comes from the party, and so is nobody new.


class Renamed(Event, tag="rename"):
    old: Name
    name: Name


class Edited(Event, tag="edit"):
    name: Name
    stats: Text | None
    side: Text | None
    player: UserId
    secret: bool


class Removed(Event, tag="remove"):
    names: Names


class HandedOver(Event, tag="gm"):
    gm: UserId


class RoundOpened(Event, tag="initiative"):
    order: tuple[Place, ...]


class StepOpened(Event, tag="step"):
    side: Text | None  # None is the spell step, or a round in which nobody can act.
    casters: Names = ()
    declaring: bool = False
    name: Name = ""  # Whose step it is, unless it is the whole side's.


class MoraleChecked(Event, tag="morale"):
    kind: Name
    dice: tuple[int, ...]
    morale: int | None
    broke: bool
    secret: bool
    modifier: int = 0  # To the morale.


class Attacked(Event, tag="attack"):
    kind: Kind
    attacker: Name
    defender: Name
    weapon: Text
    roller: Literal["attacker", "defender"]
    dice: tuple[int, ...]
    modifiers: Modifiers
    total: int
    outcome: Outcome
    damage: int
    prowess: tuple[Prowess, Prowess] | None = None  # The attacker's, then the defender's.
    confirmation: Confirmation | None = None
    wound: Wound | None = None
    health: Health | None = None  # The defender's, after a hit.
    hit: int | None = None  # The id of the open hit.
    needed: Needed | None = None
    spoils: bool = False  # It spoils the defender's spell.
    merged: bool = False  # It stands for several weak attacks.
    has_new_prowess: Names = ()  # Those whose prowess adds up in a way that no card has shown.
    changed_by: tuple[Text, ...] = ()  # Conditions that do more than add to its roll.
    images_left: int | None = None  # If it took one of the defender's images.


class Shielded(Event, tag="shield"):
    defender: Name
    attacker: Name
    use: Text
    automatic: bool
    old_dice: tuple[int, ...]
    dice: tuple[int, ...]
    modifiers: Modifiers
    total: int
    outcome: Outcome
    restored: int
    health: Health | None
    undoes: bool = False  # It takes back what the hit's riders did.
    saves_spell: bool = False


class Engaged(Event, tag="engage"):
    """A pair that formed with no dice rolled."""

    attacker: Name
    defender: Name


class Retreated(Event, tag="retreat"):
    names: Names
    how: How


class Parried(Event, tag="parry"):
    name: Name
    ally: Name | None


class OrderHeld(Event, tag="order"):
    names: Names
    order: Phrase
    secret: bool
    why: Phrase = ""  # And until when.


class Withdrawn(Event, tag="cancel"):
    name: Name
    order: Phrase
    secret: bool
    replaced: bool = False


class Lapsed(Event, tag="lapse"):
    """An order, or one member's part in it, that could not be carried out."""

    reason: Phrase
    secret: bool


class Fate(Struct, frozen=True, forbid_unknown_fields=True):
    name: Name
    side: Text
    health: Health
    out: Text


class Ended(Event, tag="end"):
    title: Text
    fates: tuple[Fate, ...]
    xp: int = 0  # For the foes who were beaten.


class Passed(Event, tag="pass"):
    names: Names


class Wielded(Event, tag="wield"):
    name: Name
    weapon: Text
    secret: bool


class Met(Event, tag="meet"):
    choice: Text
    speaker: Name = ""  # If their charisma counts.
    bonus: int = 1  # What it counts for.


class StanceSet(Event, tag="stance"):
    side: Text
    stance: Text


class Undone(Event, tag="undo"):
    change: Phrase
    version: int

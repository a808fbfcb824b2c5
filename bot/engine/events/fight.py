"""The events of the roster, the round and its blows."""

from typing import Literal, Self

from msgspec import Struct
from msgspec.structs import replace

from bot.engine.commands import How
from bot.engine.events.base import Event, Health, Names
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
    title: str
    system: str
    distance: str
    distance_dice: tuple[int, ...]
    surprise_dice: tuple[int, ...]  # The party's, then the monsters'; none if the GM ruled.
    surprised: Names


class ReactionRolled(Event, tag="reaction"):
    dice: tuple[int, ...]
    modifier: int
    result: str


class Joined(Event, tag="join"):
    names: Names
    side: str
    stats: str | None
    hit_points: tuple[int, ...]
    hp_dice: tuple[int, ...]  # If one combatant's hit points were rolled.
    count_dice: tuple[int, ...]
    secret: bool
    notes: tuple[str, ...] = ()  # For the GM, of a monster from the bestiary.


class Renamed(Event, tag="rename"):
    old: str
    name: str


class Edited(Event, tag="edit"):
    name: str
    stats: str | None
    side: str | None
    player: int | None
    secret: bool

    def without(self, user_id: int) -> Self:
        return replace(self, player=None) if self.player == user_id else self


class Removed(Event, tag="remove"):
    names: Names


class HandedOver(Event, tag="gm"):
    gm: int | None

    def without(self, user_id: int) -> Self:
        return replace(self, gm=None) if self.gm == user_id else self


class RoundOpened(Event, tag="initiative"):
    order: tuple[Place, ...]


class StepOpened(Event, tag="step"):
    side: str | None  # None is the spell step, or a round in which nobody can act.
    casters: Names = ()
    declaring: bool = False


class MoraleChecked(Event, tag="morale"):
    kind: str
    dice: tuple[int, ...]
    morale: int | None
    broke: bool
    secret: bool
    modifier: int = 0  # To the morale.


class Attacked(Event, tag="attack"):
    kind: Kind
    attacker: str
    defender: str
    weapon: str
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


class Shielded(Event, tag="shield"):
    defender: str
    attacker: str
    use: str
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

    attacker: str
    defender: str


class Retreated(Event, tag="retreat"):
    names: Names
    how: How


class Parried(Event, tag="parry"):
    name: str
    ally: str | None


class OrderHeld(Event, tag="order"):
    names: Names
    order: str
    secret: bool
    why: str = ""  # And until when.


class Withdrawn(Event, tag="cancel"):
    name: str
    order: str
    secret: bool
    replaced: bool = False


class Lapsed(Event, tag="lapse"):
    """An order, or one member's part in it, that could not be carried out."""

    reason: str
    secret: bool


class Fate(Struct, frozen=True, forbid_unknown_fields=True):
    name: str
    side: str
    health: Health
    out: str


class Ended(Event, tag="end"):
    title: str
    fates: tuple[Fate, ...]
    xp: int = 0  # For the foes who were beaten.


class Passed(Event, tag="pass"):
    names: Names


class Wielded(Event, tag="wield"):
    name: str
    weapon: str
    secret: bool


class Met(Event, tag="meet"):
    choice: str
    speaker: str = ""  # If their charisma counts.


class StanceSet(Event, tag="stance"):
    side: str
    stance: str


class Undone(Event, tag="undo"):
    change: str
    version: int

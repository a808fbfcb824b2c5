"""What happened. Events are stored and never rewritten, and they are the JSON log.

They hold the whole truth. One marked `secret` is about the GM's own combatants, and
`service.views.secrets` decides how much of it a reader gets.
"""

from typing import Literal, Self

from msgspec import Struct
from msgspec.structs import replace

from bot.engine.commands import How
from bot.engine.conditions import Condition
from bot.engine.rolls import (
    Confirmation,
    Kind,
    Modifiers,
    Needed,
    Outcome,
    Prowess,
    Resisted,
    Wound,
)
from bot.engine.state import Combatant, Place

Names = tuple[str, ...]


class Health(Struct, frozen=True, forbid_unknown_fields=True):
    word: str
    hp: int | None
    max_hp: int | None
    secret: bool

    @classmethod
    def of(cls, combatant: Combatant) -> Self:
        hp, max_hp = combatant.hp, combatant.max_hp
        if hp <= 0:
            word = "unconscious" if combatant.downed else "slain"
        elif hp >= max_hp:
            word = "unhurt"
        else:
            word = "wounded" if hp * 2 > max_hp else "badly wounded"
        return cls(word, hp, max_hp, combatant.player is None)


class Event(Struct, kw_only=True, forbid_unknown_fields=True):
    round: int = 0

    def without(self, user_id: int) -> Self:
        """As it is kept once a user is forgotten. One that holds an id overrides this."""
        return self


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


class SpellDeclared(Event, tag="declare"):
    caster: str
    spell: str | None
    secret: bool
    targets: Names = ()


class SpellResolved(Event, tag="spell"):
    caster: str
    spell: str | None
    spoiled: bool
    secret: bool
    targets: Names = ()
    had_none: bool = False  # It had no such spell left.
    left: str = ""


class SpellWaits(Event, tag="aim"):
    """For its targets; or, if some are named, for the GM to say whether those are persons."""

    caster: str
    doubted: Names = ()


class PowerUsed(Event, tag="power"):
    user: str
    power: str
    targets: Names
    left: int | None
    secret: bool


class Turned(Event, tag="turn"):
    cleric: str
    dice: tuple[int, ...]
    needs: tuple[tuple[str, str], ...]  # Each kind, with its entry in the table.


class Saved(Event, tag="save"):
    who: str
    vs: str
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
    name: str
    levels: int
    health: Health
    is_last: bool = False  # No level is left, so it dies unless a shield stops the hit.


class Felled(Event, tag="fall"):
    """By an effect that kills, or under the option `death`."""

    name: str
    health: Health


class Reminded(Event, tag="note"):
    """Of something that the bot cannot play."""

    name: str
    note: str
    secret: bool = True


class HpRolled(Event, tag="hp_roll"):
    dice: str
    faces: tuple[int, ...]
    total: int
    secret: bool
    unit: str = ""  # What it counts, if not hit points.


class HpChanged(Event, tag="hp"):
    name: str
    change: int | None  # None when the hit points were set.
    half: bool
    health: Health
    resisted: Resisted = ""
    cause: Literal["", "regenerates", "bleeds"] = ""
    spoils: bool = False


class ConditionAdded(Event, tag="condition"):
    names: Names
    condition: Condition


class ConditionEnded(Event, tag="condition_end"):
    names: Names
    condition: str


class Fate(Struct, frozen=True, forbid_unknown_fields=True):
    name: str
    side: str
    health: Health
    out: str


class Ended(Event, tag="end"):
    title: str
    fates: tuple[Fate, ...]
    xp: int = 0  # For the foes who were beaten.


class Asked(Event, tag="ask"):
    petition: int
    command: str
    reason: str


class Recovery(Struct, frozen=True, forbid_unknown_fields=True):
    name: str
    dice: tuple[int, ...]
    healed: int
    health: Health


class Rested(Event, tag="rest"):
    days: int | None  # None for a full rest.
    recoveries: tuple[Recovery, ...]


class Share(Struct, frozen=True, forbid_unknown_fields=True):
    name: str
    member: int
    xp: int
    gold: int
    is_half: bool
    bonus: int  # Per cent.
    total_xp: int
    next_level: int | None  # The level that it now has the XP for.


class Awarded(Event, tag="award"):
    reason: str
    xp: int
    gold: int
    gold_xp: int
    shares: tuple[Share, ...]
    xp_over: int
    gold_over: int


class GoldChanged(Event, tag="gold"):
    name: str
    change: int
    gold: int


class Leveled(Event, tag="level"):
    name: str
    member: int
    level: int
    dice: str  # Empty if the hit points were given.
    faces: tuple[int, ...]
    gained: int | None
    health: Health
    next_level: int | None


class Left(Event, tag="leave"):
    names: Names


class Undone(Event, tag="undo"):
    change: str
    version: int


AnyEvent = (
    Started
    | ReactionRolled
    | Joined
    | Renamed
    | Edited
    | Removed
    | HandedOver
    | RoundOpened
    | StepOpened
    | MoraleChecked
    | Attacked
    | Shielded
    | Engaged
    | Retreated
    | Parried
    | OrderHeld
    | Withdrawn
    | Lapsed
    | SpellDeclared
    | SpellResolved
    | HpRolled
    | HpChanged
    | ConditionAdded
    | ConditionEnded
    | Ended
    | SpellWaits
    | PowerUsed
    | Turned
    | Saved
    | Unaffected
    | Drained
    | Felled
    | Reminded
    | Asked
    | Rested
    | Awarded
    | GoldChanged
    | Leveled
    | Left
    | Undone
)

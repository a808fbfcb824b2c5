"""What happened. Events are stored and never rewritten, and they are the JSON log.

They hold the whole truth. One marked `secret` is about the GM's own combatants, and
`service.views.secrets` decides how much of it a reader gets.
"""

from enum import StrEnum
from typing import Literal, Self

from msgspec import Struct

from bot.engine.commands import DecidedBy, How
from bot.engine.conditions import Condition
from bot.engine.personal import Name, Phrase, Text, UserId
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
from bot.notation.random_tables.rolling import RolledDice, RolledRow
from bot.notation.random_tables.table import RandomTable

Names = tuple[Name, ...]
FrontMove = Literal["waits", "steps up", "falls back", "passes"]


class HealthWord(StrEnum):
    UNHURT = "unhurt"
    WOUNDED = "wounded"
    BADLY_WOUNDED = "badly wounded"
    KILLING_BLOW = "killing blow"  # The blow felled its victim, but a shield then answered it.
    KNOCKOUT_BLOW = "knockout blow"  # The same, of a blow to subdue.
    UNCONSCIOUS = "unconscious"
    SLAIN = "slain"


class Health(Struct, frozen=True, forbid_unknown_fields=True):
    word: HealthWord
    hp: int | None
    max_hp: int | None
    secret: bool

    @classmethod
    def of(cls, combatant: Combatant) -> Self:
        hp, max_hp = combatant.hp, combatant.max_hp
        if hp <= 0:
            word = HealthWord.UNCONSCIOUS if combatant.downed else HealthWord.SLAIN
        elif hp >= max_hp:
            word = HealthWord.UNHURT
        else:
            word = HealthWord.WOUNDED if hp * 2 > max_hp else HealthWord.BADLY_WOUNDED
        return cls(word, hp, max_hp, combatant.player is None)

    @property
    def has_fallen(self) -> bool:
        return self.word in (HealthWord.UNCONSCIOUS, HealthWord.SLAIN)


class Event(Struct, kw_only=True, forbid_unknown_fields=True):
    round: int = 0
    hidden: bool = False  # It is about the hidden, so that no player may know of it at all.


# Effects


class HpRolled(Event, tag="hp_roll"):
    dice: Text
    faces: tuple[int, ...]
    total: int
    secret: bool
    unit: Text = ""  # What the roll counts, if not hit points.


class HpChanged(Event, tag="hp"):
    name: Name
    change: int | None  # None when the hit points were set, or its healing is a secret.
    half: bool
    health: Health
    resisted: Resisted = ""
    cause: Literal["", "regenerates", "bleeds", "heals"] = ""
    spoils: bool = False
    modifiers: Modifiers = ()  # What conditions took off the damage, before any halving.
    full: int | None = None  # The damage before anything lessened it, if anything did.


class ConditionAdded(Event, tag="condition"):
    names: Names
    condition: Condition


class ConditionEnded(Event, tag="condition_end"):
    names: Names
    condition: Text


class Saved(Event, tag="save"):
    who: Name
    vs: Text
    dice: tuple[int, ...]
    bonus: int  # It is 0 on six-siders, whose target already allows for the bonus.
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
    spells: tuple[Text, ...] = ()  # Those that it has no slot for any more.


class Felled(Event, tag="fall"):
    """A combatant is felled by an effect that kills, or under the option `death`."""

    name: Name
    health: Health


class Reminded(Event, tag="note"):
    """A reminder of something that the bot cannot play."""

    name: Name
    note: Phrase
    secret: bool = True


# Combat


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
    health: Health | None = None  # The defender's health after a hit.
    hit: int | None = None  # The id of the open hit.
    needed: Needed | None = None
    spoils: bool = False  # It spoils the defender's spell.
    merged: bool = False  # It stands for several weak attacks.
    has_new_prowess: Names = ()  # Those whose prowess adds up in a way that no card has shown.
    changed_by: tuple[Text, ...] = ()  # Conditions that do more than add to its roll.
    images_left: int | None = None  # It is set if the attack took one of the defender's images.
    subdues: bool = False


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
    is_against_knockout: bool = False  # It is `automatic`, but the blows were only to subdue.
    breaks: bool = False  # The shield is gone for good.
    ac: int | None = None  # What a player's character has without it.


class Engaged(Event, tag="engage"):
    """A pair that formed with no dice rolled."""

    attacker: Name
    defender: Name


class Subduing(Event, tag="subdue"):
    """Fighters begin to strike to subdue, or stop."""

    names: Names
    subdues: bool


class FrontSet(Event, tag="front"):
    width: int | None  # None lets any number reach the party.


class AtTheFront(Event, tag="front_move"):
    """What the front makes of some of the GM's, other than letting them fight."""

    names: Names
    move: FrontMove


class Retreated(Event, tag="retreat"):
    names: Names
    how: How


class Parried(Event, tag="parry"):
    name: Name
    ally: Name | None
    modifier: int = 0  # To melee attacks on the parrier. It is 0 if it is not told.
    cover: int = 0  # To those on the ally.
    secret: bool = False


class Wielded(Event, tag="wield"):
    name: Name
    weapon: Text
    secret: bool


class MoraleChecked(Event, tag="morale"):
    kind: Name
    dice: tuple[int, ...]
    morale: int | None
    broke: bool
    secret: bool
    modifier: int = 0  # It is added to the morale score.


# The dungeon


class SetOut(Event, tag="explore"):
    names: Names
    is_late: bool = False  # They catch up with those who have gone ahead.


class TurnsPassed(Event, tag="turn_passed"):
    turns: int
    turn: int
    light: int
    has_gone_dark: bool
    is_rest_due: bool


class WanderersListed(Event, tag="wanderers"):
    """The GM's table of wandering monsters. It is always `hidden`."""

    table: RandomTable
    omens: tuple[int, ...]  # The places of the rows that are neither monsters nor a room.


class WanderingChecked(Event, tag="wandering"):
    """A check for wandering monsters. It is always `hidden`."""

    turn: int
    die: int
    wanderer: Text = ""  # It is picked from the GM's list when the die shows 1.
    roll: RolledDice | None = None  # The roll that picked it. A list of one needs none.
    row: RolledRow | None = None
    is_omen: bool = False


class Lit(Event, tag="light"):
    name: Name
    source: Text
    turns: int
    left: int | None  # How many torches, or flasks of oil, are left.
    secret: bool


class Returned(Event, tag="return"):
    turns: int
    fights: int
    xp: int
    gold: int
    copper: int = 0  # It is besides the gold.


class Checked(Event, tag="check"):
    who: Name  # Empty for a plain chance that is nobody's.
    what: Text
    die: Text
    dice: tuple[int, ...] | None
    target: int | None  # It includes the bonus. The dice succeed at or under it.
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
    row: RolledRow | None = None  # What the total gave, if the roll was on a table.


class RolledBlind(Event, tag="blind_roll"):
    who: Name  # Empty if the roller has no character here.
    formula: Text
    comment: Text
    results: tuple[BlindResult, ...] | None


def is_blind(event: Event) -> bool:
    """Is the event's result for the GM alone?"""
    return isinstance(event, RolledBlind) or (isinstance(event, Checked) and event.blind)


# Magic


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
    had_none: bool = False  # The caster had no such spell left.
    left: Text = ""


class SpellWaits(Event, tag="aim"):
    """A spell waits for targets, or for the GM to say whether those in `doubted` are persons."""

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


# The pack


class PackChanged(Event, tag="pack"):
    name: Name
    item: Text
    change: int
    left: int
    has_charges: bool  # If so, `change` and `left` count the item's charges.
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
    had_none: bool  # The shooter had none for at least one of the shots.
    secret: bool


class Recovered(Event, tag="recover"):
    """Weapons that were thrown are picked up, as the fight is won."""

    name: Name
    item: Text
    count: int
    left: int
    secret: bool


class ShieldTakenUp(Event, tag="spare_shield"):
    """A shield leaves the pack, to replace one that has splintered."""

    name: Name
    item: Text
    secret: bool


class Lingered(Event, tag="linger"):
    """Oil or holy water is about to do its second die."""

    name: Name
    item: Text


# Stunts


class Tried(Event, tag="try"):
    names: Names  # Between fights there may be none.
    words: Phrase
    targets: Names = ()
    stunt: int | None = None  # The id under which it waits for the GM, in a fight.


class Ruled(Event, tag="ruling"):
    names: Names
    words: Phrase
    by: DecidedBy
    works: bool
    targets: Names = ()  # Those of the stunt's targets on whom it works.


# Rounds


class RoundOpened(Event, tag="initiative"):
    order: tuple[Place, ...]


class StepOpened(Event, tag="step"):
    side: Text | None  # None is the spell step, or a round in which nobody can act.
    casters: Names = ()
    declaring: bool = False
    name: Name = ""  # Whose step it is, unless it is the whole side's.


class OrderHeld(Event, tag="order"):
    names: Names
    order: Phrase
    secret: bool
    why: Phrase = ""  # Why the order is held, and until when.
    is_slow: bool = False  # It was given in its step, and falls as the round closes.


class Withdrawn(Event, tag="cancel"):
    name: Name
    order: Phrase
    secret: bool
    replaced: bool = False


class Lapsed(Event, tag="lapse"):
    """An order, or one member's part in it, that could not be carried out."""

    reason: Phrase
    secret: bool


class Passed(Event, tag="pass"):
    names: Names


# The encounter


class Started(Event, tag="start"):
    title: Text
    system: Text
    distance: Text
    distance_dice: tuple[int, ...]
    surprise_dice: tuple[int, ...]  # The party's, then the monsters'; none if the GM ruled.
    surprised: tuple[Text, ...]
    distance_formula: Text = ""


class ReactionRolled(Event, tag="reaction"):
    dice: tuple[int, ...]
    modifier: int
    result: Text


class Met(Event, tag="meet"):
    choice: Text
    speaker: Name = ""  # The speaker is named only if their charisma counts.
    bonus: int = 1  # What the speaker's charisma adds to the reaction.


class Joined(Event, tag="join"):
    names: Names
    side: Text
    stats: Text | None
    hit_points: tuple[int, ...]
    hp_dice: tuple[int, ...]  # The faces, if a single combatant's hit points were rolled.
    count_dice: tuple[int, ...]
    secret: bool
    notes: tuple[Text, ...] = ()  # The bestiary's notes on a monster, which are for the GM.
    is_member: bool = False  # It comes from the party, and so is nobody new.
    count_formula: Text = ""
    is_first_die_max: bool = False  # The first hit die was not rolled.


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


class StanceSet(Event, tag="stance"):
    side: Text
    stance: Text


class HandedOver(Event, tag="gm"):
    gm: UserId


class RoleGiven(Event, tag="role"):
    gm: UserId
    role: Text


class Undone(Event, tag="undo"):
    change: Phrase
    version: int


class Fate(Struct, frozen=True, forbid_unknown_fields=True):
    name: Name
    side: Text
    health: Health
    out: Text
    ended: tuple[Text, ...] = ()  # A member's conditions that end with the fight.


class Ended(Event, tag="end"):
    title: Text
    fates: tuple[Fate, ...]
    xp: int = 0  # The XP for the foes who were beaten.


# The party


class Asked(Event, tag="ask"):
    petition: int
    command: Phrase
    reason: Phrase


class AskedToSit(Event, tag="ask_to_sit"):
    """A user who is new to the party asks the GM to admit them, with this character."""

    petition: int
    player: UserId
    name: Name
    side: Text
    stats: Text
    notes: Text  # One to a line.


class Offered(Event, tag="offer"):
    """A hand-over or an appointment waits for its receiver, who has a party here already."""

    petition: int
    gm: UserId
    role: Text = ""  # It is empty for a hand-over.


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
    has_gone_dark: bool = False  # The party had a light, which the rest puts out.


class Share(Struct, frozen=True, forbid_unknown_fields=True):
    name: Name
    member: int
    xp: int
    gold: int
    is_half: bool
    bonus: int  # The bonus to XP, as a percentage.
    total_xp: int | None
    next_level: int | None  # The level that it now has the XP for.
    secret: bool = False
    is_cut: bool = False  # The XP was cut to stop short of a second new level.


class Awarded(Event, tag="award"):
    reason: Phrase
    xp: int
    gold: int
    gold_xp: int
    shares: tuple[Share, ...]
    xp_over: int
    gold_over: int
    copper: int = 0  # It was awarded besides the gold.
    from_purse: int = 0  # What the party's purse added, in copper pieces.
    purse: int = 0  # What that holds now, in copper pieces. It includes `gold_over`.


class GoldChanged(Event, tag="gold"):
    name: Name
    change: int
    gold: int
    copper_change: int = 0  # This and the next are besides the gold pieces above.
    copper: int = 0


class Leveled(Event, tag="level"):
    name: Name
    member: int
    level: int | None
    dice: Text  # Empty if the hit points were given.
    faces: tuple[int, ...]
    gained: int | None
    health: Health
    next_level: int | None
    total: int | None = None  # What the dice come to: the gain, or in some systems a new maximum.


class Left(Event, tag="leave"):
    names: Names


EffectEvent = (
    Saved
    | Unaffected
    | Drained
    | Felled
    | Reminded
    | HpRolled
    | HpChanged
    | ConditionAdded
    | ConditionEnded
)
CombatEvent = Attacked | Shielded | Engaged | Subduing | FrontSet | AtTheFront | Retreated | Parried
DungeonEvent = (
    SetOut
    | TurnsPassed
    | WanderersListed
    | WanderingChecked
    | Lit
    | Returned
    | Checked
    | RolledBlind
)
MagicEvent = SpellDeclared | SpellResolved | SpellWaits | PowerUsed | Turned
PackEvent = (
    PackChanged | ItemGiven | ItemUsed | AmmunitionSpent | Recovered | ShieldTakenUp | Lingered
)
StuntEvent = Tried | Ruled
RoundEvent = (
    RoundOpened | StepOpened | MoraleChecked | OrderHeld | Withdrawn | Lapsed | Passed | Wielded
)
EncounterEvent = (
    Started
    | ReactionRolled
    | Joined
    | Renamed
    | Edited
    | Removed
    | HandedOver
    | RoleGiven
    | Met
    | StanceSet
    | Ended
    | Undone
)
PartyEvent = (
    Asked | AskedToSit | Offered | Declined | Rested | Awarded | GoldChanged | Leveled | Left
)
AnyEvent = (
    EffectEvent
    | CombatEvent
    | DungeonEvent
    | MagicEvent
    | PackEvent
    | StuntEvent
    | RoundEvent
    | EncounterEvent
    | PartyEvent
)

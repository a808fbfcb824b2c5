"""What a button or menu remembers, as `bc:action:fight:step:detail`.

Each kind of control is a struct: its tag is the action, and its fields, joined by dots, are the
detail. Old messages hold these ids, so a tag never changes and a new field goes last, with a
default. Decoding ignores parts beyond the last field, such as a menu's place among several.
"""

from collections.abc import Callable, Iterable
from typing import Literal, Self, TypeVar
from zlib import crc32

import msgspec

from bot.engine.rolls import Kind
from bot.service.access import Expired, Stamp

TEMPLATE = r"bc:(?P<action>[a-z]+):(?P<fight>\d+):(?P<step>\d*):(?P<detail>[\w.]*)"


class Control(msgspec.Struct, frozen=True, array_like=True):
    """A combatant is held by its id, and a party by its number."""

    def uses_up(self) -> tuple["Control", ...]:
        """The controls on its card that are disabled once it has worked."""
        return ()


C = TypeVar("C", bound=Control)
T = TypeVar("T")


def action_of(kind: type[Control]) -> str:
    return str(kind.__struct_config__.tag)


def key_of(name: str) -> int:
    """Returns the number that stands in a control for something named, such as a spell or an item.

    Its place in a list would not do, since the list can change while the control is on screen.
    """
    return crc32(name.encode())


def keyed(key: int, among: Iterable[T], name: Callable[[T], str]) -> T:
    """Returns the one that a key stands for. If it has gone, the control has expired."""
    for candidate in among:
        if key_of(name(candidate)) == key:
            return candidate
    raise Expired


def encode(control: Control, at: Stamp) -> str:
    """The `custom_id` of a control that expires with `at`."""
    step = "" if at.step is None else at.step
    return f"bc:{action_of(type(control))}:{at.fight}:{step}:{detail_of(control)}"


def detail_of(control: Control) -> str:
    return ".".join(str(each) for each in msgspec.structs.astuple(control) if each is not None)


def decode(kind: type[C], detail: str) -> C:
    """The control that an id's detail stands for. One that does not fit has expired."""
    try:
        return msgspec.convert([action_of(kind), *detail.split(".")], kind, strict=False)
    except msgspec.ValidationError:
        raise Expired from None


# Combat


class Melee(Control, frozen=True, tag="melee"):
    """The menu of targets to fight."""


class Missile(Control, frozen=True, tag="missile"):
    """The menu of targets to shoot."""


class Ahead(Control, frozen=True, tag="ahead"):
    """Offers a player their own foes, while the tracker's menus are another side's."""


class Attacker(Control, frozen=True, tag="attacker"):
    """The menu of who makes an attack."""

    kind: Kind
    target: str  # As its menu gave it: an id, after a "g" if it stands for its look-alikes.


class Retreat(Control, frozen=True, tag="retreat"):
    """The Retreat button, and its menu of who retreats."""


class Leave(Control, frozen=True, tag="leave"):
    """One way to retreat."""

    leaver: int
    how: Literal["flee", "fighting"]


class Details(Control, frozen=True, tag="details"):
    """Shows every roll behind a battle's card."""

    version: int


class Shield(Control, frozen=True, tag="shield"):
    """Tries a shield against one hit."""

    hit: int


class AnyShield(Control, frozen=True, tag="anyshield"):
    """Tries a shield against whichever open hit it would help most."""


class QuickShield(Control, frozen=True, tag="quickshield"):
    """Tries a shield against a hit of a quick roll."""

    key: str  # The roll is kept under it.
    hit: int

    def uses_up(self) -> tuple[Control, ...]:
        return (self,)


# Dungeon


class NextTurn(Control, frozen=True, tag="turn"):
    """Lets a turn pass in the dungeon."""

    party: int


class Light(Control, frozen=True, tag="light"):
    """Lights a torch or a lantern."""

    party: int


class GoHome(Control, frozen=True, tag="home"):
    """Asks the GM whether the expedition ends."""

    party: int


class MeetWanderer(Control, frozen=True, tag="wander"):
    """Opens the fight with the wanderer that has come."""

    party: int
    turn: int
    checksum: int  # After an undo, another may come in the same turn.

    @classmethod
    def of(cls, party: int, turn: int, wanderer: str) -> Self:
        return cls(party, turn, key_of(wanderer))


class Checks(Control, frozen=True, tag="checks"):
    """The Check… button, and its menu of who makes the check."""

    party: int


class CheckAs(Control, frozen=True, tag="checkas"):
    """The menu of the checks that a member can make."""

    party: int
    member: int


class BlindResult(Control, frozen=True, tag="result"):
    """Shows the GM how a blind check or roll fell."""

    party: int
    version: int  # Of the id's fight, or of the party if that is 0.


# Magic


class Aim(Control, frozen=True, tag="aim"):
    """The menu of targets for a spell that has gone off. It is never used up, as undo needs it."""

    caster: int
    party: int  # 0 in a fight.


class Person(Control, frozen=True, tag="person"):
    """The GM's word on whether a spell's target is a person."""

    caster: int
    party: int  # 0 in a fight.
    answer: Literal["yes", "no"]


class Power(Control, frozen=True, tag="power"):
    """A power's button, and its menu of targets."""

    user: int
    power: int  # The key of its name.


class Memorize(Control, frozen=True, tag="memorize"):
    """The menu of spells for a member's empty slots of one level."""

    party: int
    member: int
    level: int


class ForgetSpell(Control, frozen=True, tag="unlearn"):
    """The menu of the spells that a member has ready, to empty their slots."""

    party: int
    member: int


# Pack


class UseItem(Control, frozen=True, tag="item"):
    """The menu of an item's targets."""

    user: int
    item: int  # A checksum of its name.


class ShootWith(Control, frozen=True, tag="ammunition"):
    """The menu of targets for a shot with chosen ammunition."""

    shooter: int
    ammunition: int  # A checksum of its name.


# Stunts


class TryAs(Control, frozen=True, tag="try"):
    """Opens the form in which a stunt is tried."""

    actor: int


class RuleOn(Control, frozen=True, tag="rule"):
    """Opens the form in which the GM rules on a stunt."""

    stunt: int


# Rounds


class Initiative(Control, frozen=True, tag="init"):
    """Begins the fight."""


class Done(Control, frozen=True, tag="done"):
    """Passes for the rest of the step."""


class Next(Control, frozen=True, tag="next"):
    """Goes on to the next step."""


class AllAttack(Control, frozen=True, tag="all"):
    """Has the whole acting side attack."""


class More(Control, frozen=True, tag="more"):
    """The More… button, and its menu of who acts."""


class Deed(Control, frozen=True, tag="deed"):
    """The menu of all that a combatant can do now."""

    actor: int


class CastAt(Control, frozen=True, tag="castat"):
    """The menu of targets for a spell that is about to be cast."""

    caster: int
    spell: int  # The key of its name.


class EdgeAttack(Control, frozen=True, tag="edge"):
    """The menu of targets for an attack with advantage, against cover, or the like."""

    attacker: int
    kind: Kind
    edge: Literal["advantage", "cover", "power", "backstab", "ambush", "subdue"]


# Encounter


class Join(Control, frozen=True, tag="join"):
    """Join, on the tracker."""


class JoinParty(Control, frozen=True, tag="enroll"):
    """Join, on the party's card."""

    party: int


class ChooseCharacter(Control, frozen=True, tag="choose"):
    """The menu of saved characters to join with."""


class CharacterForm(Control, frozen=True, tag="form"):
    """Opens the form for a character who is to join."""

    party: str = ""  # Its number, if a party's Join was pressed. Older ids have an empty detail.


class Meet(Control, frozen=True, tag="meet"):
    """What the party does in place of fighting."""

    choice: Literal["flee", "parley", "wait"]


class Reaction(Control, frozen=True, tag="reaction"):
    """Shows the GM the monsters' reaction."""


class GmView(Control, frozen=True, tag="gm"):
    """Shows the GM what the tracker hides."""


class Reveal(Control, frozen=True, tag="reveal"):
    """The menu of hidden combatants."""


class Front(Control, frozen=True, tag="front"):
    """The menu of how many of the GM's can reach the party."""


class Undo(Control, frozen=True, tag="undo"):
    """Asks whether to take back the last change."""


class ConfirmUndo(Control, frozen=True, tag="undoit"):
    """Takes back the change that was asked about."""

    basis: int
    scope: Literal["party"] | None = None  # If given, the id's fight is a party's number.


class End(Control, frozen=True, tag="end"):
    """Ends the fight."""


# Party


class ShowParty(Control, frozen=True, tag="party"):
    """Brings the party's card back."""

    party: int


class OfferRest(Control, frozen=True, tag="rest"):
    """Asks the GM how long the party rests."""

    party: int


class Rest(Control, frozen=True, tag="restfor"):
    """The button for a night's rest, or the menu of longer ones."""

    party: int
    length: Literal["night", "longer"]


class Treasure(Control, frozen=True, tag="treasure"):
    """Opens the form that shares out a hoard."""

    party: int


class RollUp(Control, frozen=True, tag="rollup"):
    """Rolls the scores of a character who is to join."""

    party: int  # 0 for whichever fight or party is here.


class PickClass(Control, frozen=True, tag="class"):
    """One of the classes that rolled scores allow."""

    roller: int
    key: int  # It tells one roll from another.
    scores: str  # Two digits for each, in the order that they were rolled.
    calling: int  # Its place among the classes.
    party: int | None = None  # As in `RollUp`. With none, the character is only saved.


class JoinAs(Control, frozen=True, tag="joinas"):
    """Join, under a character that has just been rolled up."""

    sheet: str  # Its id.

    def uses_up(self) -> tuple[Control, ...]:
        return (self,)


class Award(Control, frozen=True, tag="award"):
    """Shares out the XP that a fight left."""

    party: int
    spoils: int

    def uses_up(self) -> tuple[Control, ...]:
        return (self,)


class LevelUp(Control, frozen=True, tag="level"):
    """Raises a member to a level that is due."""

    party: int
    member: int
    level: int

    def uses_up(self) -> tuple[Control, ...]:
        return (self,)


class Grant(Control, frozen=True, tag="grant"):
    """The GM's Confirm, under a player's request."""

    party: int
    petition: int

    def uses_up(self) -> tuple[Control, ...]:
        return self, Decline(self.party, self.petition)


class Decline(Control, frozen=True, tag="decline"):
    """The button beside Confirm."""

    party: int
    petition: int

    def uses_up(self) -> tuple[Control, ...]:
        return self, Grant(self.party, self.petition)


class UpdateSheet(Control, frozen=True, tag="sheet"):
    """Saves a member as its player's sheet."""

    party: int
    member: int
    channel: int | None = None  # The party's, if the button may be in another.

    def uses_up(self) -> tuple[Control, ...]:
        return (self,)


class UpdateParty(Control, frozen=True, tag="update"):
    """Gives a member the stats of its saved sheet."""

    channel: int  # The party's, which may not be the one that the button is in.
    party: int
    member: int


# Sheet


class MySheet(Control, frozen=True, tag="mysheet"):
    """The My sheet button, and its menu of whose."""

    party: int


class ShowSheet(Control, frozen=True, tag="sheetof"):
    """Goes back to a member's sheet, or turns its menu for memorizing to a spell level."""

    party: int
    member: int
    level: int = 0


class PickFeat(Control, frozen=True, tag="feat"):
    """A sheet's menu of spells to cast, or of items and powers to use."""

    party: int
    member: int
    verb: Literal["cast", "use"]


class AimFeat(Control, frozen=True, tag="featon"):
    """The menu of targets for what was picked from a sheet."""

    party: int
    member: int
    feat: int  # The key of its kind and name.


class TakeRank(Control, frozen=True, tag="rank"):
    """Moves a member to the front or the rear, between fights."""

    party: int
    member: int
    rank: Literal["front", "rear"]


class AddGear(Control, frozen=True, tag="gear"):
    """Opens the form that adds to a member's pack."""

    party: int
    member: int


# Library


class MonsterForm(Control, frozen=True, tag="paste"):
    """Opens the form for a stat block."""


class SheetForm(Control, frozen=True, tag="sheetform"):
    """Opens the form for a character who is only to be saved."""


# Tables


class TableForm(Control, frozen=True, tag="tableform"):
    """Opens the form for a random table."""


class MendTable(Control, frozen=True, tag="mendtable"):
    """Opens a refused table in its form."""

    key: int  # What was typed is stored under it.


# Preview


class Accept(Control, frozen=True, tag="accept"):
    """Plays the line that a preview shows."""

    key: int  # The preview is stored under it.


class Mend(Control, frozen=True, tag="mend"):
    """Opens a preview's line in a form, or a refused form again."""

    key: int


class Fix(Control, frozen=True, tag="fix"):
    """A button of an older release, which says that it has expired."""


class FixForm(Control, frozen=True, tag="refix"):
    """Another such button."""


class PickValue(Control, frozen=True, tag="value"):
    """The menu of values that a pasted block leaves open."""

    key: str  # The question is kept under it.


# General


class Answer(Control, frozen=True, tag="answer"):
    """One answer to a private question."""

    key: str
    place: int


class HelpTopic(Control, frozen=True, tag="help"):
    """Opens another page of /help."""

    topic: int  # The key of its full name.


class Forget(Control, frozen=True, tag="forget"):
    """Confirms /forget."""

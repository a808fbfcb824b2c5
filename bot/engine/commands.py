"""What can be asked of a fight. Combatants are named by id; `who` is whoever acts or is changed."""

from typing import Literal, NamedTuple

from msgspec import Struct

from bot.engine.casting import Spent
from bot.engine.personal import Phrase, Text, UserId
from bot.engine.rolls import Kind
from bot.notation.checks import PlainChance
from bot.notation.coins import NO_COINS
from bot.notation.consequences import Consequences
from bot.notation.expression import Term
from bot.notation.formula.rolls import Expression
from bot.notation.pack import Belongings, Item, Stack
from bot.notation.random_tables.table import RandomTable
from bot.notation.stats import Damage, Effect, Stats

Ids = tuple[int, ...]
Surprise = Literal["roll", "nobody", "party", "monsters"]
How = Literal["fighting", "flee", "free"]
DecidedBy = Literal["works", "fails", "attack", "missile", "save", "check"]
Role = Literal["co-gm", "player"]
Stance = Literal["ally", "neutral", "hostile"]


class Command(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    """Something that is asked of a fight.

    Each command has a tag of its own, which is stored, so a class can be renamed and a tag cannot.
    """


class Situation(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    """What the table grants one attack. None is an option that was not given."""

    advantage: int = 0
    cover: int = 0
    prowess: int | None = None
    power: bool = False
    damage: Damage | None = None  # It is rolled in place of the weapon's own damage.
    times: int = 1
    backstab: bool = False
    bonus: int = 0  # It is added to the attack roll, in the system's own dice.


MOST_BONUS = 10
ORDINARY = Situation()


class Recruit(Struct, frozen=True, forbid_unknown_fields=True):
    """One combatant, or a number of copies, on the way into a fight."""

    name: str
    stats: Stats
    side: str
    player: int | None = None
    member: int | None = None  # Its id in the camp, if it comes from the party.
    count: Term | None = None
    notes: tuple[str, ...] = ()
    used_today: tuple[Spent, ...] = ()
    belongings: Belongings | None = None  # What its notes come to, if it is to have a pack.


class Origin(Struct, frozen=True, forbid_unknown_fields=True):
    """Who made a petition, where, and about whom."""

    asker: UserId = None
    channel: int = 0
    fight: int = 0  # The fight's number, unless the petition was made between fights.
    members: Ids = ()
    is_newcomer: bool = False  # The asker has yet to be admitted, and asks just that.
    is_offer: bool = False  # The party, or a role in it, is offered to `asker`, who must accept.


class Petition(Struct, frozen=True, forbid_unknown_fields=True):
    """A player's command that waits for the GM. It is read afresh when it is granted."""

    id: int
    command: Text
    options: dict[Text, Phrase | int | bool]
    reason: Phrase = ""  # What the GM was told that it does.
    origin: Origin = Origin()


# Effects


class ChangeHp(Command, frozen=True, tag="changehp"):
    who: Ids
    change: Literal["-", "+", "="]
    amount: Term
    half: Ids = ()
    damage_type: str = ""


class Save(Command, frozen=True, tag="save"):
    who: Ids
    effect: Effect
    damage: Term | None = None


class AddCondition(Command, frozen=True, tag="addcondition"):
    who: Ids
    name: str
    rounds: int | None = None
    prowess: int | None = None
    defense: int | None = None
    lasting: bool | None = None
    effect: Effect = Effect()  # Its modifiers, and how long it lasts if `rounds` does not say.


class RemoveCondition(Command, frozen=True, tag="removecondition"):
    who: Ids
    name: str


# Combat


class Attack(Command, frozen=True, tag="attack"):
    kind: Kind
    who: Ids
    targets: Ids = ()
    weapon: Text = ""
    situation: Situation = ORDINARY
    force: bool = False
    is_slow: bool = False  # Its step has come, and it waits for the round to close.
    ammunition: Item | None = None
    subdue: bool = False
    finishes: bool = False  # Its targets were subdued already when it was given.

    @property
    def verb(self) -> str:
        return "shoot" if self.kind == "missile" else "subdue" if self.subdue else "melee"


class AllAttack(Command, frozen=True, tag="allattack"):
    who: Ids


class SetFront(Command, frozen=True, tag="front"):
    width: int | None  # None lets any number reach the party.


class Retreat(Command, frozen=True, tag="retreat"):
    who: Ids
    how: How = "fighting"


class Parry(Command, frozen=True, tag="parry"):
    who: Ids
    ally: int | None = None


class Shield(Command, frozen=True, tag="shield"):
    who: Ids
    hit: int | None = None


# Dungeon


class Wanderers(NamedTuple):
    """A table of wandering monsters, as the GM lists it."""

    table: RandomTable
    omens: tuple[int, ...] = ()  # The places of the rows that are neither monsters nor a room.


class Explore(Command, frozen=True, tag="explore"):
    """Sets the party out, if it is not yet exploring, and lets `turns` pass.

    A field that is None leaves its setting as it is.
    """

    turns: int = 0
    along: Ids | None = None
    wanderers: Wanderers | None = None
    listed_from: tuple[int, ...] = ()  # The users whose monsters and rooms `wanderers` name.


class CatchUp(Command, frozen=True, tag="catchup"):
    """Brings members who were left at home into the expedition."""

    who: Ids


class Light(Command, frozen=True, tag="light"):
    who: Ids


class Return(Command, frozen=True, tag="return"):
    pass


class Check(Command, frozen=True, tag="check"):
    who: Ids  # A plain chance may be nobody's.
    what: str | PlainChance
    bonus: int = 0


class RollBlind(Command, frozen=True, tag="rollblind"):
    who: Ids  # The roller's character, if there is one.
    expression: Expression
    table: RandomTable | None = None  # The one whose die the expression is.


# Magic


class Cast(Command, frozen=True, tag="cast"):
    who: Ids
    spell: Text
    targets: Ids = ()
    untargeted: bool = False  # Between fights it goes off with no target, and waits for none.


class Aim(Command, frozen=True, tag="aim"):
    """Targets for a spell that went off without any, or the GM's word that they are persons."""

    who: Ids
    targets: Ids = ()
    person: bool | None = None


class Memorize(Command, frozen=True, tag="memorize"):
    who: Ids
    add: tuple[str, ...] = ()
    forget: tuple[str, ...] = ()


class Use(Command, frozen=True, tag="use"):
    who: Ids
    power: Text
    targets: Ids = ()
    item: Item | None = None  # If it is an item that is used, `power` is only what to call it.


class Turn(Command, frozen=True, tag="turn"):
    who: Ids
    targets: Ids = ()


# Pack


class Change(NamedTuple):
    stack: Stack  # A negative count takes away.
    is_of_charges: bool = False  # The count is of the charges of one that is carried.


class ChangePack(Command, frozen=True, tag="changepack"):
    who: Ids
    changes: tuple[tuple[Change, ...], ...]  # Each of `who` has its own.


class Give(Command, frozen=True, tag="give"):
    who: Ids
    item: Item
    count: int
    to: int


# Stunts


class Try(Command, frozen=True, tag="try"):
    """A stunt, in its player's own words."""

    who: Ids  # Between fights it may be nobody's.
    words: Phrase
    targets: Ids = ()


class Rule(Command, frozen=True, tag="rule"):
    """The GM's ruling on a stunt that waits."""

    stunt: int
    by: DecidedBy
    follows: Consequences = Consequences()  # It holds the save, if there is one.
    ability: str = ""  # That of a check.


# Rounds


class Initiative(Command, frozen=True, tag="initiative"):
    pass


class Next(Command, frozen=True, tag="next"):
    pass


class Pass(Command, frozen=True, tag="pass"):
    who: Ids


class Wield(Command, frozen=True, tag="wield"):
    who: Ids
    routine: int


class Cancel(Command, frozen=True, tag="cancel"):
    who: Ids


class CheckMorale(Command, frozen=True, tag="morale"):
    who: Ids
    modifier: int = 0


# Encounter


class Start(Command, frozen=True, tag="start"):
    gm: int | None
    system: str
    title: str = "Encounter"
    distance: Term | None = None
    unit: str = "ft"
    surprised: Surprise = "roll"
    reaction: int = 0
    recruits: tuple[Recruit, ...] = ()
    notes: tuple[str, ...] = ()  # The notes of a prepared room.


class Meet(Command, frozen=True, tag="meet"):
    """The party's choice, when it is not to fight. `who` lists those who might speak for it."""

    choice: Literal["flee", "parley", "wait"]
    who: Ids = ()


class React(Command, frozen=True, tag="react"):
    modifier: int = 0


class Add(Command, frozen=True, tag="add"):
    recruits: tuple[Recruit, ...]


class Edit(Command, frozen=True, tag="edit"):
    stats: dict[int, Stats]
    side: str | None = None
    player: int | None = None
    notes: tuple[str, ...] = ()


class Remove(Command, frozen=True, tag="remove"):
    who: Ids


class SetStance(Command, frozen=True, tag="stance"):
    side: str
    stance: Stance


class Unseen(Command, frozen=True, tag="unseen"):
    """A command for the hidden combatants, whose ids are counted apart from the fight's."""

    command: "Add | Edit | Remove | ChangeHp | AddCondition | RemoveCondition | Save"


class Reveal(Command, frozen=True, tag="reveal"):
    who: Ids


class HandOver(Command, frozen=True, tag="handover"):
    gm: int


class GiveRole(Command, frozen=True, tag="role"):
    """Makes a user a co-GM of the party, or a player again."""

    user: int
    role: Role


class End(Command, frozen=True, tag="end"):
    pass


# Party


class Rest(Command, frozen=True, tag="rest"):
    days: int = 1
    full: bool = False


class Award(Command, frozen=True, tag="award"):
    who: Ids
    xp: int = 0
    gold: int = 0
    reason: str = ""
    spoils: int | None = None  # The id of the spoils that the award uses up.
    copper: int = 0  # It is besides the gold, and less than a gold piece.
    things: ChangePack | None = None  # What is found with the coins.


class ChangeGold(Command, frozen=True, tag="changegold"):
    who: Ids
    change: Literal["-", "+", "="]
    amount: Term  # Of gold pieces.
    silver: Term = NO_COINS
    copper: Term = NO_COINS


class LevelUp(Command, frozen=True, tag="levelup"):
    who: Ids
    max_hp: int | None = None


class Leave(Command, frozen=True, tag="leave"):
    who: Ids
    is_expulsion: bool = False  # By the GM, so that a player who has nobody left must ask again.
    absentees: tuple[int, ...] = ()  # Users who have left already, and now must ask again too.


class Ask(Command, frozen=True, tag="ask"):
    command: str
    options: dict[str, str | int | bool]
    reason: str
    origin: Origin = Origin()


class Decline(Command, frozen=True, tag="decline"):
    petition: Petition


# The commands that can be held until their step, and so are stored with the fight.
Order = Attack | Retreat | Cast | Use | Turn | Try
# These orders take the place of all the round's blows, even those struck in reply.
InPlaceOfBlows = Use | Turn | Try
AnyCommand = (
    ChangeHp
    | Save
    | AddCondition
    | RemoveCondition
    | Attack
    | AllAttack
    | SetFront
    | Retreat
    | Parry
    | Shield
    | Explore
    | CatchUp
    | Light
    | Return
    | Check
    | RollBlind
    | Cast
    | Aim
    | Memorize
    | Use
    | Turn
    | ChangePack
    | Give
    | Try
    | Rule
    | Initiative
    | Next
    | Pass
    | Wield
    | Cancel
    | CheckMorale
    | Start
    | Meet
    | React
    | Add
    | Edit
    | Remove
    | SetStance
    | Unseen
    | Reveal
    | HandOver
    | GiveRole
    | End
    | Rest
    | Award
    | ChangeGold
    | LevelUp
    | Leave
    | Ask
    | Decline
)

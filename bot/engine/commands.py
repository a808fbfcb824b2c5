"""What can be asked of a fight. Combatants are named by id; `who` is whoever acts or is changed."""

from typing import Literal

from msgspec import Struct

from bot.engine.options import System
from bot.engine.rolls import Kind
from bot.notation.expression import Term
from bot.notation.stats import Stats

Ids = tuple[int, ...]
Surprise = Literal["roll", "nobody", "party", "monsters"]
How = Literal["fighting", "flee", "free"]


class Command(Struct, frozen=True, tag=str.lower, omit_defaults=True):
    pass


class Situation(Struct, frozen=True, omit_defaults=True):
    """What the table grants one attack. None is an option that was not given."""

    advantage: int = 0
    cover: int = 0
    prowess: int | None = None
    power: bool = False


ORDINARY = Situation()


class Recruit(Struct, frozen=True):
    """One combatant, or a number of copies, on the way into a fight."""

    name: str
    stats: Stats
    side: str
    player: int | None = None
    count: Term | None = None
    spent_today: tuple[str, ...] = ()


class Start(Command, frozen=True):
    gm: int
    system: System
    title: str = "Encounter"
    distance: Term | None = None
    unit: str = "ft"
    surprised: Surprise = "roll"
    reaction: int = 0
    recruits: tuple[Recruit, ...] = ()


class Add(Command, frozen=True):
    recruits: tuple[Recruit, ...]


class Edit(Command, frozen=True):
    stats: dict[int, Stats]
    side: str | None = None
    player: int | None = None


class Remove(Command, frozen=True):
    who: Ids


class HandOver(Command, frozen=True):
    gm: int


class End(Command, frozen=True):
    pass


class Initiative(Command, frozen=True):
    pass


class Next(Command, frozen=True):
    pass


class Attack(Command, frozen=True):
    kind: Kind
    who: Ids
    targets: Ids = ()
    weapon: str = ""
    situation: Situation = ORDINARY
    force: bool = False


class AllAttack(Command, frozen=True):
    who: Ids


class Retreat(Command, frozen=True):
    who: Ids
    how: How = "fighting"


class Parry(Command, frozen=True):
    who: Ids
    ally: int | None = None


class Cast(Command, frozen=True):
    who: Ids
    spell: str


class Cancel(Command, frozen=True):
    who: Ids


class Shield(Command, frozen=True):
    who: Ids
    hit: int | None = None


class ChangeHp(Command, frozen=True):
    who: Ids
    change: Literal["-", "+", "="]
    amount: Term
    half: Ids = ()


class AddCondition(Command, frozen=True):
    who: Ids
    name: str
    rounds: int | None = None
    prowess: int | None = None
    defense: int | None = None


class RemoveCondition(Command, frozen=True):
    who: Ids
    name: str


# The commands that can be held until their step, and so are stored with the fight.
Order = Attack | Retreat | Cast

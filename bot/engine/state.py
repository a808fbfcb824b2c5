"""A fight as it stands. Everything here is stored."""

from collections.abc import Iterable
from itertools import combinations
from typing import Self

from msgspec import Struct, field
from msgspec.structs import astuple, replace

from bot import limits
from bot.engine.combatant import SLAIN as SLAIN
from bot.engine.combatant import Combatant as Combatant
from bot.engine.combatant import Parrying as Parrying
from bot.engine.commands import Ids, Order, Petition, Stance, Turn, Use
from bot.engine.expedition import Expedition
from bot.engine.lifetimes import (
    ForFight,
    ForGood,
    ForRound,
    NeverUndone,
    Superseded,
)
from bot.engine.personal import Name, Phrase, Text, UserId, forgotten
from bot.engine.rolls import Roll
from bot.notation.text import visible

PARTY = "Party"
MONSTERS = "Monsters"


class Suffered(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    """What an effect did to one victim, so that a shield can take it back."""

    conditions: tuple[Text, ...] = ()
    foes: Ids = ()  # Those whom it was parted from.
    hp: int = 0
    max_hp: int = 0
    levels: int = 0
    xp: int = 0
    kills: bool = False

    def __add__(self, other: "Suffered") -> "Suffered":
        both = zip(astuple(self), astuple(other), strict=True)
        return replace(Suffered(*(one + two for one, two in both)), kills=self.kills or other.kills)


Sting = Suffered  # Its released name.


class OpenHit(Struct, frozen=True, forbid_unknown_fields=True):
    """A hit that a shield can still answer."""

    id: int
    victim: int
    attacker: Name
    roll: Roll
    damage: int
    plain_damage: int
    round: int
    step: int
    sting: Superseded[Suffered | None] = None
    has_waited: bool = False  # Its victim's side has had a step since.
    riders: Suffered | None = None
    is_seen: bool = False  # Its victim's player has acted since, or the GM has closed a step.


class Place(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    """A step's place in the round: its initiative and any rerolls, or none if it came late."""

    side: Text
    rolls: tuple[int, ...] = field(default_factory=lambda: ())  # The log lists it even if empty.
    who: Ids = ()  # Those whose step it is, unless it is the whole side's.
    name: Name = ""  # What they are called.
    bonus: int = 0  # To the first roll.

    @property
    def called(self) -> str:
        return self.name or self.side

    def holds(self, combatant: Combatant) -> bool:
        return combatant.side == self.side and (not self.who or combatant.id in self.who)


class Spoils(Struct, frozen=True, forbid_unknown_fields=True):
    """The XP of a fight that has ended, until it is awarded."""

    id: int
    title: Text
    xp: int
    members: Ids


class Departure(Struct, frozen=True, forbid_unknown_fields=True):
    """A member who left the party dead or the worse for wear, and so can't simply join again."""

    name: Name
    player: UserId
    was_slain: bool


class Cause(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    """The command that made a version of a camp, so that undo can say what stands in its way."""

    label: Phrase
    channel: int
    fight: int = 0  # Its number, unless the command came between fights.
    is_opening: bool = False
    undoes: int = 0  # The version of the camp that it took back.


class Fight(Struct, omit_defaults=True, forbid_unknown_fields=True):
    """A fight as it stands.

    A party is kept as one too, its camp, so that the same commands work between fights. So are the
    hidden, until they are revealed.
    """

    title: ForFight[Text]
    gm: ForGood[UserId]
    system: ForFight[Text]
    distance: ForFight[Text] = ""
    reaction: ForFight[int] = 7
    surprised: ForFight[Text] = ""  # The one side that is.
    combatants: ForFight[dict[int, Combatant]] = {}
    numbers: ForFight[dict[Name, int]] = {}  # The highest that each kind has been given.
    last_id: NeverUndone[int] = 0  # So that no old button finds a new owner.

    round: ForRound[int] = 0
    step: ForRound[int] = 0  # Counts every step of the fight; 0 until initiative is rolled.
    order: ForRound[tuple[Place, ...]] = ()
    acting: ForRound[Text | None] = None  # None in the spell step.
    held: ForFight[tuple[Order, ...]] = ()
    hits: ForFight[tuple[OpenHit, ...]] = ()
    morale_checks: ForFight[tuple[tuple[Text, Text], ...]] = ()  # Each side and cause checked.
    cleared: ForFight[tuple[tuple[Text, Text], ...]] = ()  # Each removed casualty's side and fate.

    ended: ForFight[bool] = False
    ended_open: ForFight[bool] = False  # Whether its secrets were open at the end.
    notes: Superseded[dict[str, tuple[str, ...]]] = {}
    cleared_xp: ForFight[int] = 0  # Of the foes in `cleared`.
    petitions: NeverUndone[tuple[Petition, ...]] = ()  # A camp's.
    stances: ForFight[dict[Text, Stance]] = {}  # Toward the party. It is replaced, not changed.
    ambush: "ForFight[Fight | None]" = None
    declaring: ForRound[bool] = False  # The round is in its declarations, and no side acts yet.
    has_blows: ForFight[bool] = False
    reaction_modifier: ForFight[int] = 0

    party: ForFight[int | None] = None  # Its number. A fight from before parties has none yet.
    party_version: ForFight[int] = 0  # The version of the camp that the members here agree with.
    wrote: Superseded[int] = 0

    is_camp: ForGood[bool] = False
    usual_system: ForGood[Text] = ""  # The table's, when the camp took its last fight's `system`.
    spoils: ForGood[tuple[Spoils, ...]] = ()
    departed: ForGood[tuple[Departure, ...]] = ()
    # The members in each running fight, by its channel. It is replaced, not changed.
    seats: NeverUndone[dict[int, Ids]] = {}
    is_strict: NeverUndone[bool] = False  # Its GM has set `trust`, which holds in every thread.
    cause: NeverUndone[Cause | None] = None

    room_notes: ForFight[tuple[Text, ...]] = ()
    party_change: ForFight[int] = 0  # The version of the camp that the last command made, if any.
    choices: ForFight[tuple[Text, ...]] = ()  # Those that the party has made before initiative.
    actors: ForRound[Ids] = ()  # Whose step it is, unless it is the whole acting side's.

    expedition: ForGood[Expedition | None] = None
    returned: ForGood[Ids] = ()  # Those whom awards go to, until the next rest or fight.

    def copy(self) -> Self:
        combatants = {key: replace(each) for key, each in self.combatants.items()}
        return replace(self, combatants=combatants, numbers=dict(self.numbers))

    def new_id(self) -> int:
        self.last_id += 1
        return self.last_id

    def these(self, ids: Iterable[int]) -> list[Combatant]:
        """Those of `ids` who have not been removed."""
        return [self.combatants[each] for each in ids if each in self.combatants]

    def namesake(self, name: str) -> Combatant | None:
        everyone = self.combatants.values()
        return next((each for each in everyone if visible(each.name) == visible(name)), None)

    def members(self, side: str | None) -> list[Combatant]:
        return [each for each in self.combatants.values() if each.side == side]

    def sides(self) -> list[str]:
        """The party first, then in order of arrival."""
        sides = dict.fromkeys([each.side for each in self.combatants.values()])
        return sorted(sides, key=lambda side: side != PARTY)

    def fighting_sides(self) -> set[str]:
        return {each.side for each in self.combatants.values() if each.able}

    def users(self) -> set[int]:
        players = {each.player for each in self.combatants.values() if each.player is not None}
        return players if self.gm is None else players | {self.gm}

    def without(self, user_id: int) -> Self:
        """A copy that has forgotten a user. Their combatants pass to the GM."""
        return forgotten(self, user_id, {})

    def fights_of(self, member: Combatant) -> list[int]:
        """The channels of the running fights that a member of this camp is in."""
        return [channel for channel, seated in self.seats.items() if member.id in seated]

    def goes_along(self, member: Combatant) -> bool:
        """Is a member of this camp with the party, and not left at home?"""
        return not (self.expedition and member.id in self.expedition.at_home)

    @property
    def called(self) -> str:
        """What a message calls it."""
        return "the party" if self.is_camp else "this fight"

    def is_surprised(self, side: str) -> bool:
        return self.round == 0 and side == self.surprised

    def is_caught(self, combatant: Combatant) -> bool:
        """Is it surprised? Those who lay in wait are not, even if their side is."""
        return self.is_surprised(combatant.side) and not combatant.was_hidden

    def can_strike(self, combatant: Combatant) -> bool:
        if combatant.casting or combatant.stats.harmless or self.is_busy(combatant):
            return False
        return combatant.able and not self.is_caught(combatant)

    @property
    def is_spell_step(self) -> bool:
        return self.acting is None and self.step > 0 and not self.declaring

    def are_foes(self, one: str, other: str) -> bool:
        if one == other or not self.stances:
            return one != other
        stances = {"ally" if side == PARTY else self.stances.get(side) for side in (one, other)}
        return "neutral" not in stances and stances != {"ally"}

    def foes_of(self, side: str) -> list[Combatant]:
        """Those still in the fight."""
        return [e for e in self.combatants.values() if not e.out and self.are_foes(side, e.side)]

    def is_decided(self) -> bool:
        sides = self.contending_sides()
        if not self.stances:
            return len(sides) < 2
        return not any(self.are_foes(*pair) for pair in combinations(sides, 2))

    def is_busy(self, combatant: Combatant) -> bool:
        """A power takes the place of the round's blows, from the moment that it is ordered."""
        if combatant.busy or not self.held:
            return combatant.busy
        return any(combatant.id in each.who for each in self.held if isinstance(each, Use | Turn))

    def contending_sides(self) -> set[str]:
        """Those that can fight, bar one whose last fighters are charmed by the only other."""
        sides = self.fighting_sides()
        if len(sides) != 2 or not any(each.conditions for each in self.combatants.values()):
            return sides
        able = (each for each in self.combatants.values() if each.able)
        return {
            each.side for each in able if not any(map(each.is_charmed_by, sides - {each.side}))
        } or sides

    def notes_on(self, combatant: Combatant) -> tuple[str, ...]:
        """Released, and so kept for scripts."""
        return combatant.notes

    def add_notes(self, combatant: Combatant, notes: tuple[str, ...]) -> None:
        combatant.notes = tuple(dict.fromkeys((*combatant.notes, *notes)))
        limits.BLOCK.check(sum(map(len, combatant.notes)), f"{combatant.kind} has too many notes.")

    def acts(self, combatant: Combatant) -> bool:
        """Is this its step?"""
        return combatant.side == self.acting and (not self.actors or combatant.id in self.actors)

    def acting_now(self) -> list[Combatant]:
        return [each for each in self.combatants.values() if self.acts(each)]

    def place_of(self, combatant: Combatant) -> int:
        """How many steps come before its own. One that has none comes after them all."""
        places = (number for number, each in enumerate(self.order) if each.holds(combatant))
        return next(places, len(self.order))

    def places_left(self) -> tuple[Place, ...]:
        """The open step's, and then those still to come."""
        if self.acting is None:
            return self.order if self.declaring else ()
        steps = [(each.side, each.who) for each in self.order]
        return self.order[steps.index((self.acting, self.actors)) :]

    def has_step_left(self, combatant: Combatant) -> bool:
        """Is its step in this round open, or still to come?"""
        return any(each.holds(combatant) for each in self.places_left())

    def step_is_over(self, side: str) -> bool:
        """Has `side` no step left to close in this round? Released, and so kept for scripts."""
        return all(each.side != side for each in self.places_left())

    def engage(self, one: Combatant, other: Combatant) -> None:
        """`other` becomes the first of `one`'s foes."""
        one.foes = (other.id, *_without(one.foes, other.id))
        if one.id not in other.foes:
            other.foes += (one.id,)

    def part(self, leaver: Combatant, foes: Iterable[int] | None = None) -> None:
        for foe in self.these(leaver.foes if foes is None else foes):
            foe.foes = _without(foe.foes, leaver.id)
            leaver.foes = _without(leaver.foes, foe.id)


def _without(ids: tuple[int, ...], gone: int) -> tuple[int, ...]:
    return tuple([each for each in ids if each != gone]) if gone in ids else ids

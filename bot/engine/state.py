"""A fight as it stands. Everything here is stored."""

from bisect import bisect_left
from collections.abc import Container, Iterable
from itertools import combinations
from typing import Self

from msgspec import Struct
from msgspec.structs import replace

from bot import limits
from bot.engine.commands import Order, Petition, Stance, Turn, Use
from bot.engine.conditions import BROKEN, HELPLESS, OUT, Condition
from bot.engine.rolls import Roll
from bot.notation.stats import Stats

PARTY = "Party"
MONSTERS = "Monsters"
ROOM = ""  # The key of the notes that are on no combatant.
_HEART_SCORES = (5, 8, 12, 15)  # The highest with each HEART, from −2 up.


class Parrying(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    ally: int | None = None
    outlasted: tuple[str, ...] = ()  # The sides that have had a step since.
    late_in: int = 0  # The step it began in, if that was too late to meet the step's attacks.


class Combatant(Struct, omit_defaults=True, forbid_unknown_fields=True, gc=False):
    """Every field holds an immutable value, so a shallow copy is a whole one.

    For the same reason it is in no cycle, and the garbage collector need not track the copies.
    """

    id: int
    name: str
    kind: str  # `Goblin`, for `Goblin 3`.
    side: str
    stats: Stats  # Its hit points are kept in `hp` and `max_hp`, not here.
    hp: int
    max_hp: int
    player: int | None = None  # None for the GM's own.
    weapon: int | None = None  # The melee routine last chosen.
    foes: tuple[int, ...] = ()  # Whoever it is engaged with.
    conditions: tuple[Condition, ...] = ()
    spent: tuple[str, ...] = ()  # Shield uses and powers that return with the next encounter.
    spent_today: tuple[str, ...] = ()
    parry: Parrying | None = None
    attacks_owed: int = 0  # Given up to parry.

    # What has happened this round.
    spell: str = ""
    spell_cast: bool = False  # It has gone off, so that nothing can spoil it now.
    fought: tuple[int, ...] = ()  # Foes whose pair with it has resolved.
    dealt: tuple[int, ...] = ()  # The foe that each attack after the first goes at.
    charged: bool = False
    attacked: bool = False
    shot: bool = False
    struck: bool = False
    retreated: bool = False
    hurt: int = 0
    attack_step: int = 0

    # What a member of the party has besides.
    member: int | None = None  # In a fight, its id in the camp.
    xp: int | None = None
    gold: int = 0
    away: int = 0  # In the camp, how many running fights it is in.

    downed: bool = False  # At 0 hit points or fewer, and only unconscious.
    wounded_in: int | None = None  # The round of its first wound, if it regenerates.
    burned: int = 0  # Damage that it cannot regenerate.
    spell_targets: tuple[int, ...] = ()
    spell_told: bool = False  # Its spell has been announced, as cast or as lost.
    unaimed: str = ""  # A spell that has gone off, and waits for its targets or the GM's word.
    busy: bool = False  # It has used a power this round.
    passed: bool = False  # It has done all that it will in this step.

    def open_round(self) -> None:
        self.spell = ""
        self.fought = self.dealt = ()
        self.charged = self.attacked = self.shot = self.struck = self.retreated = False
        self.hurt = self.attack_step = 0
        self.spell_cast = self.spell_told = self.busy = self.passed = False
        self.unaimed, self.spell_targets = "", ()

    def condition_among(self, names: Container[str]) -> str:
        for condition in self.conditions:
            if condition.name in names:
                return condition.name
        return ""

    @property
    def out(self) -> str:
        """Why it is out of the fight: slain, fled or surrendered. Empty while it is in."""
        if self.hp <= 0 and not self.downed:
            return "slain"
        return self.condition_among(OUT) if self.conditions else ""

    @property
    def helpless(self) -> str:
        return self.condition_among(HELPLESS) if self.conditions else ""

    @property
    def able(self) -> bool:
        return self.hp > 0 and not (self.conditions and (self.out or self.helpless))

    @property
    def broken(self) -> bool:
        return bool(self.conditions and self.condition_among((BROKEN.name,)))

    def is_charmed_by(self, side: str) -> bool:
        return bool(self.conditions) and any(each.side == side for each in self.conditions)

    @property
    def notes_key(self) -> str:
        """Copies share their notes, which may be long."""
        return self.name if self.player else self.kind

    @property
    def heart(self) -> int:
        """With none on its line, it comes from the better of WIS and CHA."""
        stats, own = self.stats, self.stats.heart
        if not (own or stats.no_heart) and (score := max(stats.wisdom or 0, stats.charisma or 0)):
            own = bisect_left(_HEART_SCORES, score) - 2
        return own + sum(condition.heart for condition in self.conditions)

    @property
    def sheet(self) -> Stats:
        """Its stats with its present hit points."""
        return replace(self.stats, hp=self.hp, max_hp=self.max_hp)


class Sting(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    """What a hit's riders did, so that a shield can take it back."""

    conditions: tuple[str, ...] = ()
    foes: tuple[int, ...] = ()  # Whom the victim was engaged with.
    hp: int = 0
    max_hp: int = 0
    levels: int = 0
    xp: int = 0
    kills: bool = False


class OpenHit(Struct, frozen=True, forbid_unknown_fields=True):
    """A hit that a shield can still answer."""

    id: int
    victim: int
    attacker: str
    roll: Roll
    damage: int
    plain_damage: int
    round: int
    step: int
    sting: Sting | None = None
    has_waited: bool = False  # Its victim's side has had a step since.


class Place(Struct, frozen=True, forbid_unknown_fields=True):
    """A side's place in the round: its initiative and any rerolls, or none if it came late."""

    side: str
    rolls: tuple[int, ...] = ()


class Spoils(Struct, frozen=True, forbid_unknown_fields=True):
    """The XP of a fight that has ended, until it is awarded."""

    id: int
    title: str
    xp: int
    members: tuple[int, ...]


class Fight(Struct, omit_defaults=True, forbid_unknown_fields=True):
    """A party is kept as one too, its camp, so that the same commands work between fights."""

    title: str
    gm: int | None
    system: str
    distance: str = ""
    reaction: int = 7
    surprised: str = ""  # The one side that is.
    combatants: dict[int, Combatant] = {}
    numbers: dict[str, int] = {}
    last_id: int = 0

    round: int = 0
    step: int = 0  # Counts every step of the fight; 0 until initiative is rolled.
    order: tuple[Place, ...] = ()
    acting: str | None = None  # None in the spell step.
    held: tuple[Order, ...] = ()
    hits: tuple[OpenHit, ...] = ()
    morale_checks: tuple[tuple[str, str], ...] = ()  # Each side and cause already checked.
    cleared: tuple[tuple[str, str], ...] = ()  # The side and fate of each casualty since removed.

    ended: bool = False
    ended_open: bool = False  # Whether its secrets were open at the end.
    notes: dict[str, tuple[str, ...]] = {}  # By `Combatant.notes_key`. It is replaced, not changed.
    cleared_xp: int = 0  # Of the foes in `cleared`.
    petitions: tuple[Petition, ...] = ()
    stances: dict[
        str, Stance
    ] = {}  # Toward the party, for those that are not hostile. Replaced too.
    ambush: "Fight | None" = None  # The hidden, in a fight of their own until they are revealed.
    declaring: bool = False  # The round is in its declarations, and no side is acting yet.
    has_blows: bool = False
    reaction_modifier: int = 0

    party: int | None = None  # Its number. A fight from before there were parties has none yet.
    party_version: int = 0  # The version of the camp that the members here agree with.
    wrote: int = 0  # The version of the camp that the last command made, for undo.

    is_camp: bool = False
    usual_system: str = ""  # The table's, when the camp took `system` from its last fight.
    spoils: tuple[Spoils, ...] = ()

    def copy(self) -> Self:
        combatants = {key: replace(each) for key, each in self.combatants.items()}
        return replace(self, combatants=combatants, numbers=dict(self.numbers))

    def new_id(self) -> int:
        self.last_id += 1
        return self.last_id

    def these(self, ids: Iterable[int]) -> list[Combatant]:
        """Those of `ids` who have not been removed."""
        return [self.combatants[each] for each in ids if each in self.combatants]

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
        fight = self.copy()
        fight.gm = None if fight.gm == user_id else fight.gm
        for each in fight.combatants.values():
            each.player = None if each.player == user_id else each.player
        fight.ambush = fight.ambush and fight.ambush.without(user_id)
        return fight

    def is_surprised(self, side: str) -> bool:
        return self.round == 0 and side == self.surprised

    def can_strike(self, combatant: Combatant) -> bool:
        if combatant.spell or combatant.stats.harmless or self.is_busy(combatant):
            return False
        return combatant.able and not self.is_surprised(combatant.side)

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
        return not any(self.are_foes(*pair) for pair in combinations(self.contending_sides(), 2))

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
        return self.notes.get(combatant.notes_key, ())

    def add_notes(self, combatant: Combatant, notes: tuple[str, ...]) -> None:
        if notes := tuple(dict.fromkeys((*self.notes_on(combatant), *notes))):
            limits.BLOCK.check(sum(map(len, notes)), f"{combatant.kind} has too many notes.")
            self.notes = self.notes | {combatant.notes_key: notes}

    def step_is_over(self, side: str) -> bool:
        """Has `side` no step left to close in this round?"""
        if self.acting is None or self.is_surprised(side):
            return not self.declaring or self.is_surprised(side)
        sides = [place.side for place in self.order]
        return side in sides[: sides.index(self.acting)]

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

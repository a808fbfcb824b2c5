"""A fight, a party and those in them, as they stand. Everything here is stored."""

from bisect import bisect_left
from collections.abc import Container, Iterable
from itertools import combinations
from typing import Annotated, Self

from msgspec import Struct, field
from msgspec.structs import astuple, replace

from bot import limits
from bot.engine.casting import Casting, Spent, Splash
from bot.engine.commands import Ids, InPlaceOfBlows, Order, Petition, Stance
from bot.engine.conditions import BEATEN, BROKEN, FLED, HELPLESS, OUT, PETRIFIED, REAR, Condition
from bot.engine.lifetimes import (
    Count,
    ForFight,
    ForGood,
    ForRound,
    Lasts,
    NeverUndone,
    reset,
)
from bot.engine.personal import Name, Phrase, Text, UserId, UserIds
from bot.engine.rolls import Prowess, Roll
from bot.engine.shown import NOTHING, Shown
from bot.notation.coins import GP
from bot.notation.pack import Pack
from bot.notation.random_tables.table import Numbering
from bot.notation.stats import Effect, Stats
from bot.notation.text import visible

PARTY = "Party"
MONSTERS = "Monsters"
SLAIN = "slain"
SUBDUED = "subdued"
_HEART_SCORES = (5, 8, 12, 15)  # The highest with each HEART, from −2 up.
TURNS_BETWEEN_RESTS = 6


class Parrying(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    ally: int | None = None
    outlasted: tuple[Text, ...] = ()  # The sides that have had a step since.
    late_in: int = 0  # The step it began in, if that was too late to meet the step's attacks.


class Combatant(Struct, omit_defaults=True, forbid_unknown_fields=True, gc=False):
    """Someone in a fight, or a member of a party.

    Every field holds an immutable value, so a shallow copy is a whole one. For the same reason it
    is in no cycle, and the garbage collector need not track the copies.
    """

    id: ForFight[int]
    name: ForFight[Name]
    kind: ForFight[Name]  # `Goblin`, for `Goblin 3`.
    side: ForFight[Text]
    stats: ForGood[Stats]  # But for what `sheet` adds, which is kept in other fields.
    hp: Count[int]
    max_hp: Count[Annotated[int, limits.HIT_POINTS]]
    player: ForGood[UserId] = None  # None for the GM's own.
    member: ForFight[int | None] = None  # In a fight, its id in the camp.

    downed: ForGood[bool] = False  # At 0 hit points or fewer, and only unconscious.
    is_subdued: ForGood[bool] = False  # It is `downed` by a blow to subdue, and is not dying.
    conditions: ForGood[tuple[Condition, ...]] = ()  # Only some go home with a member.
    wounded_in: ForFight[int | None] = None  # The round of its first wound, if it regenerates.
    burned: ForFight[int] = 0  # Damage that it cannot regenerate.
    splashes: ForFight[tuple[Splash, ...]] = ()

    xp: Count[Annotated[int | None, limits.XP]] = None
    gold: Count[Annotated[int, limits.GOLD]] = 0
    copper: Count[int] = 0  # What it has besides, which is less than a gold piece.
    pack: ForGood[Pack] = ()
    has_lost_shield: ForGood[bool] = False  # It has splintered one, and has no other in hand yet.
    thrown: ForFight[Pack] = ()  # The weapons that it gets back if its side wins.
    notes: ForGood[tuple[Text, ...]] = ()

    casting: ForRound[Casting | None] = None
    used_today: ForGood[tuple[Spent, ...]] = ()
    used_in_fight: ForFight[tuple[Spent, ...]] = ()

    weapon: ForFight[int | None] = None  # The melee routine last chosen.
    foes: ForFight[Ids] = ()  # Whoever it is engaged with.
    is_subduing: ForFight[bool] = False  # Its last melee order was to subdue.
    is_past_front: ForFight[bool] = False  # The GM has sent it in, though the front was full.
    parry: ForFight[Parrying | None] = None
    attacks_owed: ForFight[int] = 0  # Given up to parry.
    is_newly_hurt: ForFight[bool] = False  # It has been hurt since its player acted or passed.

    was_hidden: ForFight[bool] = False
    is_ambushing: ForFight[bool] = False  # Its first attack does not wait for its step.
    shown: ForFight[Shown] = NOTHING  # What cards have shown of it, if it is the GM's.
    shown_prowess: ForFight[Prowess | None] = None  # The last that a card has added up.

    fought: ForRound[Ids] = ()  # Foes whose pair with it has resolved.
    dealt: ForRound[Ids] = ()  # The foe that each attack after the first goes at.
    attack_step: ForRound[int] = 0
    attacked: ForRound[bool] = False
    charged: ForRound[bool] = False
    shot: ForRound[bool] = False
    struck: ForRound[bool] = False
    has_reached: ForRound[bool] = False  # It has struck at the party in melee, from the front.
    is_stepping_up: ForRound[bool] = False  # Its place at the front has been struck from already.
    retreated: ForRound[bool] = False
    busy: ForRound[bool] = False  # It has used a power.
    used_item: ForRound[bool] = False  # That is what made it `busy`.
    tried: ForRound[bool] = False  # A stunt is what made it `busy`.
    passed: ForRound[bool] = False  # It has done all that it will in this step.
    hurt: ForRound[int] = 0

    def open_round(self) -> None:
        reset(self, Lasts.ROUND)

    def condition_among(self, names: Container[str]) -> str:
        for condition in self.conditions:
            if condition.name in names:
                return condition.name
        return ""

    @property
    def out(self) -> str:
        """Why it is out of the fight: slain, fled or surrendered. Empty while it is in."""
        if self.hp <= 0 and not self.downed:
            return SLAIN
        return self.condition_among(OUT) if self.conditions else ""

    @property
    def is_slain(self) -> bool:
        return self.hp <= 0 and not self.downed

    @property
    def casualty(self) -> str:
        """Why its side has lost it: it is out of the fight, or subdued. Else empty."""
        return self.out or (SUBDUED if self.is_subdued else "")

    @property
    def is_character(self) -> bool:
        """Has it a class, and either a player or a place on the party's side?"""
        return bool(self.stats.calling and (self.player or self.side == PARTY))

    @property
    def lifeless(self) -> str:
        """Why it can't heal, take a share or gain a level: slain or petrified. Else empty."""
        return SLAIN if self.is_slain else self.condition_among((PETRIFIED.name,))

    @property
    def beaten(self) -> str:
        """Why it counts as defeated. Empty if it does not, or will not for long."""
        return self.out or self._for_the_fight(HELPLESS) or self._for_the_fight(BEATEN)

    @property
    def contends(self) -> bool:
        """Can it fight, now or when a condition wears off?"""
        return self.hp > 0 and not (self.conditions and (self.out or self._for_the_fight(HELPLESS)))

    def _for_the_fight(self, names: Container[str]) -> str:
        lasting = (each.name for each in self.conditions if not each.wears_off_soon)
        return next((name for name in lasting if name in names), "")

    @property
    def has_acted(self) -> bool:
        """Has it taken this round's action? Striking back in another's step is none."""
        return bool(self.attacked or self.shot or self.retreated or self.casting)

    @property
    def busy_with(self) -> str:
        return "an item" if self.used_item else "a power"

    @property
    def busy_deed(self) -> str:
        """What it did in place of this round's blows, if it is `busy`."""
        return "tried a stunt" if self.tried else f"used {self.busy_with}"

    @property
    def has_fought_its_foes(self) -> bool:
        """Is it in a melee whose pairs have all been rolled in this round?"""
        return bool(self.foes) and set(self.foes) <= set(self.fought)

    @property
    def has_action(self) -> bool:
        """Is this round's action still to be taken, and not given up to parry?"""
        return not (self.has_acted or self.attacks_owed)

    @property
    def helpless(self) -> str:
        return self.condition_among(HELPLESS) if self.conditions else ""

    @property
    def able(self) -> bool:
        return self.hp > 0 and not (self.conditions and (self.out or self.helpless))

    @property
    def broken(self) -> bool:
        return bool(self.conditions and self.condition_among((BROKEN.name,)))

    @property
    def is_in_rear(self) -> bool:
        return bool(self.conditions and self.condition_among((REAR.name,)))

    def is_charmed_by(self, side: str) -> bool:
        return bool(self.conditions) and any(each.side == side for each in self.conditions)

    @property
    def notes_key(self) -> str:
        """What it shares notes and a step under: a character's name, or else its kind."""
        return self.name if self.player else self.kind

    @property
    def heart(self) -> int:
        """Its HEART, which with none on its line comes from the better of WIS and CHA."""
        stats, own = self.stats, self.stats.heart
        if not (own or stats.no_heart) and (score := max(stats.wisdom or 0, stats.charisma or 0)):
            own = bisect_left(_HEART_SCORES, score) - 2
        return own + sum(condition.heart for condition in self.conditions)

    def get_away(self) -> None:
        """Marks it as fled, and so as broken no longer."""
        self.conditions = (*(each for each in self.conditions if each.name != BROKEN.name), FLED)

    @property
    def money(self) -> int:
        """All its coins, counted in copper pieces."""
        return self.gold * GP + self.copper

    @money.setter
    def money(self, money: int) -> None:
        self.gold, self.copper = divmod(money, GP)

    @property
    def sheet(self) -> Stats:
        """Its stats with its present hit points and rank."""
        return replace(self.stats, hp=self.hp, max_hp=self.max_hp, rear=self.is_in_rear)


class Suffered(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    """What an effect did to one victim, so that a shield can take it back."""

    conditions: tuple[Text, ...] = ()
    foes: Ids = ()  # Those whom it was parted from.
    hp: int = 0
    max_hp: int = 0
    levels: int = 0
    xp: int = 0
    kills: bool = False
    spells: tuple[Text, ...] = ()  # Those that were lost with the levels.

    def __add__(self, other: "Suffered") -> "Suffered":
        both = zip(astuple(self), astuple(other), strict=True)
        return replace(Suffered(*(one + two for one, two in both)), kills=self.kills or other.kills)


class Fall(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    """What falling did to a victim beyond its wounds, so that a shield can take it back."""

    hp: int = 0  # Lost to a deadly rider or to bleeding. A save that lifts it to 0 counts below 0.
    foes: Ids = ()  # Those whom it was parted from.

    def __add__(self, other: "Fall") -> "Fall":
        return Fall(self.hp + other.hp, self.foes + other.foes)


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
    riders: Suffered | None = None
    put_off: tuple[Effect, ...] = ()  # Riders that count only if an earlier hit is undone.
    has_waited: bool = False  # Its victim's side has had a step since.
    is_seen: bool = False  # Its victim's player has acted since, or the GM has closed a step.
    fall: Fall | None = None  # Its victim has fallen since, with a shield that could break.
    stops_flight: bool = False  # Its victim was fleeing, and fell or was left helpless.


class Stunt(Struct, frozen=True, forbid_unknown_fields=True):
    """Something that has been tried in this step, and waits for the GM's ruling."""

    id: int
    who: Ids
    words: Phrase
    targets: Ids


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


class MoraleRoll(Struct, frozen=True, forbid_unknown_fields=True):
    """A morale check of the GM's own, whose dice the table was not shown."""

    round: int
    kind: Name
    dice: tuple[int, ...]
    morale: int | None
    modifier: int
    broke: bool


class Reminder(Struct, frozen=True, forbid_unknown_fields=True):
    """Something for the GM to apply by hand, or an order of theirs that has lapsed."""

    round: int
    words: Phrase


class Wait(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    """Whom a fight is waiting for, and since when. Its times are in seconds since 1970."""

    step: int
    since: int
    gm_acted_at: int
    is_for_the_gm: bool = False  # No player is awaited.
    mentions_gm: bool = False  # The GM has been pinged, and has not acted since.
    is_asked: bool = False  # A request has come since the GM last acted or was pinged.


class Spoils(Struct, frozen=True, forbid_unknown_fields=True):
    """The XP of a fight that has ended, until it is awarded."""

    id: int
    title: Text
    xp: int
    members: Ids
    foes: tuple[Name, ...] = ()  # The first few kinds, since many fights have the same title.


class Expedition(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    """A party's time in the dungeon."""

    at_home: Ids = ()  # All the other members go along, and so does anyone new.
    turn: int = 0  # How many have passed.
    light: int = 0  # The turns of it that are left.
    wanderers: tuple[Text, ...] = ()  # The rows of the GM's table.
    numbering: Numbering | None = None  # Without one, the wanderers are equally likely.
    omens: tuple[int, ...] = ()  # The places of the rows that are only told to the GM.
    listed_from: UserIds = ()  # Those whose monsters and rooms the wanderers name.
    met: Text = ""  # The wanderer that has just come, until its fight starts or time goes on.
    fights: int = 0
    xp: int = 0
    gold: int = 0
    copper: int = 0  # It is besides the gold, and may be worth more than a gold piece.


class Departure(Struct, frozen=True, forbid_unknown_fields=True):
    """A member who left the party dead or the worse for wear, and so can't simply join again."""

    name: Name
    player: UserId
    was_slain: bool


class Absentee(Struct, frozen=True, forbid_unknown_fields=True):
    """A player who has no member in the party just now, and whom the GM did not take out."""

    name: Name  # That of their last character, by which the GM can name them.
    player: UserId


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
    co_gms: ForGood[UserIds] = ()

    room_notes: ForFight[tuple[Text, ...]] = ()
    distance: ForFight[Text] = ""
    surprised: ForFight[Text] = ""  # The one side that is.
    reaction: ForFight[int] = 7
    reaction_modifier: ForFight[int] = 0
    choices: ForFight[tuple[Text, ...]] = ()  # Those that the party has made before initiative.

    combatants: ForFight[dict[int, Combatant]] = {}
    ambush: "ForFight[Fight | None]" = None
    stances: ForFight[dict[Text, Stance]] = {}  # Toward the party. It is replaced, not changed.
    front: ForFight[int | None] = None  # How many of the GM's can reach the party, if not all.
    numbers: ForFight[dict[Name, int]] = {}  # The highest that each kind has been given.
    last_id: NeverUndone[int] = 0  # So that no old button finds a new owner.
    cleared: ForFight[tuple[tuple[Text, Text], ...]] = ()  # Each removed casualty's side and fate.
    cleared_xp: ForFight[int] = 0  # Of the foes in `cleared`.

    round: ForRound[int] = 0
    step: ForRound[int] = 0  # Counts every step of the fight; 0 until initiative is rolled.
    order: ForRound[tuple[Place, ...]] = ()
    acting: ForRound[Text | None] = None  # None in the spell step.
    actors: ForRound[Ids] = ()  # Whose step it is, unless it is the whole acting side's.
    declaring: ForRound[bool] = False  # The round is in its declarations, and no side acts yet.

    wait: NeverUndone[Wait | None] = None  # The service keeps it, since the engine has no clock.

    held: ForFight[tuple[Order, ...]] = ()
    stunts: ForFight[tuple[Stunt, ...]] = ()
    hits: ForFight[tuple[OpenHit, ...]] = ()
    has_blows: ForFight[bool] = False
    morale_checks: ForFight[tuple[tuple[Text, Text], ...]] = ()  # Each side and cause checked.
    # The latest of each, since the command that brought them may have been a player's.
    morale_rolls: ForFight[tuple[MoraleRoll, ...]] = ()
    reminders: ForFight[tuple[Reminder, ...]] = ()

    ended: ForFight[bool] = False
    ended_open: ForFight[bool] = False  # Whether its secrets were open at the end.

    party: ForFight[int] = 0  # Its number.
    party_version: ForFight[int] = 0  # The version of the camp that the members here agree with.
    party_change: ForFight[int] = 0  # The version of the camp that the last command made, if any.

    is_camp: ForGood[bool] = False  # The fields from here on are a camp's.
    usual_system: ForGood[Text] = ""  # The table's, when the camp took its last fight's `system`.
    # The table options that are not at their default, and those of each thread that has its own.
    options: NeverUndone[dict[Text, Text]] = {}
    thread_options: NeverUndone[dict[int, dict[Text, Text]]] = {}
    is_unopened: NeverUndone[bool] = False  # Its GM has so far only set options.
    petitions: NeverUndone[tuple[Petition, ...]] = ()
    # The members in each running fight, by its channel. It is replaced, not changed.
    seats: NeverUndone[dict[int, Ids]] = {}
    departed: ForGood[tuple[Departure, ...]] = ()
    is_closed: ForGood[bool] = False  # It has begun to play, so the GM admits whoever is new.
    absent: ForGood[tuple[Absentee, ...]] = ()  # Once it is closed, these are still admitted.
    spoils: ForGood[tuple[Spoils, ...]] = ()
    purse: Count[int] = 0  # The money that the last award left over, in copper pieces.
    expedition: ForGood[Expedition | None] = None
    returned: ForGood[Ids] = ()  # Those whom awards go to, until the next rest or fight.
    cause: NeverUndone[Cause | None] = None

    def copy(self) -> Self:
        combatants = {key: replace(each) for key, each in self.combatants.items()}
        return replace(self, combatants=combatants, numbers=dict(self.numbers))

    def new_id(self) -> int:
        self.last_id += 1
        return self.last_id

    def by_ids(self, ids: Iterable[int]) -> list[Combatant]:
        """Returns the combatants with those ids, but for any who have been removed."""
        return [self.combatants[each] for each in ids if each in self.combatants]

    def namesake(self, name: str) -> Combatant | None:
        everyone = self.combatants.values()
        return next((each for each in everyone if visible(each.name) == visible(name)), None)

    def members(self, side: str | None) -> list[Combatant]:
        return [each for each in self.combatants.values() if each.side == side]

    def sides(self) -> list[str]:
        """Returns the sides: the party first, and then in order of arrival."""
        sides = dict.fromkeys([each.side for each in self.combatants.values()])
        return sorted(sides, key=lambda side: side != PARTY)

    def fighting_sides(self) -> set[str]:
        return {each.side for each in self.combatants.values() if each.able}

    def is_run_by(self, user_id: int | None) -> bool:
        """Is the user its GM or a co-GM? This is the one test of who may do and see as the GM."""
        return self.belongs_to(user_id) or user_id in self.co_gms

    def belongs_to(self, user_id: int | None) -> bool:
        """Is the user the GM in person, who alone says who runs it?"""
        return user_id is not None and user_id == self.gm

    @property
    def has_a_gm(self) -> bool:
        """Does anyone run it? Its co-GMs carry on after the GM has been forgotten."""
        return self.gm is not None or bool(self.co_gms)

    def run_like(self, other: "Fight") -> Self:
        """Returns it with the GM and the co-GMs of another."""
        return replace(self, gm=other.gm, co_gms=other.co_gms)

    def gms(self) -> list[int]:
        """Returns everyone who runs it: the GM, and then the co-GMs."""
        return [user for user in (self.gm, *self.co_gms) if user is not None]

    def users(self) -> set[int]:
        players = (each.player for each in self.combatants.values())
        return {user for user in (*players, self.gm, *self.co_gms) if user is not None}

    def named_users(self) -> set[int]:
        """Returns its users, and everyone else whose id it holds for having asked to join."""
        askers = {petition.origin.asker for petition in self.petitions}
        return self.users() | {user for user in askers if user}

    def fights_of(self, member: Combatant) -> list[int]:
        """Returns the channels of the running fights that a member of this camp is in."""
        return [channel for channel, seated in self.seats.items() if member.id in seated]

    def goes_along(self, member: Combatant) -> bool:
        """Is a member of this camp with the party, and not left at home?"""
        return not (self.expedition and member.id in self.expedition.at_home)

    @property
    def called(self) -> str:
        """What a message calls it."""
        return "the party" if self.is_camp else "this fight"

    @property
    def mentions_gm(self) -> bool:
        """Has its GM been pinged, and not acted since?"""
        return bool(self.wait and self.wait.mentions_gm)

    def is_surprised(self, side: str) -> bool:
        return self.round == 0 and side == self.surprised

    def is_caught(self, combatant: Combatant) -> bool:
        """Is it surprised? Those who lay in wait are not, even if their side is."""
        return self.is_surprised(combatant.side) and not combatant.was_hidden

    def can_strike(self, combatant: Combatant) -> bool:
        if combatant.casting or combatant.stats.harmless or self.is_busy(combatant):
            return False
        return combatant.able and not (combatant.is_stepping_up or self.is_caught(combatant))

    @property
    def is_spell_step(self) -> bool:
        return self.acting is None and self.step > 0 and not self.declaring

    def are_foes(self, one: str, other: str) -> bool:
        if one == other or not self.stances:
            return one != other
        stances = {"ally" if side == PARTY else self.stances.get(side) for side in (one, other)}
        return "neutral" not in stances and stances != {"ally"}

    def foes_of(self, side: str) -> list[Combatant]:
        """Returns a side's foes who are still in the fight."""
        return [e for e in self.combatants.values() if not e.out and self.are_foes(side, e.side)]

    def fallen_to_answer(self) -> list[Combatant]:
        """Returns the fallen characters whose players have yet to say whether a shield breaks."""
        unseen = (hit.victim for hit in self.hits if hit.fall and not hit.is_seen)
        return [each for each in self.by_ids(dict.fromkeys(unseen)) if each.player and each.hp <= 0]

    def is_decided(self) -> bool:
        if self.hits and self.fallen_to_answer():
            return False
        sides = self.contending_sides()
        if not self.stances:
            return len(sides) < 2
        return not any(self.are_foes(*pair) for pair in combinations(sides, 2))

    def is_busy(self, combatant: Combatant) -> bool:
        """Is it using a power or trying a stunt? Once ordered, that replaces its blows."""
        if combatant.busy or not self.held:
            return combatant.busy
        return any(
            combatant.id in each.who for each in self.held if isinstance(each, InPlaceOfBlows)
        )

    def contending_sides(self) -> set[str]:
        """Returns the sides that can fight or soon will, bar one all charmed by the only other."""
        free: set[str] = set()
        charmed: list[tuple[str, set[str]]] = []
        for combatant in self.combatants.values():
            if combatant.side in free or not combatant.contends:
                continue
            charms = (each for each in combatant.conditions if each.side)
            if masters := {charm.side for charm in charms if not charm.wears_off_soon}:
                charmed.append((combatant.side, masters))
            else:
                free.add(combatant.side)
        sides = free | {side for side, _ in charmed}
        if len(sides) != 2:
            return sides
        unbound = {side for side, masters in charmed if masters.isdisjoint(sides - {side})}
        return free | unbound or sides

    def add_notes(self, combatant: Combatant, notes: tuple[str, ...]) -> None:
        combatant.notes = tuple(dict.fromkeys((*combatant.notes, *notes)))
        limits.BLOCK.check(sum(map(len, combatant.notes)), f"{combatant.kind} has too many notes.")

    def acts(self, combatant: Combatant) -> bool:
        """Is this its step?"""
        return combatant.side == self.acting and (not self.actors or combatant.id in self.actors)

    def acting_now(self) -> list[Combatant]:
        return [each for each in self.combatants.values() if self.acts(each)]

    def place_of(self, combatant: Combatant) -> int:
        """Returns how many steps come before its own. One that has none comes after them all."""
        places = (number for number, each in enumerate(self.order) if each.holds(combatant))
        return next(places, len(self.order))

    def places_left(self) -> tuple[Place, ...]:
        """Returns the open step's place, and then those still to come."""
        if self.acting is None:
            return self.order if self.declaring else ()
        steps = [(each.side, each.who) for each in self.order]
        return self.order[steps.index((self.acting, self.actors)) :]

    def has_step_left(self, combatant: Combatant) -> bool:
        """Is its step in this round open, or still to come?"""
        return any(each.holds(combatant) for each in self.places_left())

    def engage(self, one: Combatant, other: Combatant) -> None:
        """Pairs two combatants in melee. `other` becomes the first of `one`'s foes."""
        one.foes = (other.id, *_without(one.foes, other.id))
        if one.id not in other.foes:
            other.foes += (one.id,)

    def part(self, leaver: Combatant, foes: Iterable[int] | None = None) -> None:
        for foe in self.by_ids(leaver.foes if foes is None else foes):
            foe.foes = _without(foe.foes, leaver.id)
            leaver.foes = _without(leaver.foes, foe.id)


def _without(ids: tuple[int, ...], gone: int) -> tuple[int, ...]:
    return tuple([each for each in ids if each != gone]) if gone in ids else ids

"""Someone in a fight or a party, as it stands. Everything here is stored."""

from bisect import bisect_left
from collections.abc import Container
from typing import Annotated

from msgspec import Struct
from msgspec.structs import replace

from bot import limits
from bot.engine.casting import Casting, Spent, Splash
from bot.engine.commands import Ids
from bot.engine.conditions import BEATEN, BROKEN, HELPLESS, OUT, PETRIFIED, REAR, Condition
from bot.engine.lifetimes import (
    Count,
    ForFight,
    ForGood,
    ForRound,
    Lasts,
    Superseded,
    reset,
)
from bot.engine.personal import Name, Text, UserId
from bot.engine.rolls import Prowess
from bot.notation.pack import Pack
from bot.notation.stats import Stats

SLAIN = "slain"
_HEART_SCORES = (5, 8, 12, 15)  # The highest with each HEART, from −2 up.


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
    weapon: ForFight[int | None] = None  # The melee routine last chosen.
    foes: ForFight[Ids] = ()  # Whoever it is engaged with.
    conditions: ForGood[tuple[Condition, ...]] = ()  # But each says whether it goes home.
    spent: Superseded[tuple[str, ...]] = ()
    spent_today: Superseded[tuple[str, ...]] = ()
    parry: ForFight[Parrying | None] = None
    attacks_owed: ForFight[int] = 0  # Given up to parry.

    spell: Superseded[str] = ""
    spell_cast: Superseded[bool] = False
    fought: ForRound[Ids] = ()  # Foes whose pair with it has resolved.
    dealt: ForRound[Ids] = ()  # The foe that each attack after the first goes at.
    charged: ForRound[bool] = False
    attacked: ForRound[bool] = False
    shot: ForRound[bool] = False
    struck: ForRound[bool] = False
    retreated: ForRound[bool] = False
    hurt: ForRound[int] = 0
    attack_step: ForRound[int] = 0

    member: ForFight[int | None] = None  # In a fight, its id in the camp.
    xp: Count[Annotated[int | None, limits.XP]] = None
    gold: Count[Annotated[int, limits.GOLD]] = 0
    away: Superseded[int] = 0

    downed: ForGood[bool] = False  # At 0 hit points or fewer, and only unconscious.
    wounded_in: ForFight[int | None] = None  # The round of its first wound, if it regenerates.
    burned: ForFight[int] = 0  # Damage that it cannot regenerate.
    spell_targets: Superseded[Ids] = ()
    spell_told: Superseded[bool] = False
    unaimed: Superseded[str] = ""
    busy: ForRound[bool] = False  # It has used a power.
    passed: ForRound[bool] = False  # It has done all that it will in this step.

    casting: ForRound[Casting | None] = None
    used_in_fight: ForFight[tuple[Spent, ...]] = ()
    used_today: ForGood[tuple[Spent, ...]] = ()
    notes: ForGood[tuple[Text, ...]] = ()
    was_hidden: ForFight[bool] = False
    has_rolled: ForFight[bool] = False  # It has struck or been struck at, which shows its numbers.
    shown_prowess: ForFight[Prowess | None] = None  # The last that a card has added up.
    pack: ForGood[Pack] = ()
    splashes: ForFight[tuple[Splash, ...]] = ()
    used_item: ForRound[bool] = False  # That is what made it `busy`.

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
    def lifeless(self) -> str:
        """Why it can't heal, take a share or gain a level: slain or petrified. Else empty."""
        return SLAIN if self.is_slain else self.condition_among((PETRIFIED.name,))

    @property
    def beaten(self) -> str:
        """Why it counts as defeated. Empty if it does not."""
        return self.out or self.helpless or self.condition_among(BEATEN)

    @property
    def has_acted(self) -> bool:
        """Has it taken this round's action? Striking back in another's step is none."""
        return bool(self.attacked or self.shot or self.retreated or self.casting)

    @property
    def busy_with(self) -> str:
        return "an item" if self.used_item else "a power"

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
        """With none on its line, it comes from the better of WIS and CHA."""
        stats, own = self.stats, self.stats.heart
        if not (own or stats.no_heart) and (score := max(stats.wisdom or 0, stats.charisma or 0)):
            own = bisect_left(_HEART_SCORES, score) - 2
        return own + sum(condition.heart for condition in self.conditions)

    @property
    def sheet(self) -> Stats:
        """Its stats with its present hit points and rank."""
        return replace(self.stats, hp=self.hp, max_hp=self.max_hp, rear=self.is_in_rear)

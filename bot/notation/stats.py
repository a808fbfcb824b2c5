"""What a stat line says about a combatant."""

from typing import Literal

from msgspec import Struct

Calling = Literal[
    "Fighter",
    "Cleric",
    "Magic-User",
    "Thief",
    "Dwarf",
    "Halfling",
    "Elf",
    "Elf as magic-user",
    "Normal Human",
]
FIGHTERS: frozenset[Calling] = frozenset({"Fighter", "Dwarf", "Halfling", "Elf"})
MAGIC_USERS: frozenset[Calling] = frozenset({"Magic-User", "Elf as magic-user"})
CASTERS: frozenset[Calling] = MAGIC_USERS | {"Cleric", "Elf"}
ArmorKind = Literal["leather", "chain", "plate"]
UNARMORED = 9


class Damage(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    """Pools of (count, faces), added up and multiplied, plus a flat bonus."""

    pools: tuple[tuple[int, int], ...] = ()
    bonus: int = 0
    times: int = 1

    @property
    def highest_roll(self) -> int:
        return sum(count * faces for count, faces in self.pools) * self.times

    def __str__(self) -> str:
        dice = "+".join(f"{count}d{faces}" for count, faces in self.pools)
        if not dice:
            return str(self.bonus)
        times = f"×{self.times}" if self.times > 1 else ""
        return dice + times + (f"{self.bonus:+d}" if self.bonus else "")


D6 = Damage(((1, 6),))
NO_DAMAGE = Damage()


class Weapon(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    """A weapon, claw or bite, and how many attacks it makes at a time."""

    name: str
    damage: Damage | None = None
    count: int = 1
    plus: int = 0
    traits: tuple[str, ...] = ()

    @property
    def magic(self) -> bool:
        return self.plus > 0 or "magic" in self.traits


# The attacks that are made together. A combatant uses one routine at a time.
Routine = tuple[Weapon, ...]
BLOW = Weapon("blow")


def is_missile(routine: Routine) -> bool:
    return "missile" in routine[0].traits


class Armor(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    kind: ArmorKind
    plus: int = 0
    legendary: bool = False


class HitDice(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    """With no whole die, the hit points are one die of `faces`."""

    whole: int
    pips: int = 0
    faces: int = 3


class Stats(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    """A character has a calling and a level; a monster has hit dice."""

    calling: Calling | None = None
    level: int = 0
    hit_dice: HitDice | None = None
    hp: int | None = None
    max_hp: int | None = None
    strength: int | None = None
    dexterity: int | None = None
    heart: int = 0
    ac: int | None = None
    armor: Armor | None = None
    shield: int | None = None  # Its magic plus.
    ring: int = 0
    routines: tuple[Routine, ...] = ()
    morale: int | None = None
    prowess: int | None = None
    tier: int | None = None
    thac0: int | None = None
    intelligence: int | None = None
    wisdom: int | None = None
    constitution: int | None = None
    charisma: int | None = None
    title: str = ""  # A class of its own, such as Paladin, which fights as its calling.
    asterisks: int = 0  # The books' count of special abilities.
    hp_each: tuple[int, ...] = ()  # One value for each copy.
    harmless: bool = False  # It never attacks.
    saves: tuple[int, ...] = ()  # One target for every save, or one for each of the five.
    saves_as: tuple[Calling, int] | None = None
    xp: int | None = None
    appearing: tuple[str, ...] = ()  # How many are met: wandering, then in their lair.
    movement: str = ""
    hireling: bool = False  # It takes half a share.
    xp_bonus: int = 0  # Per cent.
    no_heart: bool = False  # The line says `HEART 0`, so none comes from its abilities.

    @property
    def ac_without_shield(self) -> int | None:
        """Both systems give shields a rule of their own, so a listed AC must not count one."""
        if self.ac is None:
            return None
        return self.ac + (self.shield is not None)

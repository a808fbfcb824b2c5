"""What a stat line says about a combatant."""

from bisect import bisect_left
from typing import Literal, get_args

from msgspec import Struct
from msgspec.structs import force_setattr

from bot.notation.items import ARMOR, KINDS, Kind, Material, material_in, weapon_in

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
Race = Literal["Dwarf", "Elf", "Halfling"]
FIGHTERS: frozenset[Calling] = frozenset({"Fighter", "Dwarf", "Halfling", "Elf"})
MAGIC_USERS: frozenset[Calling] = frozenset({"Magic-User", "Elf as magic-user"})
CASTERS: frozenset[Calling] = MAGIC_USERS | {"Cleric", "Elf"}
ArmorKind = Literal["leather", "chain", "plate"]
UNARMORED = 9
PIVOT = 19  # Ascending AC is this less descending AC, and an attack bonus is this less THAC0.
Hazard = Literal["death", "poison", "wands", "paralysis", "petrification", "breath", "spells"]
DamageType = Literal["silver", "fire", "cold", "acid", "lightning", "gas", "steam", "magic"]
DAMAGE_TYPES: tuple[str, ...] = get_args(DamageType)
# These say what a monster is, for a bane or a reaction. `undead` and `person` have fields.
TRAITS = (
    "construct",
    "dragon",
    "elemental",
    "enchanted",
    "giant",
    "lycanthrope",
    "mindless",
    "reptile",
)
# The abilities are in the order that they are rolled, each with its field of `Stats`.
ABILITIES = {
    "STR": "strength",
    "INT": "intelligence",
    "WIS": "wisdom",
    "DEX": "dexterity",
    "CON": "constitution",
    "CHA": "charisma",
}
AVERAGE_SCORE = 10  # This stands in when a rule needs a score that the line does not give.
# These are the highest scores with each modifier, from −3 up.
_SCORES = (3, 5, 8, 12, 15, 17)
_LESSER = {-3: -2, -2: -1, -1: -1, 0: 0, 1: 1, 2: 1, 3: 2}


def lesser_modifier(score: int | None) -> int:
    """Returns the modifier, from −2 to +2, that DEX gives to initiative and CHA to reactions."""
    return _LESSER[ability_modifier(score)]


def ability_modifier(score: int | None) -> int:
    return bisect_left(_SCORES, score) - 3 if score else 0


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


class Duration(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    """So many rounds, turns or days, and more for each of the caster's levels."""

    amount: Damage
    unit: str
    per_level: int = 0


class Effect(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    """What a rider, a power, a spell or a trap does to each of those whom it reaches."""

    save: Hazard | None = None
    bonus: int = 0  # To the save.
    alone: int = 0  # To the save of a single target.
    half: bool = False  # A save halves the damage, where otherwise it stops everything.

    damage: Damage | None = None
    scale: Literal["", "level", "hp", "missiles"] = ""  # The damage grows with this.
    type: str = ""
    heals: Damage | None = None
    lifts: str = ""  # A condition. Lifting it takes the place of the healing.
    drain: int = 0
    kills: bool = False
    raises: bool = False
    dispels: bool = False
    sheds_light: bool = False  # On its user's own side, it does only that.

    condition: str = ""
    modifiers: tuple[tuple[str, int], ...] = ()  # Of its condition, such as attack and +1.
    resists: str = ""  # A type of damage.
    extra_damage: Damage | None = None  # For the weapons of whoever has its condition.
    images: Damage | None = None

    rounds: int | None = None
    lasts: Duration | None = None  # It counts only if `rounds` is not given.
    lasts_for_clerics: Duration | None = None
    escapes: tuple[tuple[int, int], ...] = ()  # From so many hit dice, it lasts so many rounds.
    lasting: bool = False  # Its condition outlasts fights and rests.

    targets: Damage | None = None  # How many it takes.
    hit_dice: Damage | None = None  # How many it takes, the weakest first.
    most_hit_dice: int = 0
    only: Literal["", "persons", "living"] = ""
    spares: str = ""  # A kind or a class, such as `elves`.
    touch: bool = False  # It takes a melee hit.
    on_caster: bool = False  # It falls on the caster, unless another target is named.

    @property
    def has_modifiers(self) -> bool:
        return bool(self.modifiers or self.resists or self.extra_damage or self.images)

    @property
    def takes_one(self) -> bool:
        return self.targets == Damage(bonus=1)


class Power(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    """A special ability that is used in place of an attack, with no attack roll."""

    name: str
    effect: Effect
    per_day: int | None = None
    kind: Literal["", "breath", "gaze"] = ""

    def __post_init__(self) -> None:
        """Reads its kind from its name, unless it is given."""
        if not self.kind:
            kinds = (kind for kind in ("breath", "gaze") if kind in self.name.lower())
            force_setattr(self, "kind", next(kinds, ""))


class Regeneration(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    hp: int
    delay: int = 0  # It starts so many rounds after the first wound.
    stopped_by: tuple[str, ...] = ()  # Damage of these types stays.


class Weapon(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    """A weapon, claw or bite, and how many attacks it makes at a time."""

    name: str
    damage: Damage | None = None
    count: int = 1
    plus: int = 0
    traits: tuple[str, ...] = ()
    riders: tuple[Effect, ...] = ()
    kind: str = ""  # The key of its row in the table of items, if it has one.
    material: Material = ""

    def __post_init__(self) -> None:
        """Reads its kind and its material from its name, unless they are given."""
        if not (self.kind or self.material):
            row = weapon_in(self.name)
            force_setattr(self, "kind", row.key if row else "")
            force_setattr(self, "material", material_in(self.name))

    @property
    def row(self) -> Kind | None:
        return KINDS.get(self.kind)

    @property
    def takes(self) -> str:
        """The kind of ammunition that it shoots, if any."""
        return KINDS[self.kind].takes if self.kind else ""

    @property
    def types(self) -> set[str]:
        """The types of its damage, which matter against a foe that only some things can harm."""
        types = {each for each in self.traits if each in DAMAGE_TYPES}
        if self.material:
            types.add(self.material)
        if self.magic:
            types.add("magic")
        return types

    @property
    def magic(self) -> bool:
        return self.plus > 0 or "magic" in self.traits

    def bonus_held(self, strength: int) -> str:
        """Names what the rules add to its damage, if the bonus on its dice is just that much.

        Many sheets write the total, which would then count twice. `strength` is a modifier.
        """
        if not (self.damage and self.damage.pools and self.damage.bonus):
            return ""
        strength = 0 if "missile" in self.traits else strength
        sources = {strength + self.plus: "STR and its plus", strength: "STR", self.plus: "its plus"}
        return sources.get(self.damage.bonus, "")


# A routine is the attacks that are made together. A combatant uses one routine at a time.
Routine = tuple[Weapon, ...]
BLOW = Weapon("blow")


def is_missile(routine: Routine) -> bool:
    return "missile" in routine[0].traits


class Armor(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    kind: ArmorKind
    plus: int = 0
    legendary: bool = False
    make: str = ""  # A make, such as banded, counts as its kind but has an AC of its own.

    @property
    def name(self) -> str:
        return self.make or self.kind

    @property
    def ac(self) -> int:
        return ARMOR[self.name].ac - self.plus


class HitDice(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    """A monster's hit dice. With no whole die, the hit points are one die of `faces`."""

    whole: int
    pips: int = 0
    faces: int = 3
    own_die: int = 0  # This is the 4 of `HD 3d4`. Without one, whole dice are the system's.


class Skill(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    """A sheet's own chance at a check, in place of its class's."""

    check: str
    target: int
    faces: int = 100


class Stats(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    """What a stat line says. A character has a calling and a level; a monster has hit dice."""

    calling: Calling | None = None
    level: int = 0
    title: str = ""  # A class of its own, such as Paladin, which fights as its calling.
    race: Race | None = None  # It is given only beside a class that is not that race.
    hit_dice: HitDice | None = None
    asterisks: int = 0  # The books' count of special abilities.

    hp: int | None = None
    max_hp: int | None = None
    hp_each: tuple[int, ...] = ()  # One value for each copy.
    regeneration: Regeneration | None = None

    strength: int | None = None
    intelligence: int | None = None
    wisdom: int | None = None
    dexterity: int | None = None
    constitution: int | None = None
    charisma: int | None = None
    heart: int = 0
    no_heart: bool = False  # The line says `HEART 0`, so none comes from its abilities.

    ac: int | None = None
    armor: Armor | None = None
    shield: int | None = None  # This is the shield's magic plus, which a curse makes negative.
    ring: int = 0
    always_hit: bool = False
    harmed_only_by: tuple[str, ...] = ()
    immune: tuple[str, ...] = ()
    half_damage: tuple[str, ...] = ()  # From these types, or from `all`.
    saves: tuple[int, ...] = ()  # One target for every save, or one for each of the five.
    saves_as: tuple[Calling, int] | None = None

    routines: tuple[Routine, ...] = ()
    harmless: bool = False  # It never attacks.
    thac0: int | None = None
    prowess: int | None = None
    tier: int | None = None
    powers: tuple[Power, ...] = ()
    spells: tuple[str, ...] = ()  # Those that it has ready, once for each casting.

    undead: bool = False
    person: bool | None = None  # None if nothing says.
    traits: tuple[str, ...] = ()
    morale: int | None = None
    movement: str = ""
    appearing: tuple[str, ...] = ()  # How many are met: wandering, then in their lair.
    skills: tuple[Skill, ...] = ()
    rear: bool = False  # It stands behind the others.

    xp: int | None = None
    xp_bonus: int = 0  # Per cent.
    hireling: bool = False  # It takes half a share.
    loyalty: int | None = None  # A hireling's.

    @property
    def natures(self) -> set[str]:
        """Its traits, with those that follow from the rest of its line."""
        implied = {
            "undead": self.undead,
            "regenerating": self.regeneration,
            "spell user": self.spells or self.calling in CASTERS,
        }
        return {*self.traits, *(nature for nature, holds in implied.items() if holds)}

    @property
    def armor_class(self) -> int:
        """Its AC in the classic rules: the one that is listed, or else that of its gear."""
        return self.ac_of_gear if self.ac is None else self.ac

    @property
    def ac_of_gear(self) -> int:
        """The AC that the classic rules give for its armor, shield, ring and dexterity."""
        worn = self.armor.ac if self.armor else UNARMORED
        return worn - self.shield_bonus - self.ring - ability_modifier(self.dexterity)

    @property
    def shield_bonus(self) -> int:
        """What its shield takes off its AC in the classic rules."""
        return 0 if self.shield is None else 1 + self.shield

    @property
    def ac_without_shield(self) -> int | None:
        """Its listed AC, if it has one, without the point that a shield gives.

        The house systems give shields a rule of their own, so a listed AC must not count one.
        """
        if self.ac is None:
            return None
        return self.ac + (self.shield is not None)

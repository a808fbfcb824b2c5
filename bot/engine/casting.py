"""What is stored of magic: a spell under way, a splash, and each use that has been spent."""

from enum import StrEnum, auto

from msgspec import Struct

from bot.engine.personal import Text
from bot.notation.stats import Damage


class Resource(StrEnum):
    SPELL = auto()
    POWER = auto()
    WEAPON_POWER = auto()
    SHIELD = auto()


class Spent(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    """One use of something that has only so many."""

    resource: Resource
    name: Text = ""
    level: int = 0  # The level of the slot that a spell took.


class Splash(Struct, frozen=True, forbid_unknown_fields=True):
    """Oil or holy water that has hit, and harms once more as the next round opens."""

    item: Text
    damage: Damage
    type: Text  # The type of its damage.
    hit: int | None  # The id of the hit, if a shield could still turn it.


class Stage(StrEnum):
    DECLARED = auto()
    AIMING = auto()  # Its turn has come, and it goes off once it has targets.
    UNAIMED = auto()  # It has gone off between fights, and waits for its targets.
    DOUBTED = auto()  # It has gone off, and waits for the GM to say who is a person.
    DONE = auto()
    LOST = auto()


class Casting(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    spell: Text
    targets: tuple[int, ...] = ()
    stage: Stage = Stage.DECLARED
    is_safe: bool = False  # Nothing can spoil it now.
    spent: Spent | None = None
    is_shaken: bool = False  # Its caster has failed a save, where that spoils a spell.

    @property
    def is_told(self) -> bool:
        """Has it been announced, as cast or as lost?"""
        return self.stage not in (Stage.DECLARED, Stage.AIMING)

    @property
    def waits(self) -> bool:
        """Does the spell wait for its targets, or for the GM's word on them?"""
        return self.stage in (Stage.AIMING, Stage.UNAIMED, Stage.DOUBTED)

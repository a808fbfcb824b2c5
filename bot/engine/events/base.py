"""What every event has."""

from enum import StrEnum
from typing import Self

from msgspec import Struct

from bot.engine.personal import Name, forgotten
from bot.engine.state import Combatant

Names = tuple[Name, ...]


class HealthWord(StrEnum):
    UNHURT = "unhurt"
    WOUNDED = "wounded"
    BADLY_WOUNDED = "badly wounded"
    KILLING_BLOW = "killing blow"  # Which a shield then answered.
    UNCONSCIOUS = "unconscious"
    SLAIN = "slain"


class Health(Struct, frozen=True, forbid_unknown_fields=True):
    word: HealthWord
    hp: int | None
    max_hp: int | None
    secret: bool

    @classmethod
    def of(cls, combatant: Combatant) -> Self:
        hp, max_hp = combatant.hp, combatant.max_hp
        if hp <= 0:
            word = HealthWord.UNCONSCIOUS if combatant.downed else HealthWord.SLAIN
        elif hp >= max_hp:
            word = HealthWord.UNHURT
        else:
            word = HealthWord.WOUNDED if hp * 2 > max_hp else HealthWord.BADLY_WOUNDED
        return cls(word, hp, max_hp, combatant.player is None)

    @property
    def has_fallen(self) -> bool:
        return self.word in (HealthWord.UNCONSCIOUS, HealthWord.SLAIN)


class Event(Struct, kw_only=True, forbid_unknown_fields=True):
    round: int = 0
    hidden: bool = False  # It is about the hidden, so that no player may know of it at all.

    def without(self, user_id: int) -> Self:
        """As it is kept once a user is forgotten."""
        return forgotten(self, user_id, {})

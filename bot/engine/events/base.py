"""What every event has."""

from typing import Self

from msgspec import Struct

from bot.engine.state import Combatant

Names = tuple[str, ...]


class Health(Struct, frozen=True, forbid_unknown_fields=True):
    word: str
    hp: int | None
    max_hp: int | None
    secret: bool

    @classmethod
    def of(cls, combatant: Combatant) -> Self:
        hp, max_hp = combatant.hp, combatant.max_hp
        if hp <= 0:
            word = "unconscious" if combatant.downed else "slain"
        elif hp >= max_hp:
            word = "unhurt"
        else:
            word = "wounded" if hp * 2 > max_hp else "badly wounded"
        return cls(word, hp, max_hp, combatant.player is None)


class Event(Struct, kw_only=True, forbid_unknown_fields=True):
    round: int = 0
    hidden: bool = False  # It is about the hidden, so that no player may know of it at all.

    def without(self, user_id: int) -> Self:
        """As it is kept once a user is forgotten. One that holds an id overrides this."""
        return self

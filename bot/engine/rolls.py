"""Rolls as data: faces and named modifiers, which are formatted later."""

from typing import Literal

from msgspec import Struct

from bot.engine.personal import Text

Kind = Literal["melee", "missile"]
Resisted = Literal["", "no harm", "little harm"]
Outcome = Literal["miss", "fumble", "hit", "critical"]


class Modifier(Struct, frozen=True, forbid_unknown_fields=True):
    label: Text
    value: int


Modifiers = tuple[Modifier, ...]


def total_of(modifiers: Modifiers) -> int:
    total = 0
    for modifier in modifiers:  # On so few modifiers, a loop is faster than `sum`.
        total += modifier.value
    return total


class Prowess(Struct, frozen=True, forbid_unknown_fields=True):
    base: int
    bonuses: Modifiers = ()

    @property
    def total(self) -> int:
        return self.base + total_of(self.bonuses) if self.bonuses else self.base


class Needed(Struct, frozen=True, forbid_unknown_fields=True):
    """The total that a roll must reach, in a system where it varies, and what it comes from."""

    total: int
    parts: Modifiers


class Confirmation(Struct, frozen=True, forbid_unknown_fields=True):
    """The second roll that decides whether a threat is a critical."""

    dice: tuple[int, ...]
    modifiers: Modifiers
    needs: Text
    confirmed: bool


class Roll(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    """The roll that decides one blow, whoever makes it. A sure hit has no dice."""

    dice: tuple[int, ...]
    modifiers: Modifiers
    outcome: Outcome
    confirmation: Confirmation | None = None

    @property
    def total(self) -> int:
        return sum(self.dice) + total_of(self.modifiers)

    @property
    def hit(self) -> bool:
        return self.outcome in ("hit", "critical")


class Wound(Struct, frozen=True, forbid_unknown_fields=True):
    """How a hit's damage came about."""

    dice: Text
    faces: tuple[int, ...]
    modifiers: Modifiers
    total: int
    # This is what the damage comes to if a shield turns a critical into a plain hit.
    plain: int
    critical: bool = False
    maximum: int | None = None
    resisted: Resisted = ""

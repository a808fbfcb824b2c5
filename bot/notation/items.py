"""The table of known things, `items.csv`, and the ways from a name to its row."""

import re
from collections.abc import Iterable
from functools import lru_cache
from typing import Literal

from msgspec import Struct, convert

from bot.notation.shipped import Row, shipped_table
from bot.notation.text import fold, singulars

Category = Literal[
    "weapon",
    "natural",
    "ammunition",
    "armor",
    "shield",
    "light",
    "flask",
    "potion",
    "scroll",
    "supply",
    "gear",
]
Material = Literal["", "silver"]


class Kind(Struct, frozen=True, forbid_unknown_fields=True):
    """A row of the table. Items and weapons store its key, so a key is never changed."""

    key: str
    category: Category
    spellings: tuple[str, ...] = ()  # Its other names, in the singular.
    # A weapon's on a stat line, the kind that an armor counts as, or a flask's type of damage.
    traits: tuple[str, ...] = ()
    dice: tuple[int, int] | None = None  # The count and the faces. Only bx reads a weapon's.
    book: tuple[str, ...] = ()  # What bx says of a weapon: `slow` and `blade`.
    takes: str = ""  # The key of its ammunition, or of its fuel.
    turns: int = 0  # How long it gives light.
    spell: str = ""  # The spell of a potion that is not called after it.
    ac: int = 0
    gp: int | None = None
    sold_as: str = ""  # What its price buys, if that is not just one under its key.
    printed: tuple[str, ...] = ()  # One and several, if those are not its key with and without `s`.

    @property
    def names(self) -> tuple[str, ...]:
        return (self.key, *self.spellings)


_SEPARATORS = {"spellings": "|", "printed": "|", "traits": " ", "book": " ", "dice": "d"}


def _kind(row: Row) -> Kind:
    cells = {
        column: cell.split(_SEPARATORS[column]) if column in _SEPARATORS else cell
        for column, cell in row.items()
        if cell
    }
    return convert(cells, Kind, strict=False)


def _squeezed(name: str) -> str:
    return re.sub(r"[-,' ]", "", re.sub(r"^2(?=[- ]?handed)", "two", name))


def spelled(kinds: Iterable[Kind]) -> str:
    """Returns a pattern for any name of any of these kinds, with the longest tried first.

    A space in a name may be typed as a hyphen, or left out.
    """
    names = {name.replace("-", " ") for kind in kinds for name in kind.names}
    longest_first = sorted(names, key=lambda name: (-len(name), name))
    return "|".join(longest_first).replace("two ", "(?:two|2) ").replace(" ", "[- ]?")


KINDS = {kind.key: kind for kind in map(_kind, shipped_table("bot.notation", "items.csv"))}
ARMOR = {key: kind for key, kind in KINDS.items() if kind.category == "armor"}
AMMUNITION = [kind for kind in KINDS.values() if kind.category == "ammunition"]
_ATTACKS = [kind for kind in KINDS.values() if kind.category in ("weapon", "natural")]
# A stat line may give ammunition that has traits as an attack, as in `arrow (1d6)`.
_ATTACKS += [kind for kind in AMMUNITION if kind.traits]
WEAPONS = [kind for kind in _ATTACKS if kind.traits or kind.category == "weapon"]
THROWING = r"throw(?:n|ing) [a-z]+"

_BY_SPELLING = {_squeezed(name): kind for kind in reversed(KINDS.values()) for name in kind.names}
_WEAPON_NAMES = [(re.compile(rf"\b(?:{spelled([kind])})s?\b"), kind) for kind in _ATTACKS]
_THROWING = re.compile(rf"\b{THROWING}\b")


@lru_cache(maxsize=512)
def kind_spelled(name: str) -> Kind | None:
    """Returns the row that a whole name spells, in the singular or the plural.

    Of two rows with one spelling, it is the first in the table.
    """
    forms = map(_squeezed, singulars(fold(name)))
    return next((_BY_SPELLING[form] for form in forms if form in _BY_SPELLING), None)


@lru_cache(maxsize=512)
def weapon_in(name: str) -> Kind | None:
    """Returns the row of the weapon that a longer name speaks of, if it speaks of one.

    The last and longest name wins: a `stone club` is a club, and a `silver short sword` no sword.
    """
    name = fold(name).replace("knives", "knife")
    fits = [(found, kind) for names, kind in _WEAPON_NAMES if (found := names.search(name))]
    if not fits:
        return KINDS["throwing weapon"] if _THROWING.search(name) else None
    return max(fits, key=lambda fit: (fit[0].end(), -fit[0].start()))[1]


@lru_cache(maxsize=512)
def implied_traits(name: str) -> tuple[str, ...]:
    """Returns the traits that a weapon has by its name alone. A `throwing axe` is only thrown."""
    kind = weapon_in(name)
    if not kind:
        return ()
    return (
        ("missile",)
        if _THROWING.search(fold(name)) and "missile" not in kind.traits
        else kind.traits
    )


@lru_cache(maxsize=512)
def material_in(name: str) -> Material:
    return "silver" if "silver" in fold(name) else ""

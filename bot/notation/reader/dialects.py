"""Where the books differ, from `dialects.csv`. A block is known by its labels."""

from msgspec import Struct, convert

from bot.notation.shipped import shipped_table


class Dialect(Struct, frozen=True):
    book: str = ""  # It is empty for a text that is from no known book.
    labels: str = ""  # Any of the sets that `|` parts identifies it. `+` joins a set.
    unarmored: int = 10  # This is where its ascending AC starts.
    always_ascends: bool = False  # Even an AC under 10 counts upward.
    plus_is_to_hit: bool = False  # In `axe +2`, the plus is no magic.
    damage_holds_plus: bool = False  # `+1 sword (1d8+1)` does 1d8+1 in all.
    marks_armor: bool = False  # `(s)` or `(m)` after the AC says which weapons can harm it.


_DIALECTS = [
    convert(row, Dialect, strict=False)
    for row in shipped_table("bot.notation.reader", "dialects.csv")
]
_MARKS = [(set(labels.split("+")), each) for each in _DIALECTS for labels in each.labels.split("|")]


def dialect_of(labels: set[str]) -> Dialect | None:
    """Returns the first dialect that these labels identify, as spelled or by their fields."""
    return next((dialect for marks, dialect in _MARKS if marks <= labels), None)

"""Which die a table's numbers stand for, and whether each of its totals has one row."""

from collections.abc import Sequence
from itertools import pairwise, product

from bot.errors import Unreadable, quoted
from bot.notation.expression import read_amount
from bot.notation.formula.terms import TableDice
from bot.notation.random_tables.lines import HIGHEST, LOWEST, Label
from bot.notation.random_tables.table import Numbering, span_text
from bot.notation.reader.damage import read_damage

_POOLED_FACES = (4, 6, 8, 10, 12, 20)
_REAL_FACES = (2, 3, *_POOLED_FACES, 30, 100, 1_000)
_DIGIT_DICE = {(11, 66): "d66", (111, 666): "d666"}


def totals_of(die: str) -> Sequence[int]:
    """Returns every total that a table's die can show, in order."""
    if isinstance(term := read_amount(die), TableDice):
        return [int("".join(digits)) for digits in product("123456", repeat=term.digits)]
    dice = read_damage(die)
    lowest = sum(count for count, _ in dice.pools)
    highest = sum(count * faces for count, faces in dice.pools)
    return range(lowest + dice.bonus, highest + dice.bonus + 1)


def numbering_of(rows: list[Label], die: str) -> Numbering:
    """Returns the numbering of rows that are in order, and refuses a gap or an overlap.

    `die` is the heading's, if it names one. Rows may go past its ends, for a modifier to reach.
    """
    for row in rows:
        if row.low > row.high:
            raise Unreadable(f"The numbers of the row {_named(row)} run backwards.")
    first, last = rows[0], rows[-1]
    low = first.high if first.low == LOWEST else first.low
    high = last.low if last.high == HIGHEST else last.high
    if die and low == 0 and die == f"1d{high + 1}":
        die += "-1"
    die = die or _die_for(low, high, rows)
    _check_neighbors(rows, totals_of(die) if die in _DIGIT_DICE.values() else None)
    if not die:
        raise Unreadable(
            f"The rows run from {low} to {high}, and I can't tell which die that is. "
            "Add any that are missing, or put the die first, such as 2d6."
        )
    totals = totals_of(die)
    if first.low > totals[0]:
        raise Unreadable(f"{die} can roll {totals[0]}, but the first row is {_named(first)}.")
    if last.high < totals[-1]:
        raise Unreadable(f"{die} can roll {totals[-1]}, but the last row is {_named(last)}.")
    low, high = min(low, totals[0]), max(high, totals[-1])
    return Numbering(die, tuple((max(row.low, low), min(row.high, high)) for row in rows))


def _die_for(low: int, high: int, rows: list[Label]) -> str:
    """Returns the die that runs from `low` to `high`, or nothing if no usual one does."""
    if (low, high) in _DIGIT_DICE:
        return _DIGIT_DICE[low, high]
    if low == 1 and (high in _REAL_FACES or all(row.low == row.high for row in rows)):
        return f"1d{high}"
    if low == 0 and high in (9, 99) and rows[0].low == 0:
        return f"1d{high + 1}-1"
    if 1 < low <= 4 and high % low == 0 and high // low in _POOLED_FACES:
        return f"{low}d{high // low}"
    return ""


def _check_neighbors(rows: list[Label], possible: Sequence[int] | None) -> None:
    """Refuses a gap or an overlap. `possible` are the totals of a die that skips some."""
    for before, after in pairwise(rows):
        both = f"{_named(before)} and {_named(after)}"
        if after.low <= before.high:
            shared = after.high if after.low == LOWEST else after.low
            raise Unreadable(f"The rows {both} overlap: both have {shared}.")
        between = range(before.high + 1, after.low)
        if missing := [total for total in possible if total in between] if possible else between:
            gap = span_text((missing[0], missing[-1]))
            raise Unreadable(f"There is a gap between the rows {both}: no row has {gap}.")


def _named(row: Label) -> str:
    if row.low == LOWEST:
        return quoted(f"{row.high} or less {row.rest}")
    numbers = f"{row.low}+" if row.high == HIGHEST else span_text((row.low, row.high))
    return quoted(f"{numbers} {row.rest}".strip())

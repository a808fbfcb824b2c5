"""Numbers the rows of a table that gives each a chance, as `50% Nothing` or a column of weights."""

import re
from itertools import accumulate

from bot.errors import Unreadable, quoted
from bot.notation.random_tables.heading import title_in
from bot.notation.random_tables.lines import Line, text_of
from bot.notation.random_tables.table import Numbering, RandomTable
from bot.notation.text import fold, plain

_PERCENT_FIRST = re.compile(r"(?P<weight>[0-9]{1,3}) ?%(?: ?[-:·])? (?P<row>.+)")
_PERCENT_LAST = re.compile(r"(?P<row>.+?)(?: ?[-:·])? \(?(?P<weight>[0-9]{1,3}) ?%\)?")
_SLIP = 10  # Percentages whose sum is this near to 100 were meant to reach it.


def by_weights(lines: list[Line]) -> RandomTable | None:
    """Returns the table, if a header in its first lines names a column of weights."""
    for length, header in enumerate(lines[:3], start=1):
        if (column := _column_of_weights(header)) is None or not (body := lines[length:]):
            continue
        unweighted = [line for line in body if not _has_a_weight(line, column)]
        if not unweighted:
            rows = [text_of(line.cells[1:] if column == 0 else line.cells[:-1]) for line in body]
            return _table(lines[:length], rows, [int(line.cells[column]) for line in body])
        # A column of chances may hold ranges or percentages, which are read elsewhere.
        if fold(header.cells[column]) == "weight":
            raise Unreadable(
                f"I find no weight in the row {quoted(unweighted[0].text)}. Give a whole number."
            )
    return None


def _has_a_weight(line: Line, column: int) -> bool:
    return line.has_cells and bool(re.fullmatch("[0-9]{1,3}", line.cells[column]))


def _column_of_weights(header: Line) -> int | None:
    """Returns 0 for the first column, or -1 for the last. `Item, Weight` heads a list of gear."""
    match [fold(cell) for cell in header.cells]:
        case ["weight" | "frequency" | "chance", _, *_]:
            return 0
        case [_, "frequency" | "chance"] | ["result" | "encounter" | "event", "weight"]:
            return -1
    return None


def by_percentages(lines: list[Line]) -> RandomTable | None:
    """Returns the table, if its rows begin or end with percentages that make up 100."""
    for form in (_PERCENT_FIRST, _PERCENT_LAST):
        found = [form.fullmatch(plain(line.text)) for line in lines]
        start = next((place for place, match in enumerate(found) if match), len(lines))
        matches = [match for match in found[start:] if match]
        weights = [int(match["weight"]) for match in matches]
        is_whole = len(matches) == len(lines) - start > 1 and start <= 2
        if not is_whole or abs(sum(weights) - 100) > _SLIP:
            continue
        if sum(weights) != 100:
            raise Unreadable(f"The rows' chances add up to {sum(weights)}%. Make them 100%.")
        rows = [
            line.text[slice(*match.span("row"))]
            for line, match in zip(lines[start:], matches, strict=True)
        ]
        return _table(lines[:start], rows, weights)
    return None


def _table(heading: list[Line], rows: list[str], weights: list[int]) -> RandomTable:
    if 0 in weights:
        raise Unreadable(f"The row {quoted(rows[weights.index(0)])} has no chance. Take it out.")
    tops = list(accumulate(weights))
    spans = tuple((top - weight + 1, top) for top, weight in zip(tops, weights, strict=True))
    return RandomTable(tuple(rows), Numbering(f"1d{tops[-1]}", spans), title_in(heading))

"""Unfolds a table that is printed in columns, with rows 4 to 6 beside rows 1 to 3."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from bot.errors import Unreadable, quoted
from bot.notation.random_tables.heading import dice_named, die_in
from bot.notation.random_tables.lines import Label, Line, face, label_of, lines_of
from bot.notation.random_tables.numbering import totals_of

_BEFORE_A_NUMBER = re.compile(r"(?<=[^\s|])[\s|]++(?=[*(\[]*+([0-9]{1,4}))")
_WORD = re.compile(r"[^\W\d_]{2}")
_LABEL_SIZE = 30  # A row's number and its first word are within so many characters.


class _Cut(NamedTuple):
    """A place in a line at which another row may begin."""

    left: str
    right: str
    label: Label
    is_plain: bool  # A gutter, or the way that the number is written, sets it apart from the left.


def unfolded(heading: list[Line], body: list[Line]) -> list[Line]:
    """Returns a numbered table's body with each further column below the one to its left.

    It refuses two tables side by side, and numbers that could as well be part of their rows.
    """
    labels = [line.label for line in body if line.label]
    if len(labels) < 2:
        return body
    _refuse_two_tables(heading, body, labels[0])
    die, column = die_in(heading), body
    pieces: list[str] = []
    while cuts := _further_column(column, die):
        # A die that the rows do not reach says that there are more, as a second column does.
        if not (die or pieces):
            if not _is_a_column(cuts, column):
                break
            _require_gutters(cuts, column)
        _require_no_wraps(column)
        pieces += [cuts[n].left if n in cuts else line.typed for n, line in enumerate(column)]
        column = lines_of([cut.right for cut in cuts.values()])
    return lines_of([*pieces, *(line.typed for line in column)]) if pieces else body


def _further_column(column: list[Line], die: str) -> dict[int, _Cut]:
    """Returns where the lines go on with the rows that follow their last, if the die has more."""
    labels = [line.label for line in column if line.label]
    if not labels or (die and totals_of(die)[-1] <= labels[-1].high):
        return {}
    return _run(column, _number_after(labels[-1], die), die)


def _require_gutters(cuts: dict[int, _Cut], column: list[Line]) -> None:
    if not all(cut.is_plain for cut in cuts.values()):
        raise Unreadable(
            f"I can't tell whether {quoted(column[0].text)} is one row or two. "
            "Put the table's die on a line of its own, above the rows."
        )


def _require_no_wraps(column: list[Line]) -> None:
    """Refuses a line with no number, since it could go on with a row of either column."""
    if not all(line.label for line in column):
        raise Unreadable(
            f"{quoted(column[0].text)} looks like two rows side by side, in a table whose rows "
            "wrap. Give each row a line."
        )


def _refuse_two_tables(heading: list[Line], body: list[Line], first: Label) -> None:
    """Refuses a second column whose numbers begin again."""
    cuts = _run(body, first.low, "")
    has_two_dice = any(len(dice_named([line])) > 1 for line in heading)
    is_apart = has_two_dice or all(cut.is_plain for cut in cuts.values())
    if len(cuts) > 1 and _is_a_column(cuts, body) and is_apart:
        raise Unreadable(
            f"{quoted(body[0].text)} looks like the first rows of two tables, side by side. "
            "Save each as a table of its own."
        )


def _is_a_column(cuts: dict[int, _Cut], lines: list[Line]) -> bool:
    """Are there too many cuts to have come by chance?"""
    is_more_than_chance = len(cuts) > 1 or any(cut.is_plain for cut in cuts.values())
    return is_more_than_chance and 2 * len(cuts) >= sum(bool(line.label) for line in lines)


def _run(lines: list[Line], start: int, die: str) -> dict[int, _Cut]:
    """Returns, by line, the cuts whose numbers run on from `start`, which is in the first line.

    A later number may skip one, so that the gap is refused and does not hide the column.
    """
    cuts: dict[int, _Cut] = {}
    expected: tuple[int, ...] = (start,)
    for place, line in enumerate(lines):
        fitting = _cuts(line, expected)
        if cut := min(fitting, key=lambda cut: (not cut.is_plain, cut.label.low), default=None):
            cuts[place], following = cut, _number_after(cut.label, die)
            expected = (following, following + 1)
        elif not cuts:
            break
    return cuts


def _number_after(label: Label, die: str) -> int:
    """Returns the number of the next row. A d66 goes from 16 to 21."""
    return label.high + (5 if die == "d66" and label.high % 10 == 6 else 1)


def _cuts(line: Line, expected: tuple[int, ...]) -> Iterator[_Cut]:
    """Yields each place in a line where one of the numbers stands between words."""
    if not (word := _WORD.search(line.typed)):
        return
    # Where a row's number has a cell of its own, a cell such as `3 HD` begins no row.
    needs_a_mark = line.has_cells and not _WORD.search(line.cells[0])
    for space in _BEFORE_A_NUMBER.finditer(line.typed, word.end()):
        if face(space[1]) not in expected:
            continue
        right = line.typed[space.end() :]
        label = label_of(right[:_LABEL_SIZE])
        if label and _WORD.search(label.rest) and (label.is_marked or not needs_a_mark):
            is_plain = space[0] != " " or label.is_marked or label.low != label.high
            yield _Cut(line.typed[: space.start()], right, label, is_plain)

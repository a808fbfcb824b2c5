"""Joins the rows that a page has wrapped onto further lines."""

import re

from bot.errors import Unreadable, quoted
from bot.notation.random_tables.lines import Label, Line

_FULL_LINE = 25  # No column of a book is narrower than this many characters.
_STOPS = (".", "!", "?")
_UNFINISHED = re.compile(r"(?i)(?:\b(?:an?|the|of|and|or|with|to|from|by|for|that)|,|\w-)$")


def without_false_labels(lines: list[Line]) -> list[Line]:
    """Takes the label from each line that only goes on with a row, such as `20 gold pieces`."""
    kept: list[Line] = []
    row: Label | None = None
    labels = iter([line.label for line in lines if line.label][1:])
    for line in lines:
        following = next(labels, None) if line.label else None
        if row and line.label and _goes_on(row, kept[-1], line.label, following):
            line = line._replace(label=None)
        row = line.label or row
        kept.append(line)
    return kept


def _goes_on(row: Label, above: Line, label: Label, following: Label | None) -> bool:
    if above.label and not above.label.rest:  # The row's number stands on a line of its own.
        return bool(label.rest) and not label.is_marked
    if len(above.text) < _FULL_LINE or above.text.endswith(_STOPS):
        return False
    is_next_row = label.low == row.high + 1 and not (following and following.low == label.low)
    is_unlike = label.rest[:1].islower() and (row.is_marked or not row.rest[:1].islower())
    is_cut = bool(_UNFINISHED.search(above.text))
    return not is_next_row and (is_cut or (is_unlike and not label.is_marked))


def without_footer(body: list[Line]) -> tuple[list[Line], list[Line]]:
    """Parts numbered rows from what follows the last and is no part of it, such as a footnote.

    It refuses a line there that may be one more row, whose number could not be read.
    """
    end, label = [(place + 1, line.label) for place, line in enumerate(body) if line.label][-1]
    rows, below, last = body[:end], body[end:], body[end - 1]
    for line in below:
        if re.match(rf"\W*{label.high + 1}(?![0-9]|d[0-9])", line.text):
            raise Unreadable(
                f"I can't read the number of {quoted(line.text)}. "
                f"If it is a row, begin it like “{label.high + 1}. ”."
            )
    if not below or not label.rest or below[0].text[0].islower():
        return body, []
    is_a_footnote = below[0].typed.startswith(("*", "†")) and not last.has_bullet
    is_whole = len(last.text) < _FULL_LINE and not _UNFINISHED.search(last.text)
    has_wraps = not all(line.label for line in rows)
    is_apart = is_a_footnote or (not has_wraps and (is_whole or last.is_set_off))
    return (rows, below) if is_apart else (body, [])


def numbered_rows(lines: list[Line]) -> list[Label]:
    """Returns each row's label with all its text. The first line must have a label."""
    rows: list[Label] = []
    for line in lines:
        if line.label:
            rows.append(line.label)
        else:
            rows[-1] = rows[-1]._replace(rest=_joined(rows[-1].rest, line.text))
    return rows


def listed_rows(lines: list[Line]) -> list[str]:
    """Returns the rows of a list with no numbers."""
    has_bullets = lines[0].has_bullet and sum(line.has_bullet for line in lines) > 1
    rows = [lines[0].text]
    for line in lines[1:]:
        if not line.has_bullet and (has_bullets or _ends_a_sentence(rows[-1], line.text)):
            rows[-1] = _joined(rows[-1], line.text)
        else:
            rows.append(line.text)
    return rows


def _ends_a_sentence(row: str, text: str) -> bool:
    """Is `text` the rest of a sentence that `row` leaves unfinished?"""
    if len(row) < _FULL_LINE or row.endswith(_STOPS):
        return False
    is_its_end = text[0].islower() and text.endswith(_STOPS)
    return is_its_end or bool(_UNFINISHED.search(row) and (text[0].islower() or row[-1] != ","))


def _joined(start: str, rest: str) -> str:
    return start + rest if re.search(r"\w-$", start) else f"{start} {rest}".strip()

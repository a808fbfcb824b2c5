"""What stands above a table's rows: a title, a header row and the die."""

import re

from bot.errors import Unreadable
from bot.notation.random_tables.lines import HIGHEST, Label, Line
from bot.notation.random_tables.numbering import totals_of
from bot.notation.text import fold

_POOL = r"[0-9]{0,2}d(?:[0-9]{1,4}|%)"
_DIE = rf"(?<!\w)({_POOL}(?: ?\+ ?{_POOL})?+)(?: ?([-+]) ?([0-9]{{1,2}})(?![\w-]))?(?!\w)"
_COLUMNS = r"(?:rolls?|die|dice|results?|encounters?|events?|effects?|outcomes?|table|monsters?)"
_HEADER = re.compile(rf"(?:(?:{_DIE}|{_COLUMNS}|wandering|random)\W*)+")
_DIE_ALONE = re.compile(rf"(?:roll )?{_DIE}\W*")
_DIE_FIRST = re.compile(rf"(?i)((?:roll )?{_DIE}): ?(.+)")
_TITLE_FIRST = re.compile(r"([^0-9:]+:) ?(0?[12][-–.)].+)")


def parted(lines: list[Line]) -> tuple[list[Line], list[Line]]:
    """Returns the lines above the first that has a label, and the rest."""
    start = next((place for place, line in enumerate(lines) if line.label), len(lines))
    return lines[:start], lines[start:]


def die_in(heading: list[Line]) -> str:
    """Returns the last die that these lines name, such as `2d6`, or nothing."""
    return next(reversed(dice_named(heading)), "")


def dice_named(heading: list[Line]) -> list[str]:
    return [_die(*parts) for line in heading for parts in re.findall(_DIE, fold(line.text))]


def _die(pools: str, sign: str, bonus: str) -> str:
    if re.fullmatch(r"1?d666?", pools):
        return pools.removeprefix("1")
    added = (
        f"{int(count or 1)}d{100 if faces in ('%', '00') else int(faces)}"
        for count, faces in re.findall(r"([0-9]*)d([0-9]+|%)", pools)
    )
    return "+".join(added) + sign + bonus


def die_over(heading: list[Line], rows: list[Label]) -> str:
    """Returns the die of numbered rows, if their heading names one.

    A die in a title may be about something else, so it counts only if the rows go no further.
    """
    if declared := die_in([line for line in heading if _is_a_header(line)]):
        return declared
    named, top = dice_named(heading), rows[-1].low if rows[-1].high == HIGHEST else rows[-1].high
    reaching = [die for die in named if totals_of(die)[-1] >= top]
    if named and not reaching and rows[-1].high != HIGHEST:
        raise Unreadable(
            f"The title names {named[-1]}, but the rows go on to {top}. "
            "Put the table's die on a line of its own, above the rows."
        )
    return min(reaching, key=lambda die: totals_of(die)[-1], default=die_in(heading))


def _is_a_header(line: Line) -> bool:
    return line.has_cells or bool(_HEADER.fullmatch(fold(line.text)))


def title_in(heading: list[Line]) -> str:
    return " · ".join(
        line.text.removesuffix(":") for line in heading if not is_die_alone(line.text)
    )


def is_die_alone(text: str) -> bool:
    return bool(_DIE_ALONE.fullmatch(fold(text)))


def could_be_a_row(line: Line) -> bool:
    """Does a line begin with dice as `1d4 crows` does, and not as a header?"""
    return bool(re.match(r"[0-9]+d[0-9]\S* ", fold(line.text))) and not _is_a_header(line)


def with_heading_apart(pieces: list[str]) -> list[str]:
    """Parts a die or a title from the first row, as in `2d6: 2-6 Rain`."""
    first, *others = (piece.strip() for piece in pieces)
    found = _DIE_FIRST.fullmatch(first)
    if not found and others and all(piece[0].isdigit() for piece in others):
        found = _TITLE_FIRST.fullmatch(first)
    return [found[1], found.groups()[-1], *others] if found else pieces


def with_title_unlabeled(lines: list[Line]) -> list[Line]:
    """Takes the label from a title that begins with a number, such as `100 Trinkets`."""
    title, *below = lines
    labels = [line.label for line in below if line.label]
    if not title.label or title.label.is_marked or len(labels) < 2 or labels[0].low > 2:
        return lines
    is_over_a_header = not below[0].label and _is_a_header(below[0])
    # A row that is only out of order would follow the last, and a list of counts would not rise.
    top = labels[-1].high
    is_apart = title.label.low == top or title.label.low > top + 1
    is_title = is_apart and title.label.rest.istitle() and labels == sorted(labels)
    return [title._replace(label=None), *below] if is_over_a_header or is_title else lines


def heading_of_list(lines: list[Line], name: str) -> list[Line]:
    """Returns the first lines of a list with no numbers, as far as they are plainly no rows."""
    for length in (3, 2, 1):
        heading, rows = lines[:length], lines[length:]
        fewest = 1 if is_die_alone(heading[-1].text) else 2
        if len(rows) >= fewest and _ends_a_heading(heading, rows, name):
            return heading
    return []


def _ends_a_heading(heading: list[Line], rows: list[Line], name: str) -> bool:
    last, text = heading[-1], fold(heading[-1].text)
    if any(line.has_bullet for line in heading):
        return False
    if is_die_alone(text):  # In `1d4; 1d6; 1d8`, each die is a row.
        return not any(is_die_alone(line.text) for line in (*heading[:-1], *rows))
    die = die_in([last])
    fits = bool(die) and len(totals_of(die)) == len(rows)
    if _HEADER.fullmatch(text) and (fits or (not die and len(heading) == 1)):
        return True
    if len(heading) > 1:
        return False
    # `1d4 crows` and `Crows (1d4)` are rows, but `d4 Omens` over four rows is a heading.
    is_named_die = fits and (last.has_cells or bool(re.search(r"(?<!\w)d[0-9%]", text)))
    # A list that is a row short of `d6 Smells` must not be made whole by its own heading.
    is_one_off = bool(die) and abs(len(totals_of(die)) - len(rows)) == 1 and not dice_named(rows)
    is_named_die = is_named_die or (is_one_off and bool(re.match(r"[dD][0-9]+ [A-Z]", last.text)))
    is_set_off = last.is_set_off and not any(line.is_set_off for line in rows[:-1])
    is_title = text.endswith(":") or text == fold(name) or rows[0].has_bullet
    return is_named_die or is_set_off or is_title or _names_columns(last, rows)


def _names_columns(header: Line, rows: list[Line]) -> bool:
    """Has the line only words, over a column in which every row has a number?"""
    if not header.has_cells or re.search("[0-9]", header.text):
        return False
    columns = zip(*(line.cells for line in rows), strict=False)
    return any(all(re.search("[0-9]", cell) for cell in column) for column in columns)

"""Cuts a pasted table into lines, and finds the number that each begins with."""

import csv
import re
from typing import NamedTuple

from bot.notation.text import one_line, plain

# These stand for the open ends of `2 or less` and `12+`.
LOWEST, HIGHEST = -99_999, 99_999

_RULE = re.compile(r"[\s|:+=_*,;\"-]*")
_BULLET = re.compile(r"\s*(?:[-*+]\s+|[•·◦▪‣●■]\s*)")
_BOLD = re.compile(r"\*\*|__|`|\u00ad")
_ITALICS = re.compile(r"^([*_])([^*_]+)\1$")
_DICE_OR_RANGE = re.compile(r"(?i)[0-9]*d[0-9]+(?:[-+][0-9]+)?|[0-9]+-[0-9]+")
_NUMBERS_LAST = re.compile(r"(.+?)[ :.]++\(?([0-9]{1,4}(?:[-–—][0-9]{1,4})?)\)?")
_CELL = r'"?[0-9]{1,4}(?:[-–][0-9]{1,4})?"?'
_NUMBER = r"[0-9]{1,4}+(?![0-9]|d[0-9%]|,[0-9]{3}\b|\.[0-9]++(?!d))"
_LABEL = re.compile(
    rf"""(?ix) [(\[]?
    (?: (?P<at_most><=|≤|up\ to) \ ? | (?P<at_least>>=|≥) \ ? )?
    (?P<low>-?{_NUMBER})
    (?: \ ?(?:--?|to|\.\.)\ ? (?P<high>{_NUMBER}) %?
      | (?P<or_more> \+(?![0-9]) | \ (?:or|and)\ (?:more|higher|greater|above|over|up)\b )
      | (?P<or_less> \ (?:or|and)\ (?:less|lower|fewer|below|under)\b )
    )?
    (?: (?P<mark> \ ?[.):\]=,;\t]+ | \ -+(?=\s) | -+(?=(?-i:[^a-z0-9-])) ) | \s | $ ) \s*"""
)
_DASH_AFTER_A_NUMBER = re.compile(r"[0-9]+(?:-[0-9]+)? - (?![0-9]+(?:\s|$))")
_PAIR = re.compile(r"^\s*([0-9]{1,3}), ?(?:([0-9]{1,3})(?=\s))?")
_SPACED_RANGE = re.compile(r"^([0-9]+) - (?=[0-9]+ (?!-))")


class Label(NamedTuple):
    """The number or range that a line begins with. It may turn out to be a count."""

    low: int
    high: int
    is_marked: bool  # It is written as no count is, such as `1.`, `01` or `6+`.
    rest: str


class Line(NamedTuple):
    text: str
    label: Label | None
    has_bullet: bool
    is_set_off: bool  # It is a Markdown heading or all bold, or a blank or a rule follows it.
    cells: list[str]
    typed: str  # This is the line with its layout.

    @property
    def has_cells(self) -> bool:
        return len(self.cells) > 1


def lines_of(pieces: list[str]) -> list[Line]:
    """Returns the pieces that say something, each cleaned of its layout."""
    pieces = _without_csv(_with_pairs_as_ranges(pieces))
    is_dashed = any(_DASH_AFTER_A_NUMBER.match(plain(piece).strip()) for piece in pieces)
    lines: list[Line] = []
    is_first = True  # No line has had a label yet, so a `0` is zero.
    for piece in pieces:
        if _RULE.fullmatch(plain(piece)):
            lines[-1:] = [line._replace(is_set_off=True) for line in lines[-1:]]
        elif (line := _line(piece.strip(), is_dashed, is_first)).text:
            lines.append(line)
            is_first = is_first and not (line.label and line.label.high >= 0)
    return lines


def _with_pairs_as_ranges(pieces: list[str]) -> list[str]:
    """Rewrites a book's `3, 4 Orc` as a range, if every comma after a number is such a pair's."""
    pairs = [found for piece in pieces if (found := _PAIR.match(piece))]
    if all(found[2] and int(found[2]) == int(found[1]) + 1 for found in pairs):
        return [_PAIR.sub(r"\1-\2", piece) for piece in pieces]
    return pieces


def _without_csv(pieces: list[str]) -> list[str]:
    """Puts tabs between the cells of a spreadsheet's lines, which takes their quotes off."""
    for delimiter in ",;":
        beside = rf"^{_CELL}{delimiter}(?![0-9]{{3}}\b)|(?<![0-9]){delimiter}{_CELL}$"
        if sum(bool(re.search(beside, piece)) for piece in pieces) > 1:
            rows = (
                csv.reader([each], delimiter=delimiter, skipinitialspace=True) for each in pieces
            )
            return ["\t".join(next(row)) for row in rows]
    return pieces


def with_last_cell_first(lines: list[Line]) -> list[Line]:
    """Returns the lines as they would be if their last column, or a last number, came first."""

    def turned(line: Line) -> str:
        spaced = not line.has_cells and _NUMBERS_LAST.fullmatch(line.text)
        *others, last = spaced.groups() if spaced else line.cells
        return "\t".join([last, *others])

    return lines_of(list(map(turned, lines)))


def label_of(piece: str) -> Label | None:
    """Returns the label that a piece of a line begins with, if it has one."""
    return _line(piece, is_dashed=False, is_first=False).label


def _line(as_typed: str, is_dashed: bool, is_first: bool) -> Line:
    is_heading = bool(re.fullmatch(r"#+ .*|\*\*[^*]+\*\*", as_typed))
    piece = _BOLD.sub("", re.sub(r"^#+ ", "", as_typed))
    if bullet := _BULLET.match(plain(piece)):
        piece = piece[bullet.end() :]
    cells = [cell for cell in map(one_line, re.split(r"[\t|]", piece)) if cell]
    if len(cells) > 1 and all(re.fullmatch(r'".+"', cell) for cell in cells):
        cells = [cell[1:-1] for cell in cells]
    joined = "\t".join(cells)
    typed = plain(joined)
    if is_dashed:  # Where a dash follows each number, `3 - 6 orcs` is no range.
        typed = _SPACED_RANGE.sub(r"\1 : ", typed)
    label = None
    if found := _LABEL.match(typed):
        label = _label(found, text_of(joined[found.end() :].split("\t")), is_first)
    return Line(text_of(cells), label, bool(bullet), is_heading, cells, as_typed)


def text_of(cells: list[str]) -> str:
    """Returns a row's cells as one text. A monster and its number become `Goblin (2d4)`."""
    cells = [_ITALICS.sub(r"\2", cell) for cell in cells]
    # Among several columns, a lone number could be any stat.
    is_count = len(cells) == 2 and cells[1].isdigit()
    if is_count or (len(cells) > 1 and _DICE_OR_RANGE.fullmatch(plain(cells[1]))):
        cells = [f"{cells[0]} ({cells[1]})", *cells[2:]]
    return " · ".join(cells)


def _label(found: re.Match[str], rest: str, is_first: bool) -> Label:
    first, last = found["low"], found["high"]
    low = int(first) if is_first else face(first)
    high = face(last) if last else low
    is_open_below = bool(found["at_most"] or found["or_less"])
    is_open_above = bool(found["at_least"] or found["or_more"])
    is_marked = bool(found["mark"]) or first.startswith("0") or is_open_below or is_open_above
    return Label(
        LOWEST if is_open_below else low, HIGHEST if is_open_above else high, is_marked, rest
    )


def face(digits: str) -> int:
    """Reads a number of a die, on which `0` is ten and `00` is a hundred."""
    return int(digits) or int(10 ** len(digits))

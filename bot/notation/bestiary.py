"""Bestiary files: `Name: stat line` text, or CSV with a header."""

import csv
import io
import re
from collections.abc import Iterable, Iterator
from functools import cache
from importlib.resources import files
from typing import NamedTuple

from charset_normalizer import from_bytes

from bot import limits
from bot.errors import Refusal, Unreadable, quoted
from bot.notation.sheet import Sheet
from bot.notation.statline import Reading, read_stats, split_name
from bot.notation.text import fold, one_line, read_name

# What a column's header may say, and the label that its cells are read under.
_COLUMNS = {
    "name": r"(monster|creature|character)?s?(name)?",
    "": r"stats?(line|block)?|class",
    "HD": r"hd|hitdi(c?e)",
    "hp": r"hps?|hitpoints?",
    "AC": r"a?ac|armou?r(class)?",
    "Attacks": r"(no|num|number)?(of)?(at|atts?|atks?|attacks?)",
    "Damage": r"dmg|dam|damage",
    "ML": r"ml|morale",
}
_BLANK = {"", "-", "n/a", "na", "none", "null"}
# A spreadsheet turns `1-1` and `1/2` into dates, and nothing can turn them back.
_DATE = re.compile(
    r"\d{1,4}([-/.])\d\d?\1\d{4}|\d{4}-\d\d-\d\d|\b(jan|feb|mar|apr|jun|aug|oct|dec)\b"
)
# Left to the reader, these would be passed over, and the monster would go unarmored.
_NO_AC = re.compile(r"\d+-|(?![-+\[]?\d|.*(leather|chain|plate|shield|armou?r)).*")


class Bestiary(NamedTuple):
    sheets: list[Sheet]
    refused: list[str]
    remarks: list[str]


class _Row(NamedTuple):
    number: int
    name: str
    line: str
    fault: str = ""


def read_file(data: bytes) -> Bestiary:
    limits.FILE_BYTES.check(len(data), "Split the file.")
    text = from_bytes(data).best()
    if text is None:
        raise Unreadable("That file is not text. Save it as CSV or as plain text.")
    return read_bestiary(str(text))


def read_bestiary(text: str) -> Bestiary:
    lines = io.StringIO(text.lstrip("\ufeff"), newline=None).readlines()
    try:
        header = _header(lines)
        rows = list(_csv_rows(lines, *header)) if header else _text_rows(lines)
    except csv.Error as error:
        raise Unreadable(f"That file is not valid CSV ({error}). Check its quotes.") from None
    if not rows:
        raise Unreadable(
            "I found no monsters. Write one “Name: stat line” to a line, or use CSV whose "
            "header has a name column and HD, AC, attacks, damage, morale or hp."
        )
    sheets: dict[str, Sheet] = {}
    refused, remarks = [], []
    for row in rows:
        where = f"Line {row.number}" + (f", {quoted(row.name)}" if row.name else "")
        try:
            name, reading = _read_row(row)
        except Refusal as refusal:
            refused.append(f"{where}: {refusal}")
            continue
        if fold(name) in sheets:
            remarks.append(f"{where}: replaces an earlier row of that name.")
        if reading.ignored:
            remarks.append(f"{where}: {reading.remark}")
        sheets[fold(name)] = Sheet(name, reading.stats, reading.ignored, row.line)
    return Bestiary(list(sheets.values()), refused, remarks)


def write_bestiary(sheets: Iterable[Sheet]) -> str:
    return "".join(f"{_exported(sheet.name)}: {sheet.line}\n" for sheet in sheets)


@cache
def built_in() -> dict[str, Sheet]:
    """By folded name."""
    lines = files("bot.notation").joinpath("monsters.txt").read_text("utf-8").splitlines()
    named = (each.split(": ") for each in lines)
    return {fold(name): Sheet(name, read_stats(line).stats) for name, line in named}


def _read_row(row: _Row) -> tuple[str, Reading]:
    if row.fault:
        raise Unreadable(row.fault)
    if not row.name:
        raise Unreadable(f"{quoted(row.line)} has no name. Start it with “Name:”.")
    return read_name(row.name), read_stats(row.line)


def _exported(name: str) -> str:
    """A name that would be mistaken for stats, such as `Orc HD 2`, goes in quotes."""
    bare = _named(f"{name}: HD 1")[0] == name
    return name if bare else '"' + name.replace('"', '""') + '"'


def _named(line: str) -> tuple[str, str]:
    if inside := re.fullmatch(r'"((?:[^"]|"")++)":(.*)', line):
        return inside[1].replace('""', '"'), inside[2]
    return split_name(line)


def _text_rows(lines: list[str]) -> list[_Row]:
    """A line with no name of its own continues the paragraph above it."""
    rows: list[_Row] = []
    in_paragraph = False
    for number, line in enumerate(map(one_line, lines), 1):
        name, rest = _named(line)
        if name or (line and not in_paragraph):
            if len(rows) == 1 and not rows[0].line:
                rows.clear()  # The file's title.
            rows.append(_Row(number, name, rest) if name else _heading(number, line))
            limits.SHEETS.check(len(rows), "Split the file.")
        elif line and len(rows[-1].line) <= limits.STAT_LINE.most:
            rows[-1] = rows[-1]._replace(line=f"{rows[-1].line} {line}")
        in_paragraph = bool(line)
    return rows


def _heading(number: int, line: str) -> _Row:
    """A line by itself may be a name, with its stat block under it."""
    is_name = not re.search(r"(?i)\b(hd|ac|hit dice|armou?r class)\b", line)
    return _Row(number, line.strip("#*: "), "") if is_name else _Row(number, "", line)


def _header(lines: list[str]) -> tuple[int, str, list[str | None]] | None:
    """A CSV header's line number, delimiter and labels."""
    for number, line in enumerate(lines[:50], 1):
        for delimiter in ",;\t|":
            labels = [_label(cell) for cell in next(csv.reader([line], delimiter=delimiter), [])]
            if "name" in labels and {"HD", ""} & set(labels):
                return number, delimiter, labels
            if len({*labels} - {None}) >= 3:
                missing = "HD" if "name" in labels else "name"
                raise Unreadable(f"The header on line {number} has no {missing} column. Add one.")
    return None


def _csv_rows(
    lines: list[str], start: int, delimiter: str, labels: list[str | None]
) -> Iterator[_Row]:
    reader = csv.reader(lines[start:], delimiter=delimiter, skipinitialspace=True)
    count = 0
    for cells in reader:
        if not re.search(r"\w", "".join(cells)) or [_label(cell) for cell in cells] == labels:
            continue
        limits.SHEETS.check(count := count + 1, "Split the file.")
        row: dict[str | None, str] = {}
        for label, cell in zip(labels, cells, strict=False):
            row.setdefault(label, one_line(cell))
        stats = {
            label: row[label]
            for label in _COLUMNS
            if label != "name" and fold(row.get(label, "")) not in _BLANK
        }
        line = "; ".join(f"{label}: {_whole(cell)}".lstrip(": ") for label, cell in stats.items())
        fault = _fault(cells, len(labels), stats)
        yield _Row(start + reader.line_num, row.get("name", ""), line, fault)


def _fault(cells: list[str], columns: int, stats: dict[str, str]) -> str:
    if "".join(cells[columns:]).strip():
        return "It has more cells than the header. Put quotes round any cell that holds a comma."
    for label, cell in stats.items():
        if _DATE.search(fold(cell)):
            return f"{label} {quoted(cell)} has been turned into a date. Format the column as text."
    if _NO_AC.fullmatch(fold(stats.get("AC", "9"))):
        return f"AC {quoted(stats['AC'])} is not a number. Write it as 5, -1 or 5 [14]."
    return ""


def _whole(cell: str) -> str:
    """Spreadsheets write 5 as `5.0` or `5,00`, a half as `0,5`, and 1200 as `1.200`."""
    cell = re.sub(r"^([1-9]\d?)[,. '](\d{3})$", r"\1\2", cell)
    return re.sub(r"^0[.,]50*$", "1/2", re.sub(r"^(-?\d+)[.,]0+$", r"\1", cell))


def _label(header: str) -> str | None:
    key = re.sub(r"\(.*\)|\[.*\]|[\W_]", "", fold(header[:60]))
    return next(
        (label for label, forms in _COLUMNS.items() if key and re.fullmatch(forms, key)), None
    )

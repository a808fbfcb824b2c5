"""CSV files. Each row becomes a block, with every cell under its column's label."""

import csv
import re
from collections.abc import Iterator
from typing import NamedTuple

from bot import limits
from bot.errors import Unreadable, quoted
from bot.notation.files.row import Row
from bot.notation.statline import NOTE
from bot.notation.text import fold, one_line

# Each label, and what a column's header may say for it.
_COLUMNS = {
    "name": r"(monster|creature|character)?s?(name)?",
    "": r"stats?(line|block)?|class",
    "HD": r"hd|hitdi(c?e)",
    "hp": r"hps?|hitpoints?",
    "AC": r"ac|armou?r(class)?|descendingac",
    "AAC": r"aac|ascendingac",
    "Attacks": r"(no|num|number)?(of)?(at|atts?|atks?|attacks?)",
    "Damage": r"(dmg|dam|damage)((per)?att(acks?)?)?",
    "ML": r"ml|morale",
    "THAC0": r"thac[0o]",
    "AB": r"ab|attackbonus",
    "SV": r"sv|st|saves?(as)?|savingthrows?",
    "MV": r"mv|move(ment)?|speed",
    "XP": r"xp(value)?|exp(erience)?",
    "NA": r"na|(no|number)?(appearing|enc(ountered)?)",
    "Special": r"specials?(abilities|attacks|defen[cs]es)?|abilities",
    NOTE: r"notes?|description|remarks?|comments?",
}
_BLANK = {"", "-", "n/a", "na", "none", "null"}
_SUMMARY = re.compile(r"(grand |sub-? ?)?totals?[\W\d]*|(sum|average)\W*")
# A spreadsheet turns `1-1` and `1/2` into dates, and nothing can turn them back.
_DATE = re.compile(
    r"\d{1,4}([-/.])\d\d?\1\d{4}|\d{4}-\d\d-\d\d|\b(jan|feb|mar|apr|jun|aug|oct|dec)\b"
)
# A spreadsheet may write 1200 as `1.200`, `1 200` or `1.2E+03`, and 5 as `5,00`.
_FORMATTED = re.compile(r"[1-9]\d?[. ']\d{3}|-?\d+,\d?0|0,5|-?\d(?:[.,]\d+)?e\+\d+")
# Left to the reader, these would be notes, and the monster would go unarmored.
_NO_AC = re.compile(r"\d+-|(?![-+\[]?\d|.*(leather|chain|plate|shield|armou?r)).*")


class Header(NamedTuple):
    number: int
    delimiter: str
    cells: list[str]
    labels: list[str | None]

    @property
    def unused(self) -> list[str]:
        """The columns that are not read: the unknown, and the second of two for one stat."""
        cells = enumerate(self.cells)
        return [one_line(cell) for at, cell in cells if cell.strip() and not self.reads(at)]

    def reads(self, place: int) -> bool:
        label = self.labels[place]
        return label in ("Special", NOTE) or (
            label is not None and self.labels.index(label) == place
        )


def find_header(lines: list[str]) -> Header | None:
    for number, line in enumerate(lines[:50], 1):
        if len(line) > limits.BLOCK.most:
            continue
        for delimiter in ",;\t|":
            cells = next(csv.reader([line], delimiter=delimiter), [])
            labels = [None if cell.rstrip().endswith(":") else _label(cell) for cell in cells]
            if "name" in labels and {"HD", ""} & set(labels):
                return Header(number, delimiter, cells, labels)
            if len({*labels} - {None}) >= 3 and not re.search(r"\d(?!\D*$)|[ \t]\d", line):
                missing = "HD" if "name" in labels else "name"
                raise Unreadable(f"The header on line {number} has no {missing} column. Add one.")
    return None


def csv_rows(lines: list[str], header: Header) -> Iterator[Row]:
    reader = csv.reader(lines[header.number :], delimiter=header.delimiter, skipinitialspace=True)
    used = [(at, str(label)) for at, label in enumerate(header.labels) if header.reads(at)]
    heading, count = [cell.strip() for cell in header.cells], 0
    for cells in reader:
        if not re.search(r"\w", "".join(cells)) or [each.strip() for each in cells] == heading:
            continue
        limits.SHEETS.check(count := count + 1, "Split the file.")
        row = [(label, cells[at]) for at, label in used if at < len(cells)]
        values = [(label, _value(cell)) for label, cell in row if label not in ("name", NOTE)]
        stats = [(label, cell) for label, cell in values if _says_something(label, cell)]
        notes = [line for label, cell in row if label == NOTE for line in cell.splitlines()]
        text = "\n".join(
            [f"{label}: {cell}" if label else cell for label, cell in stats]
            + [NOTE + note for note in map(one_line, notes) if _says_something(NOTE, note)]
        )
        has_ac = {"AC", "AAC", ""} & {label for label, _ in stats} or "AC" not in header.labels
        name = one_line(dict(row).get("name", ""))
        yield Row(
            header.number + reader.line_num,
            name,
            text,
            _fault(name, cells[len(heading) :], stats),
            "" if has_ac else "Its AC cell gives no number. It counts as unarmored.",
        )


def _value(cell: str) -> str:
    """Returns a cell on one line, and a whole number without the `.0` of a spreadsheet."""
    return re.sub(r"^([-−]?\d+)\.00?$", r"\1", one_line(cell))


def _says_something(label: str, cell: str) -> bool:
    start = fold(cell[:9])
    return start not in _BLANK or (label, start) == ("Attacks", "none")


def _fault(name: str, extra: list[str], stats: list[tuple[str, str]]) -> str:
    if _SUMMARY.fullmatch(fold(name[:30])):
        return "It sums up the other rows. If it is a monster, give it a longer name."
    if "".join(extra).strip():
        return "It has more cells than the header. Put quotes round any cell that holds a comma."
    for label, cell in stats:
        if label != "Special" and _DATE.search(fold(cell[:100])):
            return f"{label} {quoted(cell)} has been turned into a date. Format the column as text."
        if _FORMATTED.fullmatch(fold(cell[:100])) and label not in ("Special", "MV"):
            return f"{label} {quoted(cell)} is not a plain number. Write digits alone, as in 1200."
        if label in ("AC", "AAC") and _NO_AC.fullmatch(fold(cell[:100])):
            return f"AC {quoted(cell)} is not a number. Write it as 5, -1 or 5 [14]."
    return ""


def _label(header: str) -> str | None:
    key = re.sub(r"\(.*\)|\[.*\]|[\W_]", "", fold(header[:60]))
    return next(
        (label for label, forms in _COLUMNS.items() if key and re.fullmatch(forms, key)), None
    )

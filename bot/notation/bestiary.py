"""Bestiary files: text, or CSV with a header. A bad row is refused by name, and the rest kept."""

import csv
import io
from collections.abc import Iterable, Iterator
from functools import cache
from importlib.resources import files
from typing import NamedTuple

from bot import limits
from bot.errors import Refusal, Unreadable, quoted
from bot.notation.files.blocks import text_rows
from bot.notation.files.lines import classified
from bot.notation.files.row import Row
from bot.notation.files.table import csv_rows, find_header
from bot.notation.sheet import Sheet
from bot.notation.statline import NOTE, Block, Reading, read_stats, refuse_json
from bot.notation.text import fold, read_name, singulars, visible

_ROWS_A_STEP = 25


class Bestiary(NamedTuple):
    sheets: list[Sheet]
    refused: list[str]
    remarks: list[str]  # Those of doubts come first, and start with ⚠️.


def read_file(data: bytes, encoding: str | None = None, ascending_from: int = 10) -> Bestiary:
    return read_bestiary(text_of(data, encoding), ascending_from)


def text_of(data: bytes, encoding: str | None) -> str:
    from charset_normalizer import from_bytes  # Only now, since most bots never import a file.

    limits.FILE_BYTES.check(len(data), "Split the file.")
    encodings = [encoding] if encoding else ["utf_8", "utf_16", "cp1252"]
    # With no sample to judge by looks, it takes the first encoding in which every byte is valid.
    text = from_bytes(
        data,
        steps=1,
        chunk_size=0,
        cp_isolation=encodings,
        preemptive_behaviour=False,
        enable_fallback=False,
    ).best()
    if text is None:
        raise Unreadable(
            f"That file is not text in {quoted(encoding) if encoding else 'a usual encoding'}. "
            "Save it as CSV or plain text in UTF-8, or name its encoding, such as cp1251."
        )
    return str(text)


def read_bestiary(text: str, ascending_from: int = 10) -> Bestiary:
    return next(filter(None, read_in_steps(text, ascending_from)))


def read_in_steps(text: str, ascending_from: int) -> Iterator[Bestiary | None]:
    """Yields None after every few rows, so that a long file can give way, and then its monsters."""
    lines = io.StringIO(text.lstrip("\ufeff"), newline=None).readlines()
    limits.FILE_LINES.check(len(lines), "Split the file.")
    refuse_json("".join(lines[:20]))
    try:
        header = find_header(lines)
        rows = (
            list(csv_rows(lines, header)) if header else text_rows([x.rstrip("\n") for x in lines])
        )
    except csv.Error as error:
        raise Unreadable(f"That file is not valid CSV ({error}). Check its quotes.") from None
    if not rows:
        raise Unreadable(
            "I found no monsters. Write one “Name: stat line” to a line, or use CSV whose "
            "header has a name column and HD, AC, attacks, damage, morale or hp."
        )
    sheets: dict[str, Sheet] = {}
    refused, doubted, remarks = [], [], []
    if header and header.unused:
        remarks.append(f"Columns not used: {', '.join(map(quoted, header.unused))}.")
    for place, row in enumerate(rows):
        if place % _ROWS_A_STEP == 0:
            yield None
        where = f"Line {row.number}" + (f", {quoted(row.name)}" if row.name else "")
        try:
            name, reading = _read_row(row, ascending_from)
        except Refusal as refusal:
            refused.append(f"{where}: {refusal}")
            continue
        if visible(name) in sheets:
            remarks.append(f"{where}: replaces an earlier row of that name.")
        if doubts := tuple(filter(None, (*reading.doubts, row.doubt))):
            doubted.append(f"⚠️ {where}: {' '.join(doubts)}")
        # The doubts have quoted what was not read, which the remark would only repeat.
        said = [reading.remark] if reading.ignored and not reading.doubts else reading.notices
        if remark := " ".join(said):
            remarks.append(f"{where}: {remark}")
        sheets[visible(name)] = Sheet(name, reading.stats, reading.notes, row.text, doubts=doubts)
    yield Bestiary(list(sheets.values()), refused, doubted + remarks)


def write_bestiary(sheets: Iterable[Sheet]) -> str:
    return "".join(
        f"{_exported(sheet.name, sheet.line)}\n" + "".join(f"{NOTE}{x}\n" for x in sheet.notes)
        for sheet in sheets
    )


@cache
def built_in() -> dict[str, Sheet]:
    """By folded name. They are read when one is first needed."""
    sheets = (Sheet(names[0], read_stats(line).stats, notes) for names, line, notes in _listed())
    return {fold(each.name): each for each in sheets}


def built_in_named(name: str) -> Sheet | None:
    """By its own name or another that it goes by, singular or plural."""
    keys = (_other_names().get(form) for form in singulars(fold(name[:100])))
    return next((built_in()[key] for key in keys if key), None)


@cache
def _other_names() -> dict[str, str]:
    return {fold(other): fold(names[0]) for names, _, _ in _listed() for other in names}


def _listed() -> Iterator[tuple[list[str], str, tuple[str, ...]]]:
    """Each line is `Name = Other Name: stat line | note`."""
    for text in files("bot.notation").joinpath("monsters.txt").read_text("utf-8").splitlines():
        names, _, rest = text.partition(": ")
        line, *notes = rest.split(" | ")
        yield names.split(" = "), line, tuple(notes)


def _read_row(row: Row, ascending_from: int) -> tuple[str, Reading]:
    if row.fault:
        raise Unreadable(row.fault)
    if not row.name:
        raise Unreadable(f"{quoted(row.text)} has no name. Start it with “Name:”.")
    name = read_name(row.name)
    return name, Block(row.text, ascending_from).reading(name=name)


def _exported(name: str, stats: str) -> str:
    """Returns a monster's line. A name that would be misread, such as `Orc HD 2`, is in quotes."""
    line = f"{name}: {stats}"
    read = classified(line, is_in_block=False, follows_gap=False)
    if (read.kind, read.name, read.text) == ("row", name, stats):
        return line
    return '"' + name.replace('"', '""') + f'": {stats}'

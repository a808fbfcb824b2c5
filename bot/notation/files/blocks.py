"""Text files: `Name: stat line`, or blocks under their names, with any description around them."""

import re
from dataclasses import dataclass, field

from bot import limits
from bot.notation.files.lines import Line, classified, core_of, is_label
from bot.notation.files.row import Row
from bot.notation.statline import NOTE

_PHRASE = re.compile(r"[*_][^*_]+[*_]|\w+,?(?: [a-z][\w'-]*,?){2,}")
_MOVEMENT = re.compile(r"(?i)\W*(?:move|mv|speed)")
_JOINING = ("in", "or", "and", "to", "with", "per", "plus", "if")
_CUT_SHORT = (",", "/", "+", "×", "(", " or", " and")


@dataclass
class _Entry:
    number: int
    name: str = ""
    lines: list[str] = field(default_factory=list)
    stats: frozenset[str] = frozenset()
    is_row: bool = False
    follows_field: bool = False  # Its heading may be only the end of the field above.
    # How many of its lines lie above the last blank one, if that came after its stats.
    gap: int | None = None


def text_rows(lines: list[str]) -> list[Row]:
    """Cuts a file into its monsters, in one pass.

    A heading with no stats under it is the file's title, or part of a description.
    """
    entries = [_Entry(1)]
    above = Line("blank")
    for number, text in enumerate(lines, 1):
        last = entries[-1]
        line = _in_context(text, above, last)
        if line.kind == "row":
            _begin(entries, _Entry(number, line.name, [line.text], line.stats, is_row=True))
        elif line.kind == "heading":
            is_tight = above.kind == "field" and bool(last.stats)
            _begin(entries, _Entry(number, line.name, follows_field=is_tight))
        else:
            if last.gap is not None and line.stats & last.stats:
                last = _part_at_gap(entries, number)
            elif last.follows_field and (above.kind, line.kind) == ("field", "blank"):
                _close(entries)
                last = entries[-1]
            _add(last, text, line)
        above = line
    _close(entries)
    return [Row(each.number, each.name, "\n".join(each.lines).strip()) for each in entries]


def _in_context(text: str, above: Line, entry: _Entry) -> Line:
    """Returns what a line is, given the line above it and the entry that it may belong to."""
    if text.startswith(NOTE):
        return Line("other")
    text = text.replace("\xa0", " ")  # Web pages put unbroken spaces inside labels.
    previous = entry.lines[-1].replace("\xa0", " ").strip() if entry.lines else ""
    if above.kind == "field" and text.strip() and is_label(previous):
        return Line("other", stats=core_of(previous))
    is_in_block = not entry.is_row and bool(entry.name or entry.stats)
    line = classified(text, is_in_block, above.kind == "blank")
    if line.kind == "heading" and above.kind != "blank" and _goes_on(text, previous, entry):
        return Line("other")
    return line


def _goes_on(text: str, previous: str, entry: _Entry) -> bool:
    """Does a line that could be a name go on from the one straight above it?"""
    if not entry.lines:
        return bool(_PHRASE.fullmatch(text.strip()))  # It describes the name above.
    if not entry.stats and _MOVEMENT.match(previous):
        return True  # It is a second speed.
    first = text.split()[0]
    is_wrapped = first in _JOINING or (first[0].islower() and previous[-1:].isalpha())
    return not entry.is_row and (is_wrapped or previous.endswith(_CUT_SHORT))


def _add(entry: _Entry, text: str, line: Line) -> None:
    entry.lines.append(text)
    if line.stats:
        entry.stats, entry.gap = entry.stats | line.stats, None
    elif line.kind == "blank" and entry.stats:
        entry.gap = len(entry.lines)


def _part_at_gap(entries: list[_Entry], number: int) -> _Entry:
    """Makes a nameless block of the lines since the last blank one, so that two never mix."""
    last = entries[-1]
    last.lines, moved = last.lines[: last.gap], last.lines[last.gap :]
    _begin(entries, _Entry(number - len(moved), lines=moved))
    return entries[-1]


def _begin(entries: list[_Entry], entry: _Entry) -> None:
    _close(entries)
    entries.append(entry)


def _close(entries: list[_Entry]) -> None:
    """Counts the last entry, or gives its lines to the one before if it is no monster."""
    if not (entries[-1].stats or entries[-1].is_row):
        heading = entries.pop()
        if entries:
            entries[-1].lines += [heading.name, *heading.lines]
    limits.SHEETS.check(len(entries), "Split the file.")

"""Text files: `Name: stat line`, or blocks under their names, with any description around them."""

import re
from dataclasses import dataclass, field

from bot import limits
from bot.notation.files.row import Row
from bot.notation.reader.cleaning import cleaned
from bot.notation.reader.cutter import cut
from bot.notation.reader.fields import HD, OPEN
from bot.notation.reader.grammar import field_at, label_at, labels_in
from bot.notation.reader.words import CLASS, is_prose, pattern
from bot.notation.statline import NOTE, split_name

_QUOTED = re.compile(r'"((?:[^"]|"")++)":(.*)')
_MARKUP = "#*_>•-=: \t"
# A label, a rule, the end of a wrapped field, or a kind such as `Small Fairy—Sentient—Chaotic`.
_NO_NAME = pattern(
    r"[:\t]|^[ -/:-@\[-`{-~─-▟]+$|^[+/×|]|^[(\[](?:\d|.*[)\]]$)"
    r"|[,\-|/] ?(?:lawful|neutral|chaotic|any alignment)\b"
)
_CORE = ("hit_dice", "ac", "aac")
_MAY_HAVE_CORE = pattern(
    rf"(?<![a-z])(?:{HD}|a?ac|armou?r class|cp|prowess|normal|[fcmteh]\d|{CLASS})"
)
_PHRASE = re.compile(r"[*_][^*_]+[*_]|\w+,?(?: [a-z][\w'-]*,?){2,}")
_CUT_SHORT = pattern(r"(?:[,/+×(]|\bor|\band)$")
_PROBE = 120  # A line's first characters show what it is.


@dataclass
class _Entry:
    number: int
    name: str
    lines: list[str] = field(default_factory=list)
    is_one_line: bool = False
    stats: set[str] = field(default_factory=set)  # Those of `_CORE` that have opened a line.


def text_rows(lines: list[str]) -> list[Row]:
    """A heading with no stats under it is the file's title, or part of a description."""
    entries = [_Entry(1, "")]
    for number, line in enumerate(lines, 1):
        last, start = entries[-1], cleaned(line[:_PROBE])
        if line.startswith(NOTE) or not start or _is_value(last) or _is_wrapped(start, last):
            last.lines.append(line)
        elif (kind := _opening_field(start)) is not None:
            if kind in last.stats and not last.lines[-1].strip():
                last = _begin(entries, _Entry(number, ""))
            last.lines.append(line)
            if not last.stats:
                last.stats |= _core_of(cleaned(line[: 5 * _PROBE]))
            if kind in _CORE:
                last.stats.add(kind)
        elif entry := _one_line(number, line.strip(), start, last):
            _begin(entries, entry)
        elif _is_heading(start) and not (_is_unfinished(last) or _is_subtitle(line, last)):
            _begin(entries, _Entry(number, line.strip().strip(_MARKUP)))
        else:
            if last.stats and not last.lines[-1].strip() and _holds_block(line):
                last = _begin(entries, _Entry(number, "", stats={*_CORE}))
            last.lines.append(line)
            last.stats |= _core_of(start) if not last.stats else set()
    _begin(entries, _Entry(0, ""))
    return [Row(each.number, each.name, "\n".join(each.lines).strip()) for each in entries[:-1]]


def named(line: str) -> tuple[str, str]:
    """A name that would be mistaken for stats, such as `Orc HD 2`, is in quotes."""
    if inside := _QUOTED.fullmatch(line):
        return inside[1].replace('""', '"'), inside[2]
    name, rest = split_name(line)
    return name.strip(_MARKUP), rest


def _begin(entries: list[_Entry], entry: _Entry) -> _Entry:
    if not (entries[-1].stats or entries[-1].is_one_line):
        heading = entries.pop()
        if entries:
            entries[-1].lines += [heading.name, *heading.lines]
    entries.append(entry)
    count = len(entries) if entry.number else len(entries) - 1  # Number 0 only ends the file.
    limits.SHEETS.check(count, "Split the file.")
    return entry


def _is_value(entry: _Entry) -> bool:
    """A web page's table can put each label on a line of its own, above its value."""
    above = entry.lines[-1].strip() if entry.lines else ""
    label = label_at(above, 0)
    return bool(label and label.end() == len(above))


def _is_wrapped(line: str, entry: _Entry) -> bool:
    """Does it go on with a sentence of the description?"""
    if entry.is_one_line or not (entry.stats and entry.lines and line[0].islower()):
        return False
    above = entry.lines[-1].strip()[-_PROBE:]
    return above[-1:].isalnum() and is_prose(above) and not re.match(r"[^:]{1,60}:", line)


def _is_unfinished(entry: _Entry) -> bool:
    """Under a field that breaks off, or among a block's speeds, a line is no name."""
    above = entry.lines[-1].strip() if entry.lines else ""
    kind = _opening_field(cleaned(above[:_PROBE]))
    if kind == "movement" and not entry.stats:
        return True
    return kind in ("attacks", "damage") and bool(_CUT_SHORT.search(above[-5:]))


def _is_subtitle(line: str, entry: _Entry) -> bool:
    """A phrase straight under a name describes it, even with no full stop."""
    return bool(entry.name and not entry.lines and _PHRASE.fullmatch(line.strip()))


def _opening_field(line: str) -> str | None:
    text = line.lstrip(_MARKUP.replace("#", ""))
    label = label_at(text, 0)
    if label and (
        label.end() == len(text) or re.search("[:\t]", label[0]) or field_at(text, label)
    ):
        return label.lastgroup
    is_open = label and label.lastgroup in OPEN
    return "" if is_open and not is_prose(text) else None


def _one_line(number: int, line: str, start: str, last: _Entry) -> _Entry | None:
    """`Goblin: HD 1` or `Goblin (HD 1, AC 6)`, but not the description's `Chief: a 3HD brute`."""
    name, rest = named(line) if ":" in line else ("", line)
    if name:
        stats = _core_of(cleaned(rest[:_PROBE]))
        is_row = len(stats) > 1 or not (is_prose(rest[:_PROBE]) and rest.endswith("."))
        if last.name and not last.is_one_line:
            is_in_block = not last.stats and last.lines and _opening_field(last.lines[-1])
            is_row = is_row and bool(stats) and not is_in_block
        return _Entry(number, name, [rest], True, stats) if is_row else None
    if (stats := _core_of(start)) - {"calling"} and (parts := cut(start))[0].kind == "note":
        text = cleaned(line)
        first = next(each for each in parts if each.kind != "note")
        name = re.split(r"[(\[]", text.partition(first.text)[0])[0].strip(_MARKUP + ".,;")
        name = re.split(r"(?i) (?:small|medium|large) [\w-]+-", name)[0]
        if _is_heading(name):
            return _Entry(number, name, [text[text.index(name) + len(name) :]], True, stats)
    return None


def _core_of(text: str) -> set[str]:
    """The stats that make a line a monster's, unless prose comes before them."""
    first = label_at(text, 0)
    if first and first.lastgroup in _CORE and field_at(text, first):
        return {str(each.lastgroup) for each in labels_in(text)} & {*_CORE}
    found: set[str] = set()
    for part in cut(text) if _MAY_HAVE_CORE.search(text) else ():
        is_description = part.kind == "note" and (
            is_prose(part.text) or re.match("an? ", part.text)
        )
        if is_description and not found:
            break
        found |= {part.kind, *part.fields} & {*_CORE, "calling", "prowess"}
    return found


def _holds_block(line: str) -> bool:
    """Is there a whole monster in it, after prose that hides its name?"""
    text = cleaned(line[: limits.BLOCK.most])
    kinds = {part.kind for part in cut(text)} if _MAY_HAVE_CORE.search(text) else set()
    return {"ac", "attacks"} <= kinds and not text.endswith(".")


def _is_heading(line: str) -> bool:
    words = line.strip(_MARKUP)
    is_short = 0 < len(words) <= 60 and len(words.split()) <= 6 and words[-1] not in ".,;!?"
    if not is_short or _NO_NAME.search(words):
        return False
    has_stats = re.search(r"\d", words) and any(
        each.fields and re.search(r"\d", each.text) for each in cut(words)
    )
    return not has_stats and (words.split()[-1][0].isupper() or not is_prose(words))

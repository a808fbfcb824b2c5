"""Finding the labels of `labels.csv`. Of two that start at one place, the longer wins."""

import re
from collections import defaultdict
from typing import NamedTuple

from bot.notation.reader.words import pattern
from bot.notation.shipped import shipped_table


class Label(NamedTuple):
    spelling: str
    fields: list[str]  # It may stand for several, as `Spells` does. Its value decides.
    start: int
    end: int  # Its value starts here.
    is_marked: bool  # A colon, a tab, capitals or a line to itself shows that it is a label.


_ANYWHERE: dict[str, list[str]] = defaultdict(list)
_MARKED: dict[str, list[str]] = defaultdict(list)
for _row in shipped_table("bot.notation.reader", "labels.csv"):
    for _spelling in filter(None, _row["spellings"].split("|")):
        _ANYWHERE[_spelling].append(_row["field"])
    for _spelling in filter(None, f"{_row['spellings']}|{_row['only with a colon']}".split("|")):
        _MARKED[_spelling].append(_row["field"])


def _starting_with(initial: str) -> re.Pattern[str]:
    spellings = sorted((each for each in _MARKED if each[0] == initial), key=len, reverse=True)
    return pattern(
        rf"((?a:{'|'.join(map(re.escape, spellings))}))(?![^\W\d_]|['-][a-z])"
        r"\.?(?P<mark> ?[:=]|\t|(?<!ac)(?<!class) - (?=\w))?\s?"
    )


_BY_INITIAL = {initial: _starting_with(initial) for initial in {each[0] for each in _MARKED}}


def label_at(text: str, place: int) -> Label | None:
    spellings = _BY_INITIAL.get(text[place : place + 1].lower())
    if not (found := spellings and spellings.match(text, place)):
        return None
    spelling = found[1].lower()
    has_own_line = found[0].endswith("\n") and text[place - 1 : place] in ("", "\n")
    is_marked = bool(found["mark"]) or has_own_line or (len(spelling) > 3 and found[1].isupper())
    fields = (_MARKED if is_marked else _ANYWHERE).get(spelling)
    return Label(spelling, fields, place, found.end(), is_marked) if fields else None

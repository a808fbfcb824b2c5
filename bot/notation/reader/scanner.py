"""Telling where clauses and fields start and end, and which clauses are prose."""

import re
from bisect import bisect_right
from collections.abc import Callable
from functools import cached_property

from bot.notation.reader.damage import DICE
from bot.notation.reader.fields import OPEN
from bot.notation.reader.grammar import field_at, is_marked, label_at
from bot.notation.reader.words import (
    BRACKET,
    PROSE,
    WORD,
    has_verb,
    is_prose,
    pattern,
)

TOKEN = pattern(rf"{BRACKET}|\[[^\[\]\n]*+\]|{DICE}|w/|{WORD}\d*|\d+(?:,\d{{3}}\b)*[a-z]*|[^ ]")
STOP = pattern(r"\n|(?<!\bvs)(?<!\bno)(?<!\bft)(?<!\be\.g)(?<!approx)[.!?](?=[\s*\"]|$)")
OPENER = re.compile(rf"(?=[A-Z][a-z])(?i:{PROSE}|the$)")  # The first word of a sentence.
_CLAUSE_LENGTH = 200  # Enough to tell prose by, and it keeps reading linear.


class Scanner:
    def __init__(self, text: str) -> None:
        self._text = text

    def is_prose(self, start: int) -> bool:
        return is_prose(self.clause(start))

    def is_sentence(self, start: int) -> bool:
        return self.has_stop(start) and has_verb(self.clause(start))

    def has_stop(self, start: int) -> bool:
        """Does this run on to a full stop, and not just to the end of its line?"""
        stop = STOP.search(self._text, start, start + 5 * _CLAUSE_LENGTH)
        return bool(stop and stop[0] != "\n")

    def is_field(self, place: int) -> bool:
        if not (label := label_at(self._text, place)):
            return False
        return label.lastgroup in OPEN or ":" in label[0] or bool(field_at(self._text, label))

    def is_sure_field(self, place: int) -> bool:
        label = label_at(self._text, place)
        return bool(label and (is_marked(label) or field_at(self._text, label)))

    def clause(self, start: int) -> str:
        """Up to the next punctuation, sentence or field."""
        text, ends = self._text, self._clause_ends
        if text[start : start + 1] in ",;|:" or STOP.match(text, start):
            return ""
        return text[start : min(ends[bisect_right(ends, start)], start + _CLAUSE_LENGTH)]

    @cached_property
    def _clause_ends(self) -> list[int]:
        def ends(place: int, word: str) -> bool:
            is_stop = word in ",;|:" or STOP.match(self._text, place) or OPENER.match(word)
            return bool(is_stop) or self.is_sure_field(place)

        words = TOKEN.finditer(self._text)
        return [*(each.start() for each in words if ends(each.start(), each[0])), len(self._text)]

    def until(self, start: int, ends: Callable[[int, str], bool], end: int | None = None) -> int:
        """The place of the first word from `start` at which `ends` holds. A bracket is one word."""
        end = len(self._text) if end is None else min(end, len(self._text))
        words = TOKEN.finditer(self._text, start, end)
        return next((each.start() for each in words if ends(each.start(), each[0])), end)

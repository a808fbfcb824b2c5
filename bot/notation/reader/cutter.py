"""Cutting pasted text into parts: fields at their labels, whole items, and notes.

Prose is never searched for stats. A sentence is a note from its first word to its last.
"""

import re
import unicodedata
from collections.abc import Callable
from itertools import pairwise

from bot.notation.reader.damage import DICE
from bot.notation.reader.fields import ABILITIES, OPEN
from bot.notation.reader.grammar import Part, field_at, item_at, label_at
from bot.notation.reader.words import (
    BRACKET,
    CARRIED,
    KNOWN_WEAPON,
    LINKING,
    POWER,
    PROSE,
    WORD,
    pattern,
)
from bot.notation.text import one_line, plain

_TOKEN = pattern(rf"{BRACKET}|\[[^\[\]\n]*+\]|{DICE}|w/|{WORD}\d*|\d+(?:,\d{{3}}\b)*[a-z]*|[^ ]")
_BETWEEN = pattern(
    r"(?:[\s,;|.!?:*_>•▶►·/&)\]\"]|#(?! ?(?:of )?(?:at|app|enc))|-(?!\d)"
    r"|(?:and|with|in|each|human|or)\b(?![-']))*+"
)
_STOP = pattern(r"\n|(?<!\bvs)(?<!\bno)(?<!\bft)(?<!\be\.g)(?<!approx)[.!?](?=[\s*\"]|$)")
_BREAK = pattern(r"[ *]*+(?:[,;|.\t\n()/&\]]|$|(?:and|or|with)\b)")
_UNKNOWN_LABEL = re.compile(r"[A-Z][a-z]+(?: [A-Za-z]+)?:(?! ?\d+ ?[×x]| \d [a-z]+ \()")
_WRAP = re.compile(
    r"(?:(?<=[,;/+×(])|(?<= or)|(?<= and))\n(?!\n)|(?<!\n)\n(?=[a-z(\[×+/]|-\d)"
    r"|\n(?=[^()\n]{0,80}\))"
)
_PROSE, _LINKING, _POWER = pattern(rf"\b{PROSE}"), pattern(rf"\b{LINKING}"), pattern(POWER)
_OPENER = re.compile(rf"(?=[A-Z][a-z])(?i:{PROSE}|the$)")  # The first word of a sentence.
_GEAR = pattern(rf"\b(?:{CARRIED}|leather|chain|plate)")
_FAMILIAR_ATTACK = pattern(rf"\d|\b{KNOWN_WEAPON}")
_RIDER = pattern(r" ?(?:\+|plus\b)(?! ?\d+ ?[,;]|$)")
_DEXTERITY = pattern(r"d (1[0-8]|[3-9])(?=[,;]|$)")  # For a monster, it would be damage.
_COLON = re.compile("[:=\t]")
_MOST_PARTS = 150  # No block has more, so the rest is prose, which is quicker to read.
_CORE = pattern(r"\b(?:hd|hp|ac|hit dice|lv|level|cp)\b|\d ?hd\b")
_CLAUSE_LENGTH = 200  # Enough to tell prose by, and it keeps reading linear.


def cleaned(text: str) -> str:
    """Plain characters and single spaces, with lines that were only wrapped joined again."""
    spaced = re.sub("(?<=[0-9])(?=[¼½¾⅓⅙⅛])", " ", text)
    lines = plain(unicodedata.normalize("NFKC", plain(spaced))).splitlines()
    tidied = ("\t".join(filter(None, map(one_line, line.split("\t")))) for line in lines)
    return _WRAP.sub(" ", "\n".join(tidied).strip())


def cut(text: str) -> list[Part]:
    """`text` has been cleaned. Every word of it is in one of the parts, bar `and` and the like."""
    cutter = _Cutter(text, set())
    start = cutter.opening()
    return [Part("note", text[:start], start)] * bool(start) + cutter.parts(start)


def is_prose(text: str) -> bool:
    words = re.sub(BRACKET, "", text)
    return bool(_PROSE.search(words)) or (len(words.split()) > 3 and bool(_LINKING.search(words)))


class _Cutter:
    def __init__(self, text: str, seen: set[str]) -> None:
        self._text = text
        self._seen = (
            seen  # The kinds of part and the stats so far. While it is empty, words are a heading.
        )
        self._in_prose = False  # The description has begun, so only a sure label is read.

    def opening(self) -> int:
        """Where the stats start: at the first sentence or line that has some, and is no prose."""
        text, likely = self._text, []
        stops = [stop.end() for stop in _STOP.finditer(text)]
        for start, end in pairwise([0, *stops, len(text)]):
            first = self._until(start, lambda at, word: self._is_stat(at, word), end)
            if first < end and not is_prose(text[start:first]):
                is_sure = _CORE.search(text, first, end) and not is_prose(self._clause(first))
                if is_sure or not self._has_stop(first):
                    return start
                likely.append(start)
        return likely[0] if likely else 0

    def parts(self, place: int) -> list[Part]:
        text, parts = self._text, []
        while (gap := _BETWEEN.match(text, place)) and (place := gap.end()) < len(text):
            is_fresh = bool(self._seen and _STOP.search(text, gap.start(), place + 1))
            found = self._bracket(place) or [self._part(place, is_fresh)]
            if found[0].kind == "attack" and re.search(r"(?i)\bor\b", gap[0]):
                found[0] = found[0]._replace(value="or")
            self._seen |= {key for each in found for key in (each.kind, *each.fields)} - {"note"}
            parts += found
            self._in_prose |= len(parts) > _MOST_PARTS
            place = found[-1].end
        return parts

    def _part(self, place: int, is_fresh: bool) -> Part:
        """`is_fresh` is for the start of a line or sentence, which may be the description's."""
        if "calling" in self._seen and (score := _DEXTERITY.match(self._text, place)):
            return Part("item", score[0], score.end(), {"dexterity": int(score[1])})
        item = None if self._in_prose else self._item(place, is_fresh)
        may_be_field = not (is_fresh or self._in_prose) or self._is_sure_label(place)
        field = self._field(place) if may_be_field else None
        # `Level 3 fighter` and `Heart Seeker (1d8)` are items that start like a label.
        found = max(filter(None, (field, item)), key=lambda part: part.end, default=None)
        if found:
            return found
        end = max(self._note_end(place, is_fresh), place + 1)
        return Part("note", self._text[place:end], end)

    def _field(self, place: int) -> Part | None:
        text = self._text
        if not (label := label_at(text, place)):
            return None
        if part := field_at(text, label):
            return part
        kind, has_colon = str(label.lastgroup), _COLON.search(label[0])
        if kind not in OPEN and (not has_colon or item_at(text, label.end())):
            return None
        is_sentence = not has_colon and self._has_stop(place) and _PROSE.search(self._clause(place))
        if (
            kind in ("attacks", "damage")
            and is_sentence
            and not re.match(r"\d", text[label.end() :])
        ):
            return None
        if kind in {"attacks", "damage"} - self._seen:
            end = self._list_end(label.end(), kind)
        else:
            end = self._text_end(label.end(), ",;|" if kind == "aside" and not has_colon else "|")
            kind = "aside" if kind == "aside" else "special"
        return Part(kind, text[place:end], end, value=text[label.end() : end].strip(" ,;."))

    def _item(self, place: int, is_fresh: bool) -> Part | None:
        """One that stands by itself, and is not just the first words of something else."""
        text = self._text
        if is_fresh and ("attacks" in self._seen or is_prose(self._clause(place))):
            return None
        if not (part := item_at(text, place)):
            return None
        if "attack" in part.kind:
            is_heading = not self._seen and not re.match(
                r"[,;]|$| or ", text[part.end : part.end + 4]
            )
            if is_heading and not _FAMILIAR_ATTACK.search(part.text.partition("(")[0]):
                return None
            if is_fresh and text.startswith(":", part.end):
                return None
            if _RIDER.match(text, part.end):
                end = self._text_end(part.end, ",;|")
                return Part("attack", text[place:end], end)
        if self._is_break(part.end) or not self._seen or "level" in part.fields:
            return part
        is_sure = _GEAR.search(part.text) or re.match(r"[^\W\d].*\d", part.text)
        return (
            part
            if is_sure
            and not (
                is_fresh or (is_prose(self._clause(part.end)) and not text[part.end + 1].isupper())
            )
            else None
        )

    def _bracket(self, place: int) -> list[Part]:
        """It is read if it holds the block, or nothing but items. Otherwise it is one note."""
        token = _TOKEN.match(self._text, place)
        if not (token and token[0][0] in "([") or (self._in_prose and len(token[0]) == 1):
            return []
        inside = "" if self._in_prose else token[0][1:-1].replace(" + ", ", ")
        parts = _Cutter(inside, self._seen | {"bracket"}).parts(0)
        kinds = {each.kind for each in parts}
        is_block = not self._seen and len(kinds - {"note"}) > 1
        if not (is_block or (kinds and kinds <= {"item", "hp"})):
            parts = [Part("note", token[0], 0)]
        return [each._replace(end=token.end()) for each in parts]

    def _note_end(self, start: int, is_fresh: bool) -> int:
        """A note is a heading, a sentence, a clause, or one slip of the thumb among the items."""
        text, clause = self._text, self._clause(start)
        if not (self._seen or self._in_prose):
            return self._until(
                start,
                lambda place, word: (
                    place > start and (word[0] in "([,;:\n" or self._starts_part(place, None))
                ),
            )
        if (label := _UNKNOWN_LABEL.match(text, start)) and not is_prose(self._clause(label.end())):
            return self._text_end(start, "|")
        has_stop = self._has_stop(start)
        is_sentence = (
            is_prose(clause) if text[start].isupper() else has_stop and _PROSE.search(clause)
        )
        if is_fresh or is_sentence or label or self._in_prose:
            self._in_prose |= has_stop or is_prose(clause)
            return self._text_end(start, "", needs_colon=has_stop)
        end = self._text_end(start, ",;|")
        if is_prose(clause) or not text[start].isalpha() or _POWER.match(text, start):
            return end
        return self._until(
            start, lambda place, word: place > start and self._starts_part(place, _GEAR), end
        )

    def _list_end(self, start: int, kind: str) -> int:
        """A list of attacks or damage ends at a label, a sentence, or an item that is no attack."""
        text, last = self._text, ""

        def ends(place: int, word: str) -> bool:
            nonlocal last
            before, last = last, word
            if word in "|\t" or _STOP.match(text, place):
                return True
            label = label_at(text, place)
            if label and label.lastgroup in OPEN and ":" not in label[0]:
                # In `Attacks 1 special` and `Att 2 attacks`, the word is a value and no label.
                is_value = self._is_break(label.end()) and label.lastgroup == "special"
                is_joined = not before or before in "+&/" or _LINKING.fullmatch(before)
                return not (is_value or is_joined or label.lastgroup == kind)
            if self._is_field(place) or (before and _UNKNOWN_LABEL.match(text, place)):
                return True
            if before in (",", ";"):
                item = item_at(text, place)
                return (
                    "attack" not in item.kind
                    if item
                    else before == ";" or bool(_PROSE.search(self._clause(place)))
                )
            is_capital = before and word[0].isupper() and not _LINKING.fullmatch(before)
            return bool(
                is_capital and (is_prose(self._clause(place)) or re.fullmatch(r"[FCMTEH]\d+", word))
            )

        return self._until(start, ends)

    def _text_end(self, start: int, stops: str, needs_colon: bool = False) -> int:
        """Free text ends at one of `stops`, with its line or sentence, or at a sure label."""

        def ends(place: int, word: str) -> bool:
            if word in stops or _STOP.match(self._text, place):
                return True
            starts_sentence = "," in stops and word.istitle() and is_prose(self._clause(place))
            return place > start and (starts_sentence or self._is_sure_label(place, needs_colon))

        end = self._until(start, ends)
        return end + (self._in_prose and self._text[end : end + 1] in (".", "!", "?"))

    def _is_sure_label(self, place: int, needs_colon: bool = False) -> bool:
        """In free text a label needs a colon; or else a capital or a comma, and a whole value."""
        text = self._text
        if not (label := label_at(text, place)):
            return False
        before = text[max(place - 12, 0) : place].rstrip(" *#>-•").rpartition(" ")[2]
        has_colon, is_capital = bool(_COLON.search(label[0])), label[0][0].isupper()
        is_apart = not before or before[-1] in ",;|.\n"
        is_run_in = (
            is_capital
            and label.lastgroup not in ABILITIES
            and not (_PROSE.match(before) or _LINKING.match(before))
        )
        if not (has_colon or ((is_apart or is_run_in) and not needs_colon)):
            return False
        if label.lastgroup in OPEN:
            starts_line = before.endswith("\n") and not _PROSE.search(self._clause(place))
            is_sentence = not before or before[-1] in ".\n"
            if has_colon or (starts_line and not self._has_stop(place)):
                return True
            is_plain = not (is_sentence and is_prose(self._clause(place)) and self._has_stop(place))
            return is_capital and is_plain and not self._in_prose
        part = field_at(text, label)
        if self._in_prose:
            ends_line = part and re.match(r" ?(?:[,;\n]|$)", text[part.end : part.end + 2])
            return bool(part and (ends_line or self._is_field(part.end + 1)))
        if has_colon or not part:
            return has_colon
        ends_sentence = re.match(" [A-Z]", text[part.end : part.end + 2])
        return bool(before.endswith("\n") or ends_sentence or self._is_break(part.end))

    def _has_stop(self, start: int) -> bool:
        """Does this run on to a full stop, and not just to the end of its line?"""
        stop = _STOP.search(self._text, start, start + 5 * _CLAUSE_LENGTH)
        return bool(stop and stop[0] != "\n")

    def _is_field(self, place: int) -> bool:
        label = label_at(self._text, place)
        return bool(
            label and (label.lastgroup in OPEN or ":" in label[0] or field_at(self._text, label))
        )

    def _is_stat(self, place: int, word: str) -> bool:
        """Is this sure to be a stat, and not a word that a description might hold?"""
        if word[0] in "([":
            return len(_CORE.findall(word)) > 1
        if label := label_at(self._text, place):
            return bool(_COLON.search(label[0]) or field_at(self._text, label))
        item = item_at(self._text, place)
        return bool(item and item.kind == "item" and self._is_break(item.end))

    def _starts_part(self, place: int, attacks: re.Pattern[str] | None) -> bool:
        """Of attacks, only those that match `attacks` count."""
        item = item_at(self._text, place)
        is_item = item and ("attack" not in item.kind or (attacks and attacks.search(item.text)))
        return bool(is_item) or self._is_field(place)

    def _is_break(self, place: int) -> bool:
        """Does a part that ends here end cleanly?"""
        after = place + self._text.startswith(" ", place)
        if _OPENER.match(self._text, after):
            return True
        return bool(
            _BREAK.match(self._text, place) or self._is_field(after) or item_at(self._text, after)
        )

    def _clause(self, start: int) -> str:
        """Up to the next punctuation or field."""

        def ends(place: int, word: str) -> bool:
            label = place > start and label_at(self._text, place)
            is_field = bool(label and (_COLON.search(label[0]) or field_at(self._text, label)))
            is_stop = _STOP.match(self._text, place) or (place > start and _OPENER.match(word))
            return word in ",;|:" or bool(is_stop) or is_field

        return self._text[start : self._until(start, ends, start + _CLAUSE_LENGTH)]

    def _until(self, start: int, ends: Callable[[int, str], bool], end: int | None = None) -> int:
        """The place of the first word from `start` at which `ends` holds. A bracket is one word."""
        end = len(self._text) if end is None else min(end, len(self._text))
        words = _TOKEN.finditer(self._text, start, end)
        return next((each.start() for each in words if ends(each.start(), each[0])), end)

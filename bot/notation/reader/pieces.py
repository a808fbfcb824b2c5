"""Going through a text once, from left to right, and saying what each piece of it is.

A piece is a labelled field, an item of the line, or unread. Items that only a space or `and`
parts are read all together or not at all, so no stat is picked out of a sentence.
"""

import re
from collections.abc import Iterable
from typing import Any, Literal, NamedTuple

from bot.errors import Refusal, SeveralValues
from bot.notation.reader import attacks, line
from bot.notation.reader.damage import DAMAGE, DICE
from bot.notation.reader.fields import VALUES, Form
from bot.notation.reader.gear import GEAR
from bot.notation.reader.labels import Label, label_at
from bot.notation.reader.specials import ANY_SPELL, CLASSIC_SPELL, SPECIALS
from bot.notation.reader.words import BRACKET, COUNT, KNOWN_WEAPON, MAKE, is_carried, pattern

Kind = Literal[
    "stats",  # Its value is its fields.
    "attack",  # Its value is the match, and the word that joins it to the attack before.
    "attacks",  # The value of these four is the text after the label.
    "damage",
    "name",
    "aside",
    "item",  # It is under a label such as `Equipment`, and is not in the table of items.
    "unread",
    "refused",  # Its value is the refusal, which counts unless the field is given already.
]


class Piece(NamedTuple):
    kind: Kind
    text: str
    end: int
    value: Any = None
    field: str = ""  # This is what its label stands for, if it has one.


_VALUES = VALUES | {"class": line.CLASS_AND_LEVEL}
_LINE = [*SPECIALS, *line.WORDED]
_STATS = [*line.NUMBERED, *_LINE]
# The value of these is free text or a list. An unmarked label needs this much to follow it.
_OPEN = {
    "damage": pattern(
        rf"(?<!\bd)(?<!\bd )(?:{DAMAGE}|as\b)|(?<= )(?:{DICE}|by )|\d+d\d|1-\d|\d-(?:[4-9]|\d\d)"
    ),
    **dict.fromkeys(("attacks", "special", "gear", "spells", "aside"), pattern(r"[^(]")),
    **dict.fromkeys(("heading", "name", "note"), pattern("")),
}
# In lower case, `attacks` may be a verb, so what follows must look like an attack.
_AN_ATTACK = pattern(rf"{COUNT}|\[|\+\d|{DICE}|{MAKE}{KNOWN_WEAPON}|none|by |\w+ ?\(\d")
_LISTS = ("special", "gear", "spells", "heading")
# Little hangs on these, so words in place of a number are only a note: `Intelligence: Low`.
_DESCRIPTIVE = ("intelligence", "movement", "appearing", "alignment", "race")
_NEVER_PLAYED = ("movement", "appearing", "aside")
_SEPARATOR = r"[;\n\t|•·]|,(?!(?<=\d,)\d{3}\b)|(?<!\bvs)[.!?](?!\S)| [-/] (?!\d)"
_GAP = re.compile(r"(?:[\s,;|•·▶►☐]|[.!?](?!\S)|(?<!\S)[-*/#>]+(?!\S)|(?<![^\n])\d\d?[.)] )*+")
_ENDS = re.compile(rf" ?(?:{_SEPARATOR}|$)")
_JOINER = pattern(r" ?(?:or|and|with|w/|[&+]) |/|\+(?=[a-z]{3})| ?")
_STOP = re.compile(
    rf"{BRACKET}|(?P<separator>{_SEPARATOR})|(?P<saves>\b[FCMTDEH]\d\d? MV\b)"
    r"|(?P<word>[#%]|[^\W\d_]++(?:['-]\w++)*+)"
)
# A sentence has a capital, then words in lower case before any comma, and a full stop.
_SENTENCE = re.compile(r"[A-Z][a-z]*+(?: [^\s,:]++){0,2} [a-z]++(?: [^\s,:]++)? [a-z]++\b")
_CAPITAL = re.compile(r"\b[A-Z]")
_FULL_STOP = re.compile(r"(?<!\bvs)[.!?](?!\S)|\n")
_REST_OF_LINE = re.compile(".*")
_REST_OF_CELL = re.compile(r"[^\t\n]*")
_NOTHING = pattern(r"(?:(?:none|nil|n/a)(?: yet)?|(?:no|no spells|0|-)(?=[,;\n]|$))(?![^\s,;]*\w)")
_CODES = re.compile(r"(?:[,;] [A-Z]\b(?! ?\d))*")  # Treasure types are listed as `F, K`.
_WITH_DICE = pattern(rf" ?\({DICE}")
_DICE = pattern(r"\dd\d")
_BRACKET = re.compile(BRACKET)
_WEAPON = pattern(rf"(?:\d+ |\+\d )?{MAKE}{KNOWN_WEAPON}(?: ?[-+(\d].*)?")
# Most pieces start with one of these, and trying the other forms first would only take time.
_USUAL_LABELS = ("HD ", "AC ", "SV ", "ML ", "XP ", "NA ", "MV ")
_LONGEST_RUN, _LONGEST_LIST = 10, 30
_MOST_PIECES = 120  # No sheet has more. The rest of such a text is one unread piece.


class Pieces:
    """The pieces of a cleaned text, and the labels that it uses."""

    def __init__(self, text: str) -> None:
        self.found: list[Piece] = []
        self.labels: set[str] = set()  # Each is here as spelled, and by its field.
        self._text = text
        self._has_separators = bool(re.search("[,;\n]", text))
        self._is_flat = "\n" not in text
        self._under = ""  # This is the label whose list is being read.
        self._is_column = False  # That label has a line to itself, so its list has many lines.
        place = steps = 0
        while (start := _end_of(_GAP, text, place)) < len(text):
            gap = text[place:start]
            if "\n\n" in gap or ("\n" in gap and not self._is_column):
                self._under = ""
            if max(steps := steps + 1, len(self.found)) > _MOST_PIECES:
                self.found.append(Piece("unread", text[start:], len(text)))
                break
            place = self._step(start, gap)
        if "hit_dice" in self.labels and not self._is_flat:
            self._set_aside_tails()

    def _set_aside_tails(self) -> None:
        """Where a monster's field has a line to itself and is never played, all of it is a note."""
        text, end_of_line = self._text, 0
        for index, piece in enumerate(self.found):
            start = text.rfind("\n", 0, piece.end) + 1
            if label := label_at(piece.text, 0):
                is_first = label.is_marked and text.startswith(piece.text, start)
                is_own = is_first and piece.field in _NEVER_PLAYED
                end_of_line = _end_of(_REST_OF_CELL, text, start + label.end) if is_own else 0
            elif _DICE.search(piece.text):
                continue  # It may be meant as an attack.
            elif piece.kind == "unread" and piece.end <= end_of_line:
                self.found[index] = piece._replace(kind="aside")

    def _step(self, start: int, gap: str) -> int:
        """Reads what starts here, and returns where it ends."""
        pieces = self._numbered(start) or self._sentence(start, gap) or self._field(start, gap)
        if isinstance(pieces, int):
            return pieces
        pieces = pieces or self._spell(start) or self._run(start, gap) or [self._unread(start, gap)]
        self.found += pieces
        return pieces[-1].end

    def _sentence(self, start: int, gap: str) -> list[Piece]:
        """Leaves a whole sentence unread, whatever labels and numbers it holds."""
        opens = not start or re.search("[\n.!?]", gap)
        if not (opens and _SENTENCE.match(self._text, start)) or self._under in ("spells", "gear"):
            return []
        stop = _FULL_STOP.search(self._text, start)
        if not (stop and stop[0].strip()):
            return []
        words = self._text[start : stop.end()]
        return self._run(start, gap) or [Piece("unread", words, stop.start())]

    def _numbered(self, start: int) -> list[Piece]:
        if self._text.startswith(_USUAL_LABELS, start):
            return []
        if power := attacks.POWER.match(self._text, start):
            return [Piece("attack", power[0], power.end(), (power, ""))]
        piece = self._under != "special" and self._first(line.NUMBERED, start)
        return [piece] if piece else []

    def _field(self, start: int, gap: str) -> list[Piece] | int:
        """Reads a label and its value. A label that opens a list gives only where that starts."""
        text = self._text
        if not (label := label_at(text, start)):
            return []
        for field in label.fields:
            if piece := self._first(_VALUES.get(field, ()), start, label.end, field):
                self._saw(label, field)
                self._under = ""
                return [piece]
            if field in _OPEN and self._opens(label, field):
                self._saw(label, field)
                if field not in _LISTS:
                    self._under = ""
                    return [self._free_text(label, field, gap)]
                self._under, self._is_column = field, text[label.end - 1] == "\n"
                if nothing := _NOTHING.match(text, label.end):
                    self._under = ""
                return nothing.end() if nothing else label.end
        if label.is_marked and label.fields[0] in _DESCRIPTIVE and text[label.end :][:1].isalpha():
            return [self._free_text(label, "aside", gap)]
        return []

    def _saw(self, label: Label, field: str) -> None:
        self.labels |= {label.spelling, field}

    def _opens(self, label: Label, field: str) -> bool:
        """Is this a label, and not a word of a sentence or of a spell's name?"""
        if label.is_marked:
            return True
        is_lower = self._text[label.start].islower()
        if (is_lower and self._under in ("special", "spells")) or field in self.labels - {
            "heading"
        }:
            return False
        follows = _AN_ATTACK if is_lower and field == "attacks" else _OPEN[field]
        return bool(follows.match(self._text, label.end))

    def _free_text(self, label: Label, field: Any, gap: str) -> Piece:
        text, place = self._text, label.end
        if field == "note":
            end = _end_of(_REST_OF_LINE, text, place)
            return Piece("aside", text[place:end], end, field=field)
        if (following := label_at(text, place)) and following.is_marked:
            end = place
        elif field in ("attacks", "damage") or (field == "aside" and "\n" in gap):
            end = self._end_of_list(label, has_attacks=field != "aside")
        else:
            end = _end_of(_CODES, text, self._stop(place))
        value = text[place:end].strip().replace("\n", " ")
        return Piece(field, text[label.start : end].strip(), end, value, field)

    def _end_of_list(self, label: Label, has_attacks: bool) -> int:
        """A field goes on past a comma, unless something else is known to follow."""
        text, place = self._text, label.end
        # Only a book has labels in capitals, and there a line in lower case is a wrapped one.
        can_wrap = label.is_marked and text[label.start : label.end].isupper()
        for _ in range(_LONGEST_LIST):
            end = self._stop(place)
            place = _end_of(_GAP, text, end)
            is_wrapped = can_wrap and text[end:place] == "\n" and text[place : place + 1].islower()
            if not (is_wrapped or text[end:place] in (", ", ",", " / ")):
                break
            if self._is_label(place, is_first=True) or self._first(_STATS, place):
                break
            if not has_attacks and self._item(place, ""):
                break
        return end

    def _spell(self, start: int) -> list[Piece]:
        """In a list of spells, `shield` is the spell. What is known as anything else ends it."""
        if self._under != "spells":
            return []
        end = self._stop(start)
        words = self._text[start:end].strip()
        if not CLASSIC_SPELL.pattern.fullmatch(words):
            other = self._first([*_LINE, *GEAR], start)
            if _WEAPON.fullmatch(words) or (other and other.text == words):
                self._under = ""
                return []
        found = ANY_SPELL.pattern.fullmatch(words)
        return [Piece("stats", words, end, ANY_SPELL.read(found))] if found else []

    def _run(self, start: int, gap: str) -> list[Piece]:
        """Reads items up to a separator or a label. If one is unknown, none of them counts."""
        text, place = self._text, start
        run: list[Piece] = []
        while len(run) < _LONGEST_RUN:
            joiner = _JOINER.match(text, place)
            assert joiner
            word = joiner[0].strip().lower() or (joiner[0] if run else "")
            pieces = self._item(joiner.end(), word)
            if not pieces or (word == " " and self._is_one_name(run[-1], pieces[0])):
                break
            run += pieces
            place = run[-1].end
            if _ENDS.match(text, place) or self._is_label(place + 1, is_first=True):
                return run
            if self._under != "special" and self._first(line.NUMBERED, place + 1):
                return run
            if word == "or" and text.startswith(" or ", place):
                return run  # A long row of choices is read a few at a time.
        # Dice straight after a field, as in `AC 5 1d8`, are an attack whatever follows them.
        is_sure = run and run[0].kind == "attack" and gap == " " and text[start].isdigit()
        return run[:1] if is_sure and not run[0].value[0]["name"] else []

    def _is_one_name(self, first: Piece, second: Piece) -> bool:
        """In a text with commas, `chain whip` and `leather sack` are not two things each."""
        return self._has_separators and first.text[-1].isalpha() and second.text[0].isalpha()

    def _item(self, start: int, joiner: str) -> list[Piece]:
        """Reads one item. Only attacks can be parted by `or` or a stroke."""
        text, is_choice = self._text, joiner in ("or", "/")
        if self._under == "special":
            piece = self._first(SPECIALS, start)
            power = not piece and attacks.LOOSE[0].match(text, start)
            if power and re.search(r"(?i)breath|gaze|song", power["name"]):
                piece = Piece("attack", power[0], power.end(), (power, ""))
            return [piece] if piece and not is_choice else []
        if bracket := _BRACKET.match(text, start):
            inside = Pieces(bracket[0][1:-1]).found
            are_stats = all(each.kind == "stats" for each in inside)
            return [each._replace(end=bracket.end()) for each in inside if are_stats]
        piece = None if is_choice else self._first(_LINE, start)
        if piece and not _WITH_DICE.match(text, piece.end):
            return [piece]
        gear = None if is_choice else self._first(GEAR, start)
        shapes = (shape.match(text, start) for shape in (attacks.CERTAIN, *attacks.LOOSE))
        found = next((each for each in shapes if each and each[0]), None)
        if found and joiner == "+" and not found["name"]:
            return []  # Dice that are added to something are no attack of their own.
        if found and not (gear and gear.end >= found.end() and not _is_a_blow(found)):
            return [Piece("attack", found[0], found.end(), (found, joiner))]
        if gear and found and found["times"] == "×" and gear.kind == "stats":
            gear = gear._replace(value=gear.value | {"monsters_attack": found})
        return [gear] if gear else []

    def _unread(self, start: int, gap: str) -> Piece:
        """Takes the text up to the next separator or label, or a paragraph under its own title."""
        text, label = self._text, label_at(self._text, start)
        end = self._stop(label.end if label and text[label.end - 1] == "\t" else start)
        if ":" in text[start:end] and start and "," not in gap and self._under != "gear":
            end = self._end_of_paragraph(start)
        kind: Kind = "item" if self._under == "gear" else "unread"
        return Piece(kind, text[start:end].strip(), max(end, start + 1))

    def _stop(self, start: int) -> int:
        """Finds the next separator or label outside brackets."""
        text = self._text
        for found in _STOP.finditer(text, start):
            place = found.start()
            if found["separator"] or (place > start and found["saves"]):
                return place
            if (
                place > start
                and found["word"]
                and (self._is_label(place) or self._is_title(found, start))
            ):
                return place
        return len(text)

    def _end_of_paragraph(self, start: int) -> int:
        """It ends with its line, or at a label that nobody would take for one of its words."""
        text, end = self._text, _end_of(_REST_OF_LINE, self._text, start)
        labels = (label_at(text, word.start()) for word in _CAPITAL.finditer(text, start + 1, end))
        return next((label.start for label in labels if label and label.is_marked), end)

    def _is_title(self, word: re.Match[str], start: int) -> bool:
        """In a flattened block, an unknown `Title:` ends the value that it follows."""
        is_flat = self._is_flat and self._text[start - 1 : start] == " "
        return is_flat and word[0].istitle() and self._text.startswith(": ", word.end())

    def _is_label(self, place: int, is_first: bool = False) -> bool:
        """Does a field start here? In the middle of other words, it must be one not yet given."""
        text = self._text
        if not (label := label_at(text, place)) or text[place - 1].isalnum():
            return False
        if label.is_marked:
            return True
        is_lower = text[place].islower() and not is_first
        if is_lower and self._under in ("special", "spells", "gear"):
            return False
        for field in label.fields:
            if field in self.labels and not is_first:
                continue
            if any(each.pattern.match(text, label.end) for each in _VALUES.get(field, ())):
                return True
            is_word = text[place].islower() and field != "damage"
            is_word = field == "heading" or (is_word and not (is_first and field == "attacks"))
            if field in _OPEN and not is_word and self._opens(label, field):
                return True
        return False

    def _first(
        self, forms: Iterable[Form], start: int, place: int | None = None, field: str = ""
    ) -> Piece | None:
        """Reads by the first form that fits. `place` is where the value starts, after a label."""
        text, place = self._text, start if place is None else place
        for form in forms:
            if not (found := form.pattern.match(text, place)):
                continue
            words = text[start : found.end()]
            try:
                fields = form.read(found)
            except SeveralValues as several:
                choices = [text[start:place] + choice for choice in several.choices]
                return Piece("refused", words, found.end(), SeveralValues(words, choices), field)
            except Refusal as refusal:
                return Piece("refused", words, found.end(), refusal, field)
            if fields is not None:
                aside = {"aside": True} if found.groupdict().get("aside") else {}
                return Piece("stats", words, found.end(), fields | aside, field)
        return None


def _is_a_blow(found: re.Match[str]) -> bool:
    """Is something from the table of items written as the tidy line writes an attack with it?"""
    if "charge" in found["marks"]:  # `staff (1d6, 10 charges)` is still a weapon.
        return is_carried(found["name"]) and not re.search("save|heals|power", found["marks"])
    if re.match("(?i)(?:potion|scroll)s? of", found["name"]):
        return False
    if found["name"].endswith(("stone", "arrow")):  # In the singular, these are weapons as well.
        return bool(re.match(r"(?:[1-4] × )?[a-z ]+(?: [-+]\d)?(?:$| \((?!\d+\)))", found[0]))
    return found["times"] == "×" and (found["count"] == "1" or "(" in found["marks"])


def _end_of(shape: re.Pattern[str], text: str, place: int) -> int:
    found = shape.match(text, place)
    return found.end() if found else place

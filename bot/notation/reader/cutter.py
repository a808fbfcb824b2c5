"""Cutting pasted text into parts: fields at their labels, whole items, and notes.

Prose is never searched for stats. A sentence is a note from its first word to its last.
"""

import re
from itertools import pairwise

from bot.notation.reader.fields import ABILITIES, OPEN
from bot.notation.reader.grammar import HEADING_LENGTH, Part, field_at, is_marked, item_at, label_at
from bot.notation.reader.scanner import OPENER, STOP, TOKEN, Scanner
from bot.notation.reader.sheets import is_sheet
from bot.notation.reader.specials import CLASSIC
from bot.notation.reader.words import (
    AMMUNITION,
    ARMOR,
    BRACKET,
    CARRIED,
    CLASS,
    EPITHET,
    GEAR,
    KNOWN_WEAPON,
    LINKING,
    MAKE,
    POWER,
    SPELLINGS,
    WORD,
    any_of,
    has_verb,
    is_prose,
    pattern,
)
from bot.notation.stats import PIVOT
from bot.notation.text import nearest

# In `sword + shield` and `bow + 20 arrows`, the plus only joins two things.
_AND_GEAR = (
    rf"\+(?!\d) ?(?=(?:an? )?{MAKE}(?:{CARRIED}|{ARMOR}|shield|dex\b|helm)"
    rf"|\d+ (?:{AMMUNITION}|{CARRIED}(?<=s)))"
)
# These head a list of items, each of which is read by itself.
_LIST_LABEL = any_of(
    r"(?:weapons\s(?:&|and)\s)?armou?r(?:\sworn)? class(?:/level)? gear equip(?:ment)? "
    r"inventory items kit stuff worn carried weapon weps arms melee missile ranged"
)
_HEADS_ITEMS = (
    rf"{_LIST_LABEL} ?:(?! ?-?\d++(?! ?x? ?[a-z]{{3}}))(?: as\b)?|ac:(?= {ARMOR})"
    rf"|{_LIST_LABEL} - (?!\d)"
    r"|(?:ac|armou?r(?: class)?):? as\b|(?:wear(?:s|ing)|wield(?:s|ing)|carr(?:ies|ying)|armed)\b"
    rf"|(?:knows|casts)(?= (?:{CLASSIC}))"
)
_BETWEEN = pattern(
    r"(?:[\s,;|.!?:*_>•▶►·/&)\]\"]|#(?! ?(?:of )?(?:at|app|enc|a\b))|-(?!\d)"
    rf"|-(?<=\n-)|(?:and|with|in|each|human|or)\b(?![-'])|w/|{_AND_GEAR}|{_HEADS_ITEMS})*+"
)
_STOWED = r"[io]n (?:my |his |her )?(?:boot|belt|back|sleeve)\b"
_BREAK = pattern(rf"[ *]*+(?:{_STOWED}|[,;|.\t\n()/&\]•]|- |$|(?:and|or|with)\b|w/|{_AND_GEAR})")
_UNKNOWN_LABEL = re.compile(r"[A-Z][a-z]+(?: [A-Za-z]+)?:(?! ?\d+ ?[×x]| \d [a-z]+ \()")
_LINKING, _POWER = pattern(LINKING), pattern(POWER)
_FAMILIAR_ATTACK = pattern(rf"\d|\b{KNOWN_WEAPON}")
_MAY_BE_NAME = pattern(rf"{EPITHET}\D*$")  # `Giant Spear Beetle`
_AND_SHIELD = pattern(r"(?:[+&]|and\b) ?shield(?! bash)")
_NEXT_WORD = pattern(rf" ({WORD})")
_RIDER = pattern(rf" ?(?!{_AND_GEAR})(?:\+|plus\b)(?! ?\d+ ?[,;]|$)")
_DEXTERITY = pattern(r"d (1[0-8]|[3-9])(?=[,;]|$)")  # For a monster, it would be damage.
# In `A banded rock snake (AC 5; HD 3)`, no word of the name is a stat.
_NAME_THEN_BRACKET = pattern(
    rf"(?!{CARRIED} \()(?:(?!{CLASS}){WORD} ){{1,8}}(?=(?P<bracket>{BRACKET}))"
)
_OTHER_ATTACKS = pattern("melee|missile|ranged")
# A sheet typed with no commas runs on from a weapon into these.
_OTHER_THING = pattern(
    rf"(?:\d++'? ?)?{GEAR}|\d++ ?[pgesc]p\b|(?!light \w)(?:{CLASSIC}|turn undead|spells)\b"
)
_ARMORS_OWN = pattern(r"(?:ac:? ?)?(\d\d?)(?: ?\[\d+\])?")
_SHIELDS_OWN = pattern(r"[-+]1 (?:to )?ac|ac:? ?[-+]1")
_LISTS = {"attacks", "damage"}
_MOST_PARTS = 150  # No block has more, so the rest is prose, which is quicker to read.
_CORE = pattern(r"\b(?:hd|hp|ac|hit dice|lv|level|cp)\b|\d ?hd\b")


def _is_own_ac(worn: Part, text: str) -> bool:
    """`chain (AC 5)` and `shield (-1 AC)` say what each is worth, and not what they add up to."""
    if not (armor := worn.fields.get("armor")):
        return bool(_SHIELDS_OWN.fullmatch(text))
    either_way = (armor.ac, PIVOT - armor.ac, PIVOT + 1 - armor.ac)
    own = _ARMORS_OWN.fullmatch(text)
    return bool(own and int(own[1]) in either_way)


def cut(text: str) -> list[Part]:
    """`text` has been cleaned. Every word of it is in one of the parts, bar `and` and the like."""
    cutter = _Cutter(text, set())
    start = cutter.opening()
    opening = [Part("note", text[:start], start)] if start else []
    return opening + cutter.parts(start)


class _Cutter:
    def __init__(self, text: str, seen: set[str]) -> None:
        self._text, self._scan = text, Scanner(text)
        # The kinds of part and the stats so far. While it is empty, words are a heading.
        self._seen = seen
        self._is_sheet = is_sheet(text)
        self._in_prose = False  # The description has begun, so only a sure label is read.

    def opening(self) -> int:
        """Where the stats start: at the first sentence or line that has some, and is no prose."""
        text, likely = self._text, []
        named = _NAME_THEN_BRACKET.match(text)
        if named and self._is_stat(named.end(), named["bracket"]):
            return named.end()
        stops = [stop.end() for stop in STOP.finditer(text)]
        for start, end in pairwise([0, *stops, len(text)]):
            limit = min(end, start + HEADING_LENGTH)
            first = self._scan.until(start, self._is_stat, limit)
            is_told = has_verb if self._is_sheet else is_prose  # `Hamm of the Ford` is a name.
            if first < limit and not is_told(text[start:first]):
                is_list = self._is_sheet and not self._scan.is_prose(first)
                if not self._scan.has_stop(first) or (is_list and first == start):
                    return start
                if _CORE.search(text, first, end) and not self._scan.is_prose(first):
                    return start
                likely.append(start)
        return likely[0] if likely else 0

    def parts(self, place: int) -> list[Part]:
        text = self._text
        parts: list[Part] = []
        while (gap := _BETWEEN.match(text, place)) and (place := gap.end()) < len(text):
            is_fresh = bool(self._seen and STOP.search(text, gap.start(), place + 1))
            if self._is_sheet and "\n" in gap[0] and len(parts) < _MOST_PARTS:
                self._in_prose, is_fresh = False, self._scan.is_sentence(place)
            elif self._is_sheet and is_fresh and not self._in_prose:
                is_fresh = self._scan.is_prose(place)  # `Chain. Shield.` is still a list.
            found = self._bracket(place, parts[-1:]) or [self._part(place, is_fresh)]
            found[0] = found[0]._replace(gap=gap[0])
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
        kind, has_colon, start = str(label.lastgroup), is_marked(label), label.end()
        if kind not in OPEN and (not has_colon or item_at(text, start)):
            return None
        may_be_word = kind in _LISTS and not (has_colon or text[start : start + 1].isdigit())
        if may_be_word and self._scan.is_sentence(place):
            return None
        if self._is_sheet and label[0].lower().startswith("weapons"):
            return Part("item", label[0], start)  # They are carried, and used one at a time.
        if kind in _LISTS - self._seen or _OTHER_ATTACKS.match(label[0]):
            end = self._list_end(start, kind)
        else:
            end = self._text_end(start, ",;|" if kind == "aside" and not has_colon else "|")
            kind = "aside" if kind == "aside" else "special"
        return Part(kind, text[place:end], end, value=text[start:end].strip(" ,;."))

    def _item(self, place: int, is_fresh: bool) -> Part | None:
        """One that stands by itself, and is not just the first words of something else."""
        text = self._text
        if is_fresh and ("attacks" in self._seen or self._scan.is_prose(place)):
            return None
        if not (part := item_at(text, place)):
            return None
        if "attack" in part.kind:
            if self._is_title(part, is_fresh):
                return None
            if _RIDER.match(text, part.end):
                end = self._text_end(part.end, ",;|")
                return Part("attack", text[place:end], end)
        if not self._seen or "level" in part.fields or self._is_break(part.end):
            return part
        if not self._scan.is_prose(part.end) or text[part.end + 1].isupper():
            is_sure = re.match(r"[^\W\d].*\d", part.text) or self._is_slip(part.end)
            is_sure = is_sure or self._scan.is_prose(
                part.end + 1
            )  # A capital has started a sentence.
            return part if is_sure and not is_fresh else None
        # In `sword Claws (1d12) are rare`, the item ran on into a sentence.
        end = self._scan.until(place, lambda at, word: at > place and word.istitle(), part.end)
        return item_at(text[:end].rstrip(), place) if end < part.end else None

    def _is_title(self, attack: Part, is_fresh: bool) -> bool:
        """`Fen Cat (2d4)` may head the block, and `Bite:` a paragraph."""
        after = self._text[attack.end : attack.end + 4]
        if is_fresh and after.startswith(":"):
            return True
        if not self._seen and _MAY_BE_NAME.match(attack.text):
            return True
        is_familiar = _FAMILIAR_ATTACK.search(attack.text.partition("(")[0])
        return not (self._seen or is_familiar or re.match("[,;]|$| or ", after))

    def _bracket(self, place: int, before: list[Part]) -> list[Part]:
        """It is read if it holds the block, or nothing but items. Otherwise it is one note."""
        token = TOKEN.match(self._text, place)
        if not (token and token[0][0] in "([") or (self._in_prose and len(token[0]) == 1):
            return []
        inside = "" if self._in_prose else re.sub(r" \+ (?!\d)", ", ", token[0][1:-1])
        parts = _Cutter(inside, self._seen | {"bracket"}).parts(0)
        kinds = {each.kind for each in parts}
        is_first = self._seen <= {"bare class", "calling", "level", "title", "maybe attack"}
        is_block = is_first and len(kinds - {"note"}) > 1
        # An AC is the wearer's after `chain`, but someone else's after `leader`.
        is_worn = any(each.fields.keys() & {"armor", "shield"} for each in before)
        wanted = {"item", "hp", "ac", "aac"} if is_worn else {"item", "hp"}
        if self._is_sheet:
            wanted |= {"level", "xp"}
        if is_worn and self._is_sheet and _is_own_ac(before[0], inside):
            parts = [Part("aside", token[0], 0)]
        elif not (is_block or (kinds and kinds <= wanted)):
            parts = [Part("note", token[0], 0)]
        return [each._replace(end=token.end()) for each in parts]

    def _note_end(self, start: int, is_fresh: bool) -> int:
        """A note is a heading, a sentence, a clause, or one slip of the thumb among the items."""
        text = self._text
        if not (self._seen or self._in_prose):
            return self._next_part(start, len(text), "([,;:\n")
        if (label := _UNKNOWN_LABEL.match(text, start)) and not self._scan.is_prose(label.end()):
            return self._text_end(start, "|")
        has_stop, is_wordy = self._scan.has_stop(start), self._scan.is_prose(start)
        is_sentence = is_wordy if text[start].isupper() else self._scan.is_sentence(start)
        if is_fresh or is_sentence or label or self._in_prose:
            self._in_prose |= has_stop or is_wordy
            return self._text_end(start, "", needs_colon=has_stop)
        thing = self._is_sheet and not is_wordy and _OTHER_THING.match(text, start)
        if thing and self._is_break(thing.end()) and not text.startswith(" (", thing.end()):
            return thing.end()
        end = self._text_end(start, ",;|")
        if is_wordy or not text[start].isalpha() or _POWER.match(text, start):
            return end
        # Stray words before an item make it something else: `lock picks` are not a pick.
        if self._is_slip(start - 1):
            return self._next_part(start, end)
        return self._scan.until(start, lambda at, word: at > start and self._is_figure(at), end)

    def _is_slip(self, place: int) -> bool:
        """Is the next word a known one, mistyped?"""
        word = _NEXT_WORD.match(self._text, place)
        return bool(word and nearest(word[1], SPELLINGS, cutoff=0.8))

    def _is_figure(self, place: int) -> bool:
        """Does a field start here, or an item that has a number of its own?"""
        item = item_at(self._text, place)
        return self._scan.is_field(place) or bool(
            item and item.fields and re.search(r"\d", item.text)
        )

    def _list_end(self, start: int, kind: str) -> int:
        """A list of attacks or damage ends at a label, a sentence, or an item that is no attack."""
        text, last = self._text, ""

        def ends(place: int, word: str) -> bool:
            nonlocal last
            before, last = last, word
            if word in "|\t" or STOP.match(text, place) or _AND_SHIELD.match(text, place):
                return True
            label = label_at(text, place)
            if label and label.lastgroup in OPEN and ":" not in label[0]:
                # In `Attacks 1 special` and `Att 2 attacks`, the word is a value and no label.
                is_value = label[0].lower().startswith("special") and self._is_break(label.end())
                if before and _OTHER_ATTACKS.match(label[0]):
                    return True
                is_joined = not before or before in "+&/" or _LINKING.fullmatch(before)
                return not (is_value or is_joined or label.lastgroup == kind)
            if self._scan.is_field(place) or (before and _UNKNOWN_LABEL.match(text, place)):
                return True
            if before in (",", ";"):
                if item := item_at(text, place):
                    return "attack" not in item.kind
                return before == ";" or has_verb(self._scan.clause(place))
            if not (before and word[0].isupper()) or _LINKING.fullmatch(before):
                return False
            return bool(re.fullmatch(r"[FCMTEH]\d+", word)) or self._scan.is_prose(place)

        return self._scan.until(start, ends)

    def _text_end(self, start: int, stops: str, needs_colon: bool = False) -> int:
        """Free text ends at one of `stops`, with its line or sentence, or at a sure label."""
        text = self._text

        def starts_sentence(place: int, word: str) -> bool:
            if "," in stops:
                return word.istitle() and self._scan.is_prose(place)
            is_run_on = stops and text[place - 2].isalnum() and OPENER.match(word)
            return bool(is_run_on) and self._scan.is_sentence(place)

        def ends(place: int, word: str) -> bool:
            if word in stops or STOP.match(text, place):
                return True
            return place > start and (
                starts_sentence(place, word) or self._is_sure_label(place, needs_colon)
            )

        end = self._scan.until(start, ends)
        if self._in_prose and text[end : end + 1] in (".", "!", "?"):
            return end + 1
        return end

    def _is_sure_label(self, place: int, needs_colon: bool = False) -> bool:
        """In free text a label needs a colon; or else a capital or a comma, and a whole value."""
        text = self._text
        if not (label := label_at(text, place)):
            return False
        before = text[max(place - 12, 0) : place].rstrip(" *#>-•").rpartition(" ")[2]
        has_colon, is_capital = is_marked(label), label[0][0].isupper()
        is_apart = not before or before[-1] in ",;|.\n"
        is_in_phrase = has_verb(before) or _LINKING.match(before)
        is_run_in = is_capital and label.lastgroup not in ABILITIES and not is_in_phrase
        if not (has_colon or ((is_apart or is_run_in) and not needs_colon)):
            return False
        if label.lastgroup in OPEN:
            return has_colon or self._heads_field(place, before, is_capital)
        if not (part := field_at(text, label)):
            return has_colon and not self._in_prose
        after = text[part.end : part.end + 2]
        if part.kind == "level" and after.islower() and self._scan.is_sentence(part.end):
            return False  # `Level 4 clerics can turn it.`
        if self._in_prose:
            return bool(re.match(r" ?(?:[,;\n]|$)", after)) or self._scan.is_field(part.end + 1)
        ends_line = before.endswith("\n") or re.match(" [A-Z]", after)
        return bool(has_colon or ends_line) or self._is_break(part.end)

    def _heads_field(self, place: int, before: str, is_capital: bool) -> bool:
        """With no colon, `Special` or `Attacks` may be just a word of a sentence."""
        has_stop = self._scan.has_stop(place)
        if before.endswith("\n") and not (has_stop or has_verb(self._scan.clause(place))):
            return True
        opens_sentence = (
            (not before or before[-1] in ".\n") and has_stop and self._scan.is_prose(place)
        )
        return is_capital and not (opens_sentence or self._in_prose)

    def _is_stat(self, place: int, word: str) -> bool:
        """Is this sure to be a stat, and not a word that a description might hold?"""
        if word[0] in "([":
            return len(_CORE.findall(word)) > 1
        if label_at(self._text, place):
            return self._scan.is_sure_field(place)
        item = item_at(self._text, place)
        kinds = ("item", "bare class") if self._is_sheet else ("item",)
        return bool(item and item.kind in kinds and self._is_break(item.end))

    def _next_part(self, start: int, end: int, stops: str = "") -> int:
        """After a few stray words. In a heading, which has `stops`, a weapon is part of a name."""

        def ends(place: int, word: str) -> bool:
            if word[0] in stops or self._scan.is_field(place):
                return True
            if place > start + HEADING_LENGTH or not (item := item_at(self._text, place)):
                return False
            return "attack" not in item.kind or not stops

        return self._scan.until(start, lambda place, word: place > start and ends(place, word), end)

    def _is_break(self, place: int) -> bool:
        """Does a part that ends here end cleanly?"""
        after = place + 1 if self._text.startswith(" ", place) else place
        if OPENER.match(self._text, after):
            return True
        if self._is_sheet and _OTHER_THING.match(self._text, after):
            return True
        return bool(
            _BREAK.match(self._text, place)
            or self._scan.is_field(after)
            or item_at(self._text, after)
        )

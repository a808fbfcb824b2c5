"""Reading a stat line. Nothing is dropped in silence: what is not understood is listed."""

import re
from dataclasses import dataclass, field
from typing import NamedTuple

from msgspec.structs import replace

from bot import limits
from bot.errors import Unreadable, quoted
from bot.notation.reader.patterns import PARTS, Fields, Found, Part
from bot.notation.reader.routines import joined, read_routines, without_spares
from bot.notation.reader.words import BRACKET, CALLINGS, SPELLINGS, WORD, is_carried
from bot.notation.stats import Routine, Stats, is_missile
from bot.notation.text import fold, nearest, one_line
from bot.notation.tidy import stat_line

_TOKEN = re.compile(rf"{WORD}\d*|\d+(?:,\d{{3}}\b)*(?:d\d+|st|nd|rd|th)?|.")
_VALUE_TOKEN = re.compile(rf"{BRACKET}|{_TOKEN.pattern}")
_NAMED = re.compile(r"([^:]{1,60}):(?! ?\d+ ?(?:[,;]|$))(.+)")
_JOINING_WORDS = {"and", "with", "a", "an", "in", "each", "human"}
# After a comma, these still belong to a value that is passed over.
_VALUE_GOES_ON = re.compile(r"[,;] ?(?:wild|lair|fly|swim|climb|burrow|[a-v]\b|\d)")
_WHO = {"calling", "hit_dice"}
# Beside hit dice, a class in one of these forms is a saving throw or part of a name.
_WEAK_CLASSES = {"class alone", "class initial", "normal human"}


class Reading(NamedTuple):
    stats: Stats
    name: str
    ignored: tuple[str, ...]

    @property
    def remark(self) -> str:
        """What was ignored, with a guess at each slip of the thumb; empty if nothing was."""
        items = []
        for words in self.ignored:
            guess = nearest(words, SPELLINGS, cutoff=0.75)
            is_slip = guess and guess[0] not in re.findall(WORD, words)
            hint = f" (did you mean {guess[0]}?)" if is_slip else ""
            items.append(quoted(words) + hint)
        return f"Ignored: {', '.join(items)}.{self._assumed}" if items else ""

    @property
    def _assumed(self) -> str:
        """A gaze has an effect in place of damage, and so would wound without the GM knowing."""
        names = dict.fromkeys(
            quoted(weapon.name)
            for routine in self.stats.routines
            for weapon in routine
            if not (weapon.damage or is_carried(weapon.name))
        )
        return f" I found no damage for {', '.join(names)}, so it is 1d6." if names else ""


def read_stats(text: str, over: Stats | None = None) -> Reading:
    """Any text gives a reading or a `Refusal`. With `over`, only the stats given are changed."""
    limits.STAT_LINE.check(len(text), "Leave out the description.")
    name, line = split_name(text)
    scan = _Scan(fold(line.replace("½", " 1/2").replace("¼", " 1/4")))
    scan.run()
    stats = _changed(over or Stats(), scan.fields)
    if not stats.calling and not stats.hit_dice:
        raise Unreadable(
            f"{quoted(one_line(text))} needs a class or hit dice, "
            "as in “Fighter 3, plate, sword” or “HD 2, AC 6, bite (1d8)”. "
            f"The classes are {', '.join(CALLINGS)}."
        )
    stats = replace(stats, routines=_armed(stats, scan.routines(bool(stats.calling))))
    limits.STAT_LINE.check(len(stat_line(stats)), "Give it fewer weapons.")
    ignored = (one_line(words).strip(" ,;.:+/-*|") for words in scan.ignored)
    reading = Reading(stats, name, tuple(dict.fromkeys(filter(None, ignored))))
    if over and not scan.fields and not scan.has_attacks:
        raise Unreadable(f"I found no stats to change. {reading.remark} Try “hp 12” or “chain”.")
    return reading


def split_name(text: str) -> tuple[str, str]:
    """A leading `Name:`, if there is one, and the rest."""
    line = one_line(text)
    named = _NAMED.fullmatch(line)
    if named:
        head = fold(named[1]) + ":"
        starts = (token.start() for token in _TOKEN.finditer(head))
        probe = f"{head} {fold(named[2][:20])}"
        parts = (_part_at(probe, start) for start in starts)
        if not any(_is_stat(*part, len(head)) for part in parts if part):
            return named[1].strip(), named[2]
    return "", line


def _is_stat(part: Part, found: Found, colon: int) -> bool:
    """`HD 2, Dmg:` is no name, but `Al the Fighter:` is."""
    return part.labelled and (part.value is None or found.end() >= colon)


def _part_at(line: str, place: int) -> tuple[Part, Found] | None:
    if line[place] in " ,;":
        return None
    for part in PARTS:
        if found := part.pattern.match(line, place):
            return part, found
    return None


@dataclass
class _Scan:
    line: str
    place: int = 0
    fields: Fields = field(default_factory=dict)
    ignored: list[str] = field(default_factory=list)
    _attacks: str = ""
    _damage: str = ""
    _loose_attacks: str = ""
    _joiner: str = ","
    _weak_class: Fields = field(default_factory=dict)
    _unknown_end: int = -2

    @property
    def has_attacks(self) -> bool:
        return bool(self._attacks or self._damage or self._loose_attacks)

    def run(self) -> None:
        while self.place < len(self.line):
            if hit := _part_at(self.line, self.place):
                self.place = hit[1].end()
                self._take(*hit)
            else:
                self._skip_token()
        if not _WHO & self.fields.keys():
            self.fields |= self._weak_class
        elif (second := self._weak_class.get("calling")) != self.fields.get("calling", second):
            self.ignored.append((second or "").lower())

    def routines(self, is_character: bool) -> list[Routine]:
        """Under an `Attacks` label, weapons listed elsewhere are carried, not struck with too."""
        gear = without_spares(self._loose_attacks, is_character, self.ignored)
        if not self._attacks:
            return read_routines(gear, self._damage, self.ignored)
        listed = read_routines(self._attacks, self._damage, self.ignored, labelled=True)
        names = {weapon.name for routine in listed for weapon in routine}
        carried = read_routines(gear, "", self.ignored)
        return listed + [
            (each,) for routine in carried for each in routine if each.name not in names
        ]

    def _take(self, part: Part, found: Found) -> None:
        if part.labelled and self.ignored and not self.fields:
            self._end_heading()
        if part.read is None:
            self._take_value(part, found[0])
        elif part.name == "attack":
            self._loose_attacks += f"{self._joiner if self._loose_attacks else ''} {found[0]}"
        elif (fields := part.read(found)) is None or self._given_already(fields, part):
            self.ignored.append(found[0])
        elif part.name in _WEAK_CLASSES:
            self._weak_class = fields
        else:
            self.fields |= fields
        self._joiner = ","

    def _end_heading(self) -> None:
        """Before the first stat, the weapon in `Rock Baboon` is part of a name."""
        if not re.search(r"\d", self._loose_attacks):
            self.ignored.append(self._loose_attacks)
            self._loose_attacks = ""

    def _given_already(self, fields: Fields, part: Part) -> bool:
        if part.name in _WEAK_CLASSES:
            return bool(self._weak_class) and "hit_dice" not in self.fields
        keys = fields.keys() | (_WHO if _WHO & fields.keys() else set())
        return any(self.fields[key] != fields.get(key) for key in keys & self.fields.keys())

    def _take_value(self, label: Part, text: str) -> None:
        start = self.place
        while self.place < len(self.line) and not self._value_ends(label, start):
            owned = label.value and label.value.match(self.line, self.place)
            token = owned or _VALUE_TOKEN.match(self.line, self.place)
            assert token
            self.place = token.end()
        value = self.line[start : self.place].strip(" ,;.")
        if label.name == "attacks" and not self._attacks:
            self._attacks = value
        elif label.name == "damage" and not self._damage:
            self._damage = value
        elif label.name in ("attacks", "damage", "remarks", "run-in remarks"):
            self.ignored.append(text + value)

    def _value_ends(self, label: Part, start: int) -> bool:
        line, place = self.line, self.place
        if line.startswith(". ", place):
            return True
        if label.value and label.value.match(line, place):
            return False
        hit = _part_at(line, place)
        after_comma = line[start:place].rstrip().endswith((",", ";"))
        if hit and hit[0].labelled and (":" in hit[1][0] or after_comma):
            return True
        if label.name == "remarks":
            return False
        if label.name == "run-in remarks":
            return bool(hit and hit[0].labelled)
        if label.name in ("attacks", "damage"):
            if hit is None or hit[0].name == "attack":
                return False
            return hit[0].labelled or after_comma or hit[0].name == "class initial"
        if line[place] in ",;":
            return not _VALUE_GOES_ON.match(line, place)
        # The 18 of `Move 12/18 Attacks Bite` is no number of attacks.
        is_apart = place > start and line[place - 1] not in "+-/"
        return hit is not None and (is_apart or hit[0].labelled)

    def _skip_token(self) -> None:
        token = _TOKEN.match(self.line, self.place)
        assert token
        self.place = token.end()
        if token[0] == "or":
            self._joiner = " or"
        elif token[0][0].isalnum() and token[0] not in _JOINING_WORDS:
            gap = self.line[self._unknown_end : token.start()]
            if self._unknown_end >= 0 and len(gap) <= 1 and gap not in (",", ";"):
                self.ignored[-1] += gap + token[0]
            else:
                self.ignored.append(token[0])
            self._unknown_end = token.end()


def _changed(stats: Stats, fields: Fields) -> Stats:
    """Some stats stand in for each other, so that giving one drops the other."""
    dropped: Fields = {}
    if _WHO & fields.keys():
        dropped |= {"calling": None, "level": 0, "hit_dice": None}
    if {"ac", "armor"} & fields.keys():
        dropped |= {"ac": None, "armor": None}
    return replace(stats, **(dropped | fields))


def _armed(stats: Stats, given: list[Routine]) -> tuple[Routine, ...]:
    """New melee weapons replace the old melee weapons, and new missiles the old missiles."""
    kinds = {"missile" in weapon.traits for routine in given for weapon in routine}
    kept = [routine for routine in stats.routines if is_missile(routine) not in kinds]
    routines: list[Routine] = []
    for routine in given + kept:
        # A character's weapons are alternatives, and so are anyone's missiles.
        apart = [each for each in routine if stats.calling or "missile" in each.traits]
        together = joined([each for each in routine if each not in apart])
        routines += [together] * bool(together) + [(each,) for each in apart]
    for routine in routines:
        limits.ATTACKS.check(sum(weapon.count for weapon in routine), "Give it fewer.")
    return tuple(dict.fromkeys(routines))

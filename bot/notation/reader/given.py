"""The parts of one block, sorted into stats, lists of attacks and notes."""

import re
from dataclasses import dataclass, field
from typing import NamedTuple

from bot.notation.reader.attacks import singular
from bot.notation.reader.fields import Fields
from bot.notation.reader.grammar import Part
from bot.notation.reader.routines import Routines
from bot.notation.reader.specials import specials_in
from bot.notation.reader.words import CARRIED, COUNT, PLUS, WORD, is_carried, pattern
from bot.notation.stats import Routine
from bot.notation.text import one_line

WHO = {"calling", "hit_dice"}
_AMMUNITION = pattern(rf"{COUNT} (?:{PLUS} )?(?:{WORD} )?(?:arrow|stone)s\b")
_SPARES = pattern(rf"({COUNT}) ((?:{PLUS} )?(?:{WORD} )?{CARRIED})(?<=s)")
_NO_SPECIAL = pattern(r"special[^:]{0,10}:? ?(?:none|nil|-)\W*|special\W*")


class Note(NamedTuple):
    words: str
    about: str = ""  # The attack that it goes with.
    is_aside: bool = False  # It was understood, but no rule uses it.

    @property
    def bare(self) -> str:
        return one_line(self.words).strip(" ,;:+/|*").removeprefix("plus ")

    def __str__(self) -> str:
        return f"{self.about}: {self.bare}" if self.about else self.bare


@dataclass
class Given:
    """Of two values for one stat, the first counts and the second is a note."""

    fields: Fields = field(default_factory=dict)
    attacks: str = ""
    damage: str = ""
    gives_wounds: bool = False
    notes: list[Note] = field(default_factory=list)
    _loose: list[Part] = field(default_factory=list)
    _classes: list[Part] = field(default_factory=list)

    @property
    def has_level(self) -> bool:
        """Is it from a game that gives a monster a level for hit dice, and counts AC upward?"""
        has_both = {"level", "ac"} <= self.fields.keys() and not WHO & self.fields.keys()
        return has_both and bool(self.attacks or self.fields["ac"] > 9)

    def take(self, part: Part) -> None:
        if part.fields and not self.fields and self.notes:
            # Before the first stat, the weapon in `Giant, Stone` is part of a name.
            self.notes += [Note(each.text) for each in self._loose if each.text.isalpha()]
            self._loose = [each for each in self._loose if not each.text.isalpha()]
        if part.refusal and not self._is_second(part):
            raise part.refusal
        if part.kind == "attacks":
            self.attacks = part.value
        elif part.kind == "damage":
            self.damage = part.value
        elif "attack" in part.kind:
            self._loose.append(part)
        elif part.kind == "bare class":
            self._classes.append(part)
        elif part.kind == "special" and (specials := specials_in(part.value))[0]:
            for each in specials[0]:
                self.take(Part("item", "", 0, each))
            if not specials[1]:
                self.notes.append(Note(part.text))
        elif "immune" in part.fields:
            named = (*self.fields.get("immune", ()), *part.fields["immune"])
            self.fields["immune"] = tuple(dict.fromkeys(named))
        elif part.kind in ("note", "special") or self._is_second(part):
            if not _NO_SPECIAL.fullmatch(part.text):
                self.notes.append(Note(part.text))
        else:
            self.fields |= part.fields
            self.gives_wounds |= "max_hp" in part.fields and bool(re.search("/|of", part.text))
            if part.aside or part.kind == "aside":
                self.notes.append(Note(part.text, is_aside=True))

    def settle_class(self, heading: list[Part]) -> None:
        """Beside hit dice, `F3` is a saving throw and `dwarf` part of a name."""
        for part in self._classes:
            calling, level = part.fields["calling"], part.fields["level"]
            is_save = re.search(r"\d|^N[MH]$", part.text) and "hit_dice" in self.fields
            if not (WHO & self.fields.keys() or (self.has_level and self.attacks)):
                self.fields = {**part.fields, **self.fields}
            elif is_save and not {"saves", "saves_as"} & self.fields.keys():
                self.fields["saves_as"] = calling, level
            elif calling != self.fields.get("calling"):
                self.notes.append(Note(part.text))
        for part in heading:
            is_levelled = "calling" in part.fields and part.text[-1].isdigit()
            if is_levelled and not WHO & self.fields.keys():
                self.fields = {**part.fields, **self.fields}

    def routines(self, lists: Routines) -> list[Routine]:
        """Under an `Attacks` label, weapons listed elsewhere are carried, not struck with too."""
        gear = self._gear(lists)
        if not self.attacks:
            return lists.read(gear, self.damage, labelled=False)
        routines = lists.read(self.attacks, self.damage, labelled=True)
        names = {weapon.name for routine in routines for weapon in routine}
        carried = (each for one in lists.read(gear, "", labelled=False) for each in one)
        return routines + [(each,) for each in carried if each.name not in names]

    def _is_second(self, part: Part) -> bool:
        keys = {*part.fields, part.kind}
        if keys & WHO or (part.kind == "level" and "hit_dice" in self.fields):
            keys |= WHO
        return any(self.fields[key] != part.fields.get(key) for key in keys & self.fields.keys())

    def _gear(self, lists: Routines) -> str:
        """In a list of gear, `20 arrows` and `3 daggers` are what is carried, not attacks."""
        has_bow = lists.is_character or any(re.search("(?i)bow|sling", p.text) for p in self._loose)
        has_attack = self.attacks or self.damage or any(p.kind == "attack" for p in self._loose)
        text = ""
        for part in self._loose:
            words = part.text
            is_doubtful = part.kind == "maybe attack" and (has_attack or lists.is_character)
            is_stray = self.attacks and not (is_carried(words) or "(" in words)
            if is_doubtful or is_stray or (has_bow and _AMMUNITION.match(words)):
                lists.notes.append(("", words))
                continue
            if lists.is_character and (spares := _SPARES.match(words)):
                lists.notes.append((spares[2], spares[1]))
                words = singular(spares[2]) + words[spares.end() :]
            text += f"{' or' if part.value else ','} {words}" if text else words
        return text

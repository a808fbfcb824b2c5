"""The parts of one block, sorted into stats, lists of attacks and notes."""

import re
from dataclasses import dataclass, field
from typing import NamedTuple

from msgspec.structs import replace

from bot.notation.reader.fields import ABILITIES, FIGHTING, Fields
from bot.notation.reader.grammar import Part, classes_in, label_at
from bot.notation.reader.routines import Routines
from bot.notation.reader.specials import (
    CLASSIC,
    SPELLS,
    riders_stated,
    specials_in,
    specials_stated,
)
from bot.notation.reader.words import (
    AMMUNITION,
    COUNT,
    GEAR,
    KNOWN_WEAPON,
    MAKE,
    PLUS,
    is_carried,
    pattern,
)
from bot.notation.stats import BLOW, D6, Routine
from bot.notation.text import one_line

WHO = {"calling", "hit_dice"}
_LEADING = re.compile(r"^(?:[ ,;:/|*]|\+(?!\d+(?: to hit|$))|plus )+")
_TITLED = re.compile(r"([^\d:.]{1,40})[:.]\** ?(.*)")  # `Undead: Makes no noise.`
_WOUNDED = pattern(r"/|of|\((?:current|now|max)")
_NEW_LABEL = re.compile(r"[A-Z][A-Za-z]+\b")
_NEW_THING = re.compile(r"[^(]*?[^\W\d]{3}")
_SHOT = pattern(
    rf"(?:{COUNT} (?:{PLUS} )?)?{MAKE}{AMMUNITION}(?: {PLUS})?(?: ?[x×] ?\d+| ?\(\d+\))?"
)
# On a sheet these look like attacks, and are only carried.
_TOOL = pattern(
    rf"(?:an? )?(?:picks|{MAKE}horn|hammer \(small\))"
    rf"|\d+ ?× ?(?:{GEAR}|[pgesc]p|(?!.*{KNOWN_WEAPON})[\w ]+[^s]s)"
)
# An elf sees in the dark without a spell, and a shield is a spell only in a list of them.
_LONE_SPELL = pattern(rf"(?!infravision|shield)(?:{CLASSIC})(?: ?[x×] ?\d| \(\d\))?")
_WRITTEN = pattern(r"(?:book|scrolls?)(?: of|:)")  # What follows it may be only written there.
_KNOWN = pattern("spells known")
CASTERS = ("Cleric", "Magic-User", "Elf", "Elf as magic-user")
_NO_SPECIAL = pattern(r"special[^:]{0,10}:? ?(?:none|nil|-)\W*|special\W*")


class Note(NamedTuple):
    words: str
    about: str = ""  # The attack that it goes with.
    is_aside: bool = False  # It was understood, but no rule uses it.
    is_left_over: bool = False  # It is from a field whose numbers are played.
    follows: Part | None = None  # That field, if this is only the end of it.

    @property
    def bare(self) -> str:
        return _LEADING.sub("", one_line(self.words)).rstrip(" ,;:+/|*")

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
    played: list[Part] = field(default_factory=list)  # Those that gave the fields.
    _last: Part | None = None
    _loose: list[Part] = field(default_factory=list)
    _specials: list[tuple[str, str]] = field(default_factory=list)
    _classes: list[Part] = field(default_factory=list)
    _adjectives: set[str] = field(default_factory=set)  # In `light plate`, light is no spell.

    @property
    def has_level(self) -> bool:
        """Is it from a game that gives a monster a level for hit dice, and counts AC upward?"""
        has_both = {"level", "ac"} <= self.fields.keys() and not WHO & self.fields.keys()
        return has_both and bool(self.attacks or self.fields["ac"] > 9)

    @property
    def counts_upward(self) -> bool:
        """Is its AC ascending? `AC 7 [12]` never is."""
        has_both = any(each.kind == "ac" and each.text.endswith("]") for each in self.played)
        return self.fields.get("ac", 0) > 9 or (self.has_level and not has_both)

    @property
    def _has_scores(self) -> bool:
        """Then it is somebody's sheet, whatever else it looks like."""
        return len(self.fields.keys() & ABILITIES) > 2

    def take(self, part: Part) -> None:
        is_first = part.fields and not self.fields
        if is_first and self._last and self._last.kind == "maybe attack" and not part.gap.strip():
            self.notes.append(Note(self._loose.pop().text))  # `3 smugglers (AC 6, HD 1)`
        if is_first and self.notes:
            # Before the first stat, the weapon in `Giant, Stone` is part of a name.
            self.notes += [Note(each.text) for each in self._loose if each.text.isalpha()]
            self._loose = [each for each in self._loose if not each.text.isalpha()]
        is_gear = part.kind == "attack" or part.fields.keys() & {"armor", "shield"}
        if is_gear and part.gap in ("", " ") and self._last and self._last.kind == "note":
            self._adjectives.add(self._last.text.strip())
        if part.refusal and not self._is_second(part):
            raise part.refusal
        if part.kind == "special":
            self._specials.append((part.text, part.value))
        elif part.kind == "note" and "hit_dice" in self.fields:
            for each in specials_stated(part.text):
                self.take(Part("item", "", 0, each))
        if part.kind == "attacks":
            self.attacks += f" or {part.value}" if self.attacks else part.value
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
        elif (
            part.kind == "note"
            and "hit_dice" in self.fields
            and (titled := _TITLED.match(part.text))
        ):
            for each in specials_in(titled[1])[0] + specials_in(titled[2])[0]:
                self.take(Part("item", "", 0, each))
            self.notes.append(Note(part.text, is_left_over=self._is_left_over(part)))
        elif self._is_other_hp(part):
            both = sorted((self.fields["hp"], part.fields["hp"]))
            self.fields["hp"], self.fields["max_hp"] = both
            self.gives_wounds = True
        elif "spells" in part.fields and (known := self._known_spells()):
            self.notes.append(Note(known.text, is_aside=True))
            self.played.remove(known)
            self.fields |= part.fields
        elif "spells" in self.fields and _KNOWN.match(part.text):
            self.notes.append(Note(part.text, is_aside=True))
        elif "immune" in part.fields:
            named = (*self.fields.get("immune", ()), *part.fields["immune"])
            self.fields["immune"] = tuple(dict.fromkeys(named))
        elif part.kind in ("note", "special") or self._is_second(part):
            if not _NO_SPECIAL.fullmatch(part.text):
                is_end = part.kind == "note" and not _NEW_THING.match(part.text)
                follows = self._last if is_end else None
                self.notes.append(Note(part.text, "", False, self._is_left_over(part), follows))
        else:
            self.fields |= part.fields
            self.played.append(part)
            self.gives_wounds |= "max_hp" in part.fields and bool(_WOUNDED.search(part.text))
            if part.aside or part.kind == "aside":
                self.notes.append(Note(part.text, is_aside=True))
        self._last = part

    def _known_spells(self) -> Part | None:
        """They give way to a list of those that are memorized."""
        return next((each for each in self.played if _KNOWN.match(each.text)), None)

    def _is_other_hp(self, part: Part) -> bool:
        """Is this the second of `current hp 5` and `max hp 14`, in either order?"""
        first = next((each for each in self.played if "max_hp" in each.fields), None)
        if not first or "max_hp" not in part.fields or self.gives_wounds:
            return False
        lower, higher = sorted((first, part), key=lambda each: each.fields["hp"])
        return lower.text.lower().startswith("cur") or higher.text.lower().startswith("max")

    def _is_left_over(self, part: Part) -> bool:
        """A fighting field that could not be read, a second value for one, or the end of one."""
        label = label_at(part.text, 0)
        is_character = "calling" in self.fields or self._has_scores
        if is_character and label and label.lastgroup == "hit_dice":
            return False  # A sheet only repeats what its class says.
        if _is_fighting(part) or (label and label.lastgroup in FIGHTING):
            return True
        if (
            not (self._last and _is_fighting(self._last))
            or label
            or re.search("[\n.|\t]", part.gap)
        ):
            return False
        is_same_clause = not (re.search("[,;]", part.gap) or _NEW_LABEL.match(part.text))
        is_same_clause &= "level" not in self._last.fields
        return is_same_clause or not re.search(r"[^\W\d]{2}", part.text)

    def settle_class(self, heading: str) -> None:
        """Beside hit dice, `F3` is a saving throw and `dwarf` part of a name."""
        may_matter = self._has_scores or not WHO & self.fields.keys()
        named = classes_in(heading) if may_matter else []
        if self._dice_repeat_level(named):
            del self.fields["hit_dice"]
        if not WHO & self.fields.keys():
            self._classes += filter(_is_levelled, named)
        # In `Evil priest (C4)`, the one with a level counts.
        for part in sorted(self._classes, key=lambda each: not _is_levelled(each)):
            calling, level = part.fields["calling"], part.fields["level"]
            is_save = re.search(r"\d|^N[MH]$", part.text) and "hit_dice" in self.fields
            is_monster = self.has_level and self.attacks and not self._has_scores
            if not (WHO & self.fields.keys() or is_monster):
                self.fields = {**part.fields, **self.fields}
            elif is_save and not {"saves", "saves_as"} & self.fields.keys():
                self.fields["saves_as"] = calling, level
            elif calling != self.fields.get("calling"):
                self.notes.append(Note(part.text))
        if not WHO & self.fields.keys():
            self.fields = _class_of(named) | self.fields

    def _dice_repeat_level(self, named: list[Part]) -> bool:
        """A sheet may give `Thief 4` four hit dice too. What has claws is a monster."""
        dice = self.fields.get("hit_dice")
        level = self.fields.get("level") if self._classes else _class_of(named).get("level")
        is_person = self._has_scores and (not self.attacks or is_carried(self.attacks))
        return bool(is_person and dice and not dice.pips and dice.whole == level)

    def settle_spells(self) -> None:
        """On a caster's sheet, a classic spell needs no label."""
        if self.fields.get("calling") not in CASTERS:
            return
        if any(_WRITTEN.search(each.words) for each in self.notes):
            return
        words = (each.bare for each in self.notes if each.bare not in self._adjectives)
        lone = list(filter(_LONE_SPELL.fullmatch, words))
        names = ", ".join([*self.fields.get("spells", ()), *lone])
        if lone and (listed := SPELLS.pattern.fullmatch(names)):
            self.fields |= SPELLS.read(listed) or {}
            self.notes = [each for each in self.notes if each.bare not in lone]

    def routines(self, lists: Routines) -> list[Routine]:
        """Under an `Attacks` label, weapons listed elsewhere are carried, not struck with too."""
        gear = self._gear(lists)
        if not self.attacks:
            return lists.read(gear, self.damage, labelled=False)
        routines = lists.read(self.attacks, self.damage, labelled=True)
        names = [weapon.name for routine in routines for weapon in routine]
        carried = [each for one in lists.read(gear, "", labelled=False) for each in one]
        if lists.is_character and carried and names == [BLOW.name]:
            # `#AT 2, Dmg 1d8` on a sheet speaks of the weapons that it lists.
            blow = routines[0][0]
            first, *others = carried
            first = replace(first, count=blow.count, damage=first.damage or blow.damage)
            return [(each,) for each in (first, *others)]
        return routines + [(each,) for each in carried if each.name not in names]

    def with_riders(self, routines: list[Routine]) -> list[Routine]:
        """`SA paralysis` belongs to the attack, if there is only one that it could belong to."""
        weapons = [weapon for routine in routines for weapon in routine]
        if len(weapons) != 1:
            return routines
        (only,), notes = weapons, " ".join(each.words for each in self.notes)
        # Two blows with no names may be a bite and a sting.
        if only.riders or is_carried(only.name) or (only.name == BLOW.name and only.count > 1):
            return routines
        riders = tuple(riders_stated(self._specials, notes))
        if not riders:
            return routines
        return [(replace(only, damage=only.damage or D6, riders=riders),)]

    def _is_second(self, part: Part) -> bool:
        keys = {*part.fields, part.kind}
        if keys & WHO or (part.kind == "level" and "hit_dice" in self.fields):
            keys |= WHO
        return any(self.fields[key] != part.fields.get(key) for key in keys & self.fields.keys())

    def _gear(self, lists: Routines) -> str:
        """The items that are attacks, as one list."""
        has_attack = self.attacks or self.damage or any(p.kind == "attack" for p in self._loose)
        text = ""
        for part in self._loose:
            words = part.text
            is_unsure = part.kind == "maybe attack" and (has_attack or lists.is_character)
            is_stray = self.attacks and not (is_carried(words) or "(" in words)
            is_tool = lists.is_character and _TOOL.fullmatch(words)
            if is_unsure or is_tool or (len(self._loose) > 1 and _SHOT.fullmatch(words)):
                lists.spares.append(("", words))
            elif is_stray:
                lists.notes.append(("", words))
            elif not text:
                text = words
            else:
                text += f" or {words}" if re.search(r"(?i)\bor\b", part.gap) else f", {words}"
        return text


def _is_levelled(part: Part) -> bool:
    is_said = re.search(r"\d", part.text) or not part.fields.get("level")
    return "calling" in part.fields and bool(is_said)


def _class_of(heading: list[Part]) -> Fields:
    """With no level, `Dwarf` may be only a word of a monster's name."""
    classes = [each for each in heading if "calling" in each.fields]
    if levelled := list(filter(_is_levelled, classes)):
        return dict(levelled[0].fields)
    levels = [each for each in heading if each.kind == "level"]
    if len({each.fields["calling"] for each in classes}) == 1 and levels:
        return {key: value for each in classes + levels[:1] for key, value in each.fields.items()}
    return {}


def _is_fighting(part: Part) -> bool:
    gives = part.fields.keys() & {*FIGHTING, "calling", "level", "armor", "shield", "hp_each"}
    return part.kind in (*FIGHTING, "attack") or bool(gives)

"""Doubts: where the numbers played may not be the ones written.

Whatever the reader did not understand is in the notes, so that is where most are found.
"""

import re
from collections.abc import Iterator

from msgspec.structs import replace

from bot.errors import quoted
from bot.notation.reader.damage import DICE, read_damage
from bot.notation.reader.given import CASTERS, Given, Note
from bot.notation.reader.grammar import Part
from bot.notation.reader.specials import CLASSIC
from bot.notation.reader.topics import (
    DEFAULTS,
    IMMUNITY,
    INFLICTED,
    OF_CHARACTERS,
    OF_MONSTERS,
    REGENERATION,
    Topic,
    weapons_of,
)
from bot.notation.reader.words import (
    AMMUNITION,
    KNOWN_WEAPON,
    SPELLINGS,
    is_carried,
    pattern,
)
from bot.notation.stats import BLOW, PIVOT, UNARMORED, Stats, Weapon, ability_modifier
from bot.notation.text import nearest, one_line
from bot.notation.tidy import armor_class_text, class_text, routine_text

_MOST = 6  # More would not be read.


# On a sheet, the dice and the shield in what is said of these are not the character's own.
_OF_MAGIC = pattern(r"(?:\b\w+ )?\b(?:spell|scroll|wand of|potion|ghoul).*")
_WRITTEN = pattern(r"book\b|\b(?:scroll|wand|potion|ring|staff)")
_SPELL_LABEL = pattern(r"\b(?:spells?|prepared|memori[sz]ed|casts?|1st|2nd|3rd|level \d)\b")
_SPELL = pattern(rf"\b(?:{CLASSIC})\b")
# These names of spells are everyday words too.
_ORDINARY = pattern("light|shield|infravision|fly|darkness|silence|curse|find traps")
_SPARED = pattern(r"(?:immun|unaffected|not affected|resistan)[^;]*")
# Ranges, weights, money and what is shot are numbers that no rule plays.
_HARMLESS = pattern(
    rf"(?:range:? )?(?<!\d)\d++(?:'? ?[-/] ?\d++){{0,9}} ?(?:'|\"|ft\b|feet\b)"
    rf"|(?<!\d)\d++(?: (?:\w+ )?{AMMUNITION}| ?(?:[gs]p|lbs?|cn)\b|(?:/\d++){{2}}$)"
    rf"|{DICE} ?[pgesc]p\b|2[- ]?hand|unarmou?red:? \d+|^1 spell \+\d+$"
)
_RESTATED = pattern(r"\(\+\d+\)$")  # Basic Fantasy's attack bonus, which its hit dice give anyway.
_BY_WEAPON = pattern("(?:by|as) weapons?(?: type)?")
_SHOOTS = pattern(r"(?<!el)(?<!rain)bows?$")
_GLOSSED = pattern(rf"({DICE}) (?:\+ special|\({KNOWN_WEAPON}\))")
_UNARMORED_TOO = pattern(
    r"class\W+1[3-9] \(1[12]\)$"
)  # Basic Fantasy's AC, and that with no armor.
_MARKED = pattern(r"[†‡]|\([ms]\)")  # Its sign for a monster that takes a special weapon to hit.
_OF_ATTACKS = pattern(rf"(?!sav).*?(?:(?<!\d){DICE}|att|hit$|dam|dmg|\b{KNOWN_WEAPON})")


def doubts_of(given: Given, notes: list[Note], stats: Stats, is_ascending: bool) -> tuple[str, ...]:
    """Sentences that each quote a piece, and say what is played."""
    found: dict[str, str] = {}
    for piece, what in (
        *_of_fields(given.played, stats, is_ascending),
        *_of_notes(notes, stats),
        *_of_weapons(given, stats),
    ):
        found.setdefault(quoted(one_line(piece)), what)
    return tuple(f"{piece} {what}." for piece, what in found.items())[:_MOST]


def without_double_bonuses(stats: Stats) -> Stats:
    """What was likelier meant, where a weapon's dice hold a bonus that the rules add too."""

    def plain(weapon: Weapon) -> Weapon:
        if weapon.damage and _counted_twice(weapon, stats):
            return replace(weapon, damage=replace(weapon.damage, bonus=0))
        return weapon

    return replace(stats, routines=tuple(tuple(map(plain, each)) for each in stats.routines))


def _counted_twice(weapon: Weapon, stats: Stats) -> str:
    """What a weapon's flat bonus may already hold."""
    if not (weapon.damage and weapon.damage.pools and weapon.damage.bonus):
        return ""
    strength = 0 if "missile" in weapon.traits else ability_modifier(stats.strength)
    sources = {strength + weapon.plus: "STR and the plus", strength: "STR", weapon.plus: "the plus"}
    return sources.get(weapon.damage.bonus, "")


def _of_fields(parts: list[Part], stats: Stats, is_ascending: bool) -> Iterator[tuple[str, str]]:
    dashes = sum(" - " in part.text for part in parts)  # Some sheets put one after each label.
    for part in parts:
        numbers = [int(each) for each in re.findall(r"(?<![a-zA-Z]{4})-?\d+", part.text)]
        # Books that spell the label out may count from an unarmored 10.
        sums = (PIVOT, PIVOT + 1) if "class" in part.text.lower() else (PIVOT,)
        is_one_value = sum(numbers) in sums or _UNARMORED_TOO.search(part.text)
        if part.kind == "ac" and _MARKED.search(part.text) and not stats.harmed_only_by:
            yield part.text, "has a mark that may call for silver or magic. Any weapon harms it"
        elif part.kind in ("ac", "aac", "thac0") and len(numbers) == 2 and not is_one_value:
            yield part.text, f"gives two values. {_played(part.kind, stats)}"
        elif part.kind == "ac" and " - " in part.text and dashes == 1:
            yield part.text, f"may be below zero. {_played(part.kind, stats)}"
        elif part.kind == "ac" and len(numbers) == 1 and stats.ac is not None:
            is_clumsy = stats.calling and UNARMORED < numbers[0] == stats.ac_of_gear
            if is_clumsy or (is_ascending and UNARMORED - 2 <= numbers[0] <= UNARMORED):
                both = f"{armor_class_text(stats.ac, False)} [{PIVOT - stats.ac}]"
                yield part.text, f"may count up or down. It is played as {both}"
        elif part.aside and part.kind in ("hit_dice", "hp") and not _RESTATED.search(part.text):
            yield part.text, f"is not all read. {_played(part.kind, stats)}"


def _played(kind: str, stats: Stats) -> str:
    if kind == "thac0":
        return f"It has THAC0 {stats.thac0}"
    if kind in ("ac", "aac"):
        return f"It has {armor_class_text(stats.ac or 0, False)}"
    if kind == "hp" and stats.max_hp:
        return f"It has {stats.max_hp} hit points"
    hp = f"{stats.max_hp} hit points" if stats.max_hp else "hit points rolled"
    return f"It is played as {class_text(stats)}, with {hp}"


def _of_notes(notes: list[Note], stats: Stats) -> Iterator[tuple[str, str]]:
    own = OF_CHARACTERS if stats.calling else (*OF_MONSTERS, *INFLICTED)
    topics = [each for each in (REGENERATION, IMMUNITY, *DEFAULTS, *own) if each.is_lacking(stats)]
    may_be_unlabelled = not any(_WRITTEN.search(each.words) for each in notes)
    for note in notes:
        words = _respelled(note.bare)
        if stats.calling:
            words = _OF_MAGIC.sub("", words)
        inflicted = _SPARED.sub("", words)
        named = [
            each for each in topics if each.words.search(inflicted if each in INFLICTED else words)
        ]
        if note.is_left_over and _is_gloss(words, stats):
            continue
        if stats.calling in CASTERS and _lists_spells(note.bare, may_be_unlabelled):
            yield note.bare, "is only a note. To memorize, write it like spells: sleep, web"
        elif note.is_left_over and re.search(r"\d", _HARMLESS.sub("", words)):
            yield str(note), _left_with(note, stats)
        elif named:
            remedy = named[0].remedy and f". To change that, write it like {named[0].remedy}"
            yield _piece(note, named[0]), f"is only a note. {named[0].played}{remedy}"
        elif stats.calling and note.about and any(each.words.search(words) for each in INFLICTED):
            yield note.bare, f"is only a note. The {note.about} does its damage, and no more"
        topics = [each for each in topics if each not in named[:1]]


def _lists_spells(words: str, may_be_unlabelled: bool) -> bool:
    """Those in a book or on a scroll are not memorized."""
    if _WRITTEN.search(words):
        return False
    names = _SPELL.findall(words)
    if _SPELL_LABEL.search(words):
        return bool(names)
    return may_be_unlabelled and not all(map(_ORDINARY.fullmatch, names))


def _is_gloss(words: str, stats: Stats) -> bool:
    """`1d10 (halberd)` and `2-8 + special` hold no number but damage that is played."""
    if not (glossed := _GLOSSED.fullmatch(words)):
        return False
    return any(each.damage == read_damage(glossed[1]) for each in weapons_of(stats))


def _piece(note: Note, topic: Topic) -> str:
    """A long note is quoted from just before what it says of the topic."""
    found = topic.words.search(note.bare)
    start = note.bare.rfind(" ", 0, found.start() - 15) if found and found.end() > 50 else -1
    return note.bare if start < 0 else f"…{note.bare[start + 1 :]}"


def _respelled(words: str) -> str:
    """A slip of the thumb is looked at as the word that it is likely to be."""
    guess = nearest(words, SPELLINGS, cutoff=0.82) if words.isalpha() else []
    return guess[0] if guess else words


def _left_with(note: Note, stats: Stats) -> str:
    if (field := note.follows) and field.kind in ("ac", "aac", "thac0", "hit_dice", "hp"):
        return f"after {quoted(field.text)} is not played. {_played(field.kind, stats)}"
    if note.about or _OF_ATTACKS.match(note.words):
        attacks = " or ".join(map(routine_text, stats.routines))
        return f"is not played. It attacks with {attacks or 'one blow for 1d6'}"
    return "is not played. Only what is in the stat line counts"


def _of_weapons(given: Given, stats: Stats) -> Iterator[tuple[str, str]]:
    is_listed = given.damage and not _BY_WEAPON.fullmatch(given.damage)
    for weapon in weapons_of(stats):
        text = routine_text((weapon,))
        if source := _counted_twice(weapon, stats):
            yield text, f"may have {source} in its damage already. The rules can add that again"
        elif stats.calling and weapon.count > 1 and not (given.attacks or _is_a_weapon(weapon)):
            yield text, f"may be only carried. It is played as {weapon.count} attacks"
        elif _SHOOTS.search(weapon.name) and "missile" not in weapon.traits:
            yield text, "is played as a melee weapon. If it shoots, put missile in its brackets"
        elif given.attacks and (weapon.plus > 1 or (weapon.plus and given.counts_upward)):
            yield text, "may give a bonus to hit. It is played as a magic weapon"
        elif not (stats.calling or weapon.damage or is_carried(weapon.name)) and is_listed:
            yield given.damage, f"gives the {weapon.name} no dice. It does 1d6"


def _is_a_weapon(weapon: Weapon) -> bool:
    return bool(weapon.damage or weapon.name == BLOW.name or _OF_ATTACKS.match(weapon.name))

"""The vocabulary of stat lines, as tables and as fragments of patterns."""

import re
from collections.abc import Iterable
from functools import lru_cache

from bot.notation import items
from bot.notation.stats import Calling


def pattern(text: str) -> re.Pattern[str]:
    """Compiles a pattern that ignores case, so that notes and names can keep theirs."""
    return re.compile(text, re.IGNORECASE)


def any_of(words: str | Iterable[str]) -> str:
    """Returns a pattern for one whole word from a list."""
    choices = words.split() if isinstance(words, str) else words
    return rf"(?a:{'|'.join(choices)})(?![^\W\d_]|['-][^\W\d_])"


# It is possessive, or a run of several words could be cut from one long word in countless ways.
# The dot is what is left over when a Turkish İ is put in lower case.
WORD = r"[^\W\d_]++(?:\u0307[^\W\d_]*+)*+(?:['-][^\W\d_]++)*+"
BRACKET = r"\((?:[^()\n]++|\([^()\n]*+\))*+\)"
PLUS = r"(?:\+ ?|(?<![\d-])-)[1-9](?![\d%]|d\d|-\d)"
TIMES = r"(?:×|x(?![^\W\d]))"
_SPELLED = "one two three four five six seven eight nine ten eleven twelve"
NUMBER_WORDS = {word: number for number, word in enumerate(_SPELLED.split(), 1)}
_ORDINALS = "first second third fourth fifth sixth seventh eighth ninth tenth"
ORDINALS = {word: number for number, word in enumerate(_ORDINALS.split(), 1)}
COUNT = rf"(?:\d++(?!d\d| ?-|h |'|%|st\b|[nr]d\b|th\b)|{any_of(NUMBER_WORDS)})(?![- ]?handed)"

# Each class is under the name that it keeps, with its spellings and how it fights.
CLASSES: dict[str, tuple[str, Calling]] = {
    "Fighter": (r"fighter|fighting[- ]?(?:wo)?man|ftr", "Fighter"),
    "Cleric": ("cleric|clr", "Cleric"),
    "Magic-User": (r"magic[- ]?user|m[-/]?u|mage|wizard|wiz", "Magic-User"),
    "Thief": ("thief|thf", "Thief"),
    "Dwarf": ("dwarf", "Dwarf"),
    "Halfling": ("halfling|hobbit", "Halfling"),
    "Elf": ("elf", "Elf"),
    "Paladin": ("paladin|pal", "Fighter"),
    "Ranger": ("ranger|rgr", "Fighter"),
    "Barbarian": ("barbarian|bbn", "Fighter"),
    "Knight": ("knight", "Fighter"),
    "Assassin": ("assassin|asn", "Thief"),
    "Bard": ("bard|brd", "Thief"),
    "Acrobat": ("acrobat", "Thief"),
    "Monk": ("monk|mnk", "Thief"),
    "Rogue": ("rogue", "Thief"),
    "Druid": ("druid|drd", "Cleric"),
    "Priest": ("priest", "Cleric"),
    "Illusionist": (r"illusionist|ill(?=\d)|ill$", "Magic-User"),
}
CLASS = any_of(spelling for spelling, _ in CLASSES.values())
INITIALS = {name[0].lower(): name for name in list(CLASSES)[:7]}
# Only these three races have chances of their own at checks.
RACES = {"dwa": "Dwarf", "elf": "Elf", "elv": "Elf", "halfl": "Halfling", "hob": "Halfling"}
RACE = any_of(r"human half[-\s]?(?:elf|orc) dwarf dwar[fv]en elf elven halfling hobbit gnome")
ALIGNMENT = any_of("lawful neutral chaotic good evil")

_NATURAL = (
    "antler beak bite blow breath butt claw constriction fang feeler fist gaze gore hoof hooves "
    "horn hug jaw jet jump kick mandible maw peck pincer punch ram slam spine spore spray squeeze "
    "sting stomp strike sucker swarm tail talon tentacle tongue touch trample tusk"
)
CARRIED = rf"(?:{items.THROWING}|{items.spelled(items.WEAPONS)}|knives)s?\b"
KNOWN_WEAPON = rf"(?:{CARRIED}|(?:{'|'.join(_NATURAL.split())})(?:e?s)?\b)"
ARMOR = rf"(?a:{items.spelled(items.ARMOR.values())})"
# These may be said of a piece of equipment without making it something else.
ADJECTIVE = any_of(
    "elven elvish dwarven dwarvish orcish steel iron bronze wood wooden oak oaken mithril mithral "
    "rusty old fine trusty battered small medium large lt hvy cursed normal footman's horseman's "
    "composite hunting kite round heater tower"
)
MAKE = rf"(?:(?:magic(?:al)?|silver(?:ed)?|heavy|light|{ADJECTIVE}) ){{0,3}}"
# These stay in a weapon's name as they were typed, where an adjective is printed in lower case.
_EPITHET = any_of(
    "big huge hand giant long short arming curved spiked barbed boar bearded flaming frost holy "
    "poisoned blessed enchanted masterwork ancestral family black bone flint obsidian ornate "
    "magma oil stone bowie"
)
# This is a name that can only be an attack's. A `staff of healing` is no weapon.
ATTACK_NAME = (
    rf"{MAKE}(?:{_EPITHET} (?!stone|rock|boulder){MAKE})?"
    rf"(?:(?!staff|pick|stone|rock|weapon|arrow){CARRIED} of (?:the )?{WORD}"
    rf"|{KNOWN_WEAPON}(?:-{KNOWN_WEAPON})?)"
)
_SINGULARS = (
    ("hooves$", "hoof"),
    ("knives$", "knife"),
    ("(?<=ch|sh|ss)es$", ""),
    (r"(?<=[^\W\d_][^\Wsui])s$", ""),
)

_CARRIED, _ATTACK_NAME = pattern(rf"\b(?!spit){CARRIED}"), pattern(ATTACK_NAME)
_CLASSES = [(pattern(spelling), name) for name, (spelling, _) in CLASSES.items()]


def singular(name: str) -> str:
    for plural, ending in _SINGULARS if name.endswith("s") else ():
        if re.search(plural, name):
            return re.sub(plural, ending, name)
    return name


def class_named(word: str) -> str | None:
    """Returns the name of the class that a word or an initial spells."""
    names = (name for spelling, name in _CLASSES if spelling.fullmatch(word))
    return INITIALS.get(word.lower()) or next(names, None)


def race_named(word: str) -> str | None:
    return next((race for start, race in RACES.items() if word.lower().startswith(start)), None)


def number(word: str) -> int:
    """Reads digits, a number in words or an ordinal in words."""
    return NUMBER_WORDS.get(word.lower()) or ORDINALS.get(word.lower()) or int(word)


@lru_cache(maxsize=512)
def is_carried(name: str) -> bool:
    """Is this a weapon that is picked up, rather than a claw, a gaze or spit?"""
    return bool(_CARRIED.search(name))


@lru_cache(maxsize=512)
def is_attack_name(name: str) -> bool:
    return bool(_ATTACK_NAME.fullmatch(name))

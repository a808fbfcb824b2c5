"""The vocabulary of stat lines, as tables and as fragments of patterns."""

import re
from collections.abc import Iterable

from bot.notation import items
from bot.notation.stats import Calling


def pattern(text: str) -> re.Pattern[str]:
    """Letter case never changes a reading, but notes and names keep theirs."""
    return re.compile(text, re.IGNORECASE)


def any_of(words: str | Iterable[str]) -> str:
    """A whole word from a list."""
    choices = words.split() if isinstance(words, str) else words
    return rf"(?:{'|'.join(choices)})(?![^\W\d_]|['-][^\W\d_])"


# Possessive, or a run of several words could be cut from one long word in countless ways.
WORD = r"[^\W\d_]++(?:['-][^\W\d_]++)*+"
BRACKET = r"\((?:[^()\n]|\([^()\n]*+\))*+\)"
PLUS = r"(?:\+ ?|(?<![\d-])-)[1-9](?![\dd%]|-\d)"
TIMES = r"(?:×|x(?![^\W\d]))"
_SPELLED = "one two three four five six seven eight nine ten eleven twelve"
NUMBER_WORDS = {word: number for number, word in enumerate(_SPELLED.split(), 1)}
_ORDINALS = "first second third fourth fifth sixth seventh eighth ninth tenth"
ORDINALS = {word: number for number, word in enumerate(_ORDINALS.split(), 1)}
COUNT = rf"(?:\d++(?!d\d| ?-|h |'|st\b|nd\b|rd\b|th\b)|(?a:{any_of(NUMBER_WORDS)}))(?![- ]?handed)"

# Each class by the name that it keeps: how it is spelled, and how it fights.
CLASSES: dict[str, tuple[str, Calling]] = {
    "Fighter": (r"fighter|fighting[- ]?(?:wo)?man|ftr", "Fighter"),
    "Cleric": (r"cleric|clr", "Cleric"),
    "Magic-User": (r"magic[- ]?user|m[-/]?u|mage|wizard", "Magic-User"),
    "Thief": (r"thief|thf", "Thief"),
    "Dwarf": ("dwarf", "Dwarf"),
    "Halfling": ("halfling|hobbit", "Halfling"),
    "Elf": ("elf", "Elf"),
    **{name: (name, "Fighter") for name in ("Paladin", "Ranger", "Barbarian", "Knight")},
    **{name: (name, "Thief") for name in ("Assassin", "Bard", "Acrobat", "Rogue")},
    **{name: (name, "Cleric") for name in ("Druid", "Priest")},
    "Illusionist": ("illusionist", "Magic-User"),
}
CLASS = any_of(spelling for spelling, _ in CLASSES.values())

RACE = any_of(r"human half[-\s]?(?:elf|orc) dwarf dwar[fv]en elf elven halfling hobbit gnome")

_NATURAL = (
    "antler beak bite blow breath butt claw constriction fang fist gaze gore hoof hooves horn hug "
    "jaw kick mandible maw peck pincer punch slam squeeze sting stomp strike tail talon "
    "tentacle touch trample tusk"
)
CARRIED = rf"(?:{items.THROWING}|{items.spelled(items.WEAPONS)}|knives)s?\b"
AMMUNITION = rf"(?:{items.spelled(items.AMMUNITION)})s\b"
GEAR = (
    r"(?:back ?pack|sack|torch|lantern|oil|tinder ?box|rope|(?:iron )?ration|water ?skin|iron spike"
    r"|lock ?pick|helmet|quiver"
    r"|holy (?:symbol|water)|thieves'? tool|spell ?book|potion|scroll|wand)(?:e?s)?\b"
)
ARMOR = rf"(?:{items.spelled(items.ARMOR.values())})"
# What may be said of a piece of equipment without making it something else.
ADJECTIVE = any_of(
    "elven elvish dwarven dwarvish orcish steel iron bronze wood wooden oak oaken mithril rusty "
    "old fine trusty battered small medium large lt hvy cursed normal footman's horseman's "
    "composite hunting kite round heater tower"
)
# These stay in a weapon's name as they were typed, where an adjective is printed in lower case.
_EPITHET = any_of(
    "big huge hand giant long short arming curved spiked barbed boar bearded flaming frost holy "
    "poisoned blessed enchanted masterwork ancestral family black bone flint obsidian ornate"
)
EPITHET = rf"{_EPITHET} (?!stone|rock|boulder)"
BANE = rf"\+\d (?:vs\.?|versus|against) {WORD}(?: (?!or\b|and\b|d\d){WORD}){{0,3}}"
KNOWN_WEAPON = rf"(?:{CARRIED}|(?:{'|'.join(_NATURAL.split())})(?:e?s)?\b)"
MAKE = rf"(?:(?:magic(?:al)?|silver(?:ed)?|heavy|light|{ADJECTIVE}) ){{0,3}}"
TRAIT = (
    rf"(?:advantage|suited) (?:vs\.?|versus|against) {WORD}(?: {WORD}){{0,3}}|{BANE}|tier [1-4]\b"
    r"|(?:heavy|blunt|light|missile|thrown|unskilled|legendary|magic(?:al)?)\b"
)
# What a book lists among the attacks, though it is no blow or is only a blow's effect.
POWER = any_of(
    r"breath\w* gaze spells? magic special songs? charm\w* wail shriek scream howl roar aura web "
    r"poison\w* venom paraly\w+ petrif\w+ drain\w* disease fear stench swallow\w* regenerat\w+ "
    r"none nil nothing see varies"
)
# Words that mean something else in a stat line, and so cannot start a weapon's name unaided.
RESERVED = (
    rf"(?:{CLASS}|normal|level|lvl|hd|hp|hit|a?ac|armou?r|un ?armou?red|no|leather|chain(?:mail)?"
    r"|plate(?:mail)?|full|shield|ring|ml|morale|cp|tier|heart|str|dex|att|atks?|attacks?|d|dmg"
    r"|dam|damage|or|and|with|in|as|a|an|by|mv|move|movement|speed|sv|save|saves|saving|xp|al"
    r"|align|alignment|tt|treasure|na|number|special|sa|sd|gear|equipment|nm|nh)\b"
)
# A sentence has one of these, and a list of stats has none.
_PROSE = (
    "it its it's they their them he his she her you we this these those that which who is are was "
    "were be has have had can cannot may must will would does do if when while unless until "
    "because but not also often sometimes always never only there every any some most led"
)
_LINKING = (
    "a an the of to for from on in at by with w/ vs per over under into after against or and plus "
    "each as than usually doing dealing"
)
PROSE, LINKING = any_of(_PROSE), any_of(_LINKING)
# What a mistyped word is compared with.
_SPELLINGS = (
    "fighter cleric magic-user thief dwarf halfling level unarmored leather chain chainmail plate "
    "shield morale heart damage attacks sword dagger mace spear halberd crossbow longbow sling "
    "staff hammer javelin heavy light blunt missile unskilled legendary magic"
)
SPELLINGS = _SPELLINGS.split()
_SINGULARS = (
    ("hooves$", "hoof"),
    ("knives$", "knife"),
    ("(?<=ch|sh|ss)es$", ""),
    (r"(?<=[^\W\d_][^\Wsui])s$", ""),
)

_AMMUNITION = pattern(rf"\b{AMMUNITION}$")
_CARRIED = pattern(rf"\b(?!spit){CARRIED}")
_PROSE_WORDS, _LINKING_WORDS = frozenset(_PROSE.split()), frozenset(_LINKING.split())
_WORDS, _BRACKETS = re.compile(rf"w/|{WORD}"), re.compile(BRACKET)
_CLASSES = [(pattern(spelling), name) for name, (spelling, _) in CLASSES.items()]


def has_verb(text: str) -> bool:
    """Or a pronoun, or another word that only a sentence has."""
    return not _PROSE_WORDS.isdisjoint(_WORDS.findall(text.lower()))


def is_prose(text: str) -> bool:
    words = _BRACKETS.sub("", text).lower()
    is_phrase = len(words.split()) > 3 and not _LINKING_WORDS.isdisjoint(_WORDS.findall(words))
    return is_phrase or has_verb(words)


def singular(name: str) -> str:
    for plural, ending in _SINGULARS:
        if re.search(plural, name):
            return re.sub(plural, ending, name)
    return name


def class_named(word: str) -> str | None:
    return next((name for spelling, name in _CLASSES if spelling.fullmatch(word)), None)


def number(count: str) -> int:
    """`count` is a match of `COUNT`."""
    return NUMBER_WORDS.get(count.lower()) or int(count)


def is_carried(name: str) -> bool:
    """Is this a weapon that is picked up, rather than a claw, a gaze or spit?"""
    return bool(_CARRIED.search(name))


def is_ammunition(name: str) -> bool:
    return bool(_AMMUNITION.search(name))

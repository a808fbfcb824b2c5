"""The vocabulary of stat lines, as fragments of patterns over folded text."""

import re

from bot.notation.stats import Calling

# Possessive, or a run of several words could be cut from one long word in countless ways.
WORD = r"[^\W\d_]++(?:['-][^\W\d_]++)*+"
BRACKET = r"\((?:[^()]|\([^()]*+\))*+\)"
PLUS = r"\+ ?[1-9](?![\dd])"

CALLINGS: dict[Calling, str] = {
    "Fighter": r"fighter|fighting[- ]?(?:wo)?man|ftr",
    "Cleric": r"cleric",
    "Magic-User": r"magic[- ]?user|m[-/]?u|mage|wizard",
    "Thief": r"thief",
    "Dwarf": r"dwarf",
    "Halfling": r"halfling|hobbit",
    "Elf": r"elf",
}
CALLING = "|".join(CALLINGS.values())
# No D: `D4` is a die.
INITIALS: dict[str, Calling] = {
    "f": "Fighter",
    "c": "Cleric",
    "m": "Magic-User",
    "t": "Thief",
    "e": "Elf",
    "h": "Halfling",
}

# Of two patterns that end together in a weapon's name, the first gives its traits.
_WEAPONS: dict[str, tuple[str, ...]] = {
    r"sling|boulder|rock|stone": ("blunt", "missile"),
    r"(?:long|short|cross|composite)?[- ]?bow|arrow|javelin|dart|blowgun|tail spike|spit"
    r"|throw(?:n|ing) [a-z]+": ("missile",),
    r"maul|(?:two|2)[- ]?handed (?:mace|flail|club|(?:war ?)?hammer)": ("blunt", "heavy"),
    r"(?:(?:two|2)[- ]?handed |2h |great ?)(?:sword|(?:battle[- ]?)?axe)|battle[- ]?axe|halberd"
    r"|pole[- ]?(?:arm|axe)|pike|glaive|claymore|zweihander|bardiche": ("heavy",),
    r"mace|(?:war ?)?hammer|club|cudgel|flail|(?:quarter ?)?staff|morning ?star": ("blunt",),
    r"dagger|knife": ("light", "thrown"),
    r"short ?sword|rapier|stiletto": ("light",),
    r"spear|hand ?axe|hatchet|trident": ("thrown",),
    r"(?:long|broad|bastard)? ?sword|axe|scimitar|sab(?:er|re)|cutlass|lance|pick|whip|weapon": (),
}
_NATURAL = (
    r"antler|beak|bite|blow|breath|butt|claw|constriction|fang|fist|gaze|gore|hoof|hooves|horn"
    r"|hug|kick|mandible|peck|pincer|punch|slam|squeeze|sting|stomp|strike|tail|talon|tentacle"
    r"|touch|trample|tusk"
)
CARRIED_WEAPON = "|".join(_WEAPONS)
KNOWN_WEAPON = rf"(?:{CARRIED_WEAPON}|{_NATURAL})(?:e?s)?\b"
TRAIT = (
    r"(?:advantage|suited) (?:vs\.?|versus|against) " + WORD + r"|tier [1-4]\b"
    r"|(?:heavy|blunt|light|missile|thrown|unskilled|legendary|magic(?:al)?)\b"
)
# Words that mean something else in a stat line, and so cannot start a weapon's name unaided.
RESERVED = (
    rf"(?:{CALLING}|normal|level|lvl|hd|hp|hit|a?ac|armou?r|un ?armou?red|no|leather|chain(?:mail)?"
    r"|plate(?:mail)?|full|shield|ring|ml|morale|cp|tier|heart|str|dex|att|atks?|attacks?|d|dmg"
    r"|dam|damage|or|and|with|in|as|a|an|by|mv|move|movement|speed|sv|save|saves|saving|xp|al"
    r"|align|alignment|tt|treasure|na|number|special|sa|sd|gear|equipment|nm|nh)\b"
)
# What a mistyped word is compared with.
SPELLINGS = [
    "fighter",
    "cleric",
    "magic-user",
    "thief",
    "dwarf",
    "halfling",
    "level",
    "unarmored",
    "leather",
    "chain",
    "chainmail",
    "plate",
    "shield",
    "morale",
    "heart",
    "damage",
    "attacks",
    "sword",
    "dagger",
    "mace",
    "spear",
    "halberd",
    "crossbow",
    "longbow",
    "sling",
    "staff",
    "hammer",
    "javelin",
    "heavy",
    "blunt",
    "missile",
    "unskilled",
    "legendary",
    "magic",
]

_TRAITS_BY_NAME = [(re.compile(rf"\b(?:{name})s?\b"), traits) for name, traits in _WEAPONS.items()]


def implied_traits(name: str) -> tuple[str, ...]:
    """The traits that a weapon has by its name alone. A `stone club` is a club."""
    ends = [
        (found.end(), traits) for word, traits in _TRAITS_BY_NAME if (found := word.search(name))
    ]
    return max(ends, key=lambda pair: pair[0], default=(0, ()))[1]


def is_carried(name: str) -> bool:
    """Is this a weapon that is picked up, rather than a claw or a gaze?"""
    return any(word.search(name) for word, _ in _TRAITS_BY_NAME)

"""Lasting situations, and the names that the rules give a meaning."""

from msgspec import Struct

from bot.notation.text import fold


class Condition(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    name: str
    prowess: int = 0
    defense: int = 0
    heart: int = 0
    until: int | None = None  # It ends when this round closes.
    lasting: bool = False  # A member of the party keeps it from fight to fight.
    brought: bool = False  # It was given between fights, and ends with the next one or a rest.
    attack: int = 0
    damage: int = 0
    morale: int = 0
    side: str = ""  # Of whoever charmed it.
    advantage: int = 0  # On its own melee attacks.

    @property
    def is_the_partys(self) -> bool:
        return self.lasting or self.brought


HELPLESS = frozenset(
    {"helpless", "asleep", "paralyzed", "petrified", "unconscious", "held", "entangled"}
)
OUT = frozenset({"surrendered", "fled"})
BROKEN = Condition("broken")
DECIDING = HELPLESS | OUT | {BROKEN.name, "charmed"}  # They decide who can act or be attacked.
FLED = Condition("fled")
DOWN = Condition("unconscious", defense=-2, lasting=True)  # At 0 hit points or fewer, and alive.
BANDAGED = Condition("bandaged", lasting=True)

KNOWN = {
    condition.name: condition
    for condition in (
        Condition("high ground", prowess=1),
        Condition("bad footing", prowess=-1),
        Condition("cover", defense=1),
        Condition("concealed", defense=1),
        Condition("charging", prowess=1, advantage=1),
        Condition("battlements", defense=2),
        *(Condition(name, defense=-1) for name in ("flanked", "prone", "blinded")),
        *(Condition(name, defense=-2) for name in sorted(HELPLESS - {"petrified"})),
        Condition("rattled", heart=-2),
        *(Condition(name, lasting=True) for name in ("poisoned", "diseased", "cursed")),
        Condition("petrified", defense=-2, lasting=True),
        Condition("blessed", prowess=1, attack=1, damage=1, morale=1),
        Condition("charmed"),
        BANDAGED,
        BROKEN,
        Condition("surrendered"),
        FLED,
    )
}
_SYNONYMS = {
    "asleep": "sleep, sleeping, slept",
    "bandaged": "bandage",
    "blessed": "bless",
    "blinded": "blind, blindness",
    "charging": "charge",
    "charmed": "charm",
    "cursed": "curse",
    "diseased": "disease",
    "entangled": "entangle, web, webbed",
    "held": "hold",
    "paralyzed": "paralysed, paralysis, paralyze, paralyse",
    "petrified": "petrify, petrification, turned to stone",
    "poisoned": "poison",
    "unconscious": "knocked out, ko",
}
_OTHER_SPELLINGS = {each: name for name, words in _SYNONYMS.items() for each in words.split(", ")}


def key_of(name: str) -> str:
    key = fold(name).replace("-", " ").replace("_", " ")
    return _OTHER_SPELLINGS.get(key, key)


def usual_condition(name: str) -> Condition:
    """The one that the rules know by this name, or else a plain note."""
    return KNOWN.get(key_of(name), Condition(name))

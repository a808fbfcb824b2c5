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

    @property
    def is_the_partys(self) -> bool:
        return self.lasting or self.brought


HELPLESS = frozenset({"helpless", "asleep", "paralyzed", "petrified"})
OUT = frozenset({"surrendered", "fled"})
BROKEN = Condition("broken")
DECIDING = HELPLESS | OUT | {BROKEN.name}  # They decide who can act or be attacked.
FLED = Condition("fled")

KNOWN = {
    condition.name: condition
    for condition in (
        Condition("high ground", prowess=1),
        Condition("bad footing", prowess=-1),
        Condition("cover", defense=1),
        Condition("battlements", defense=2),
        *(Condition(name, defense=-1) for name in ("flanked", "prone", "blinded")),
        *(Condition(name, defense=-2) for name in sorted(HELPLESS - {"petrified"})),
        Condition("rattled", heart=-2),
        *(Condition(name, lasting=True) for name in ("poisoned", "diseased", "cursed")),
        Condition("petrified", defense=-2, lasting=True),
        BROKEN,
        Condition("surrendered"),
        FLED,
    )
}
_OTHER_SPELLINGS = {"paralysed": "paralyzed", "sleeping": "asleep", "blind": "blinded"}


def key_of(name: str) -> str:
    key = fold(name).replace("-", " ").replace("_", " ")
    return _OTHER_SPELLINGS.get(key, key)


def usual_condition(name: str) -> Condition:
    """The one that the rules know by this name, or else a plain note."""
    return KNOWN.get(key_of(name), Condition(name))

"""Reading what a check is of: an ability, a skill, or a plain chance such as `2-in-6`."""

import re

from msgspec import Struct

from bot import limits
from bot.errors import UnknownName, Unreadable, quoted
from bot.notation.stats import ABILITIES
from bot.notation.text import fold, nearest

SKILLS = (
    "listen",
    "open doors",
    "secret doors",
    "traps",
    "open locks",
    "find traps",
    "remove traps",
    "pick pockets",
    "climb",
    "hide",
    "move silently",
)
LOYALTY = "loyalty"
NAMES = (*SKILLS, *ABILITIES, LOYALTY)
_OTHER_NAMES = {
    **{long: short for short, long in ABILITIES.items()},
    "hear noise": "listen",
    "force doors": "open doors",
    "room traps": "traps",
    "pick locks": "open locks",
    "disarm traps": "remove traps",
    "climb walls": "climb",
    "climb sheer surfaces": "climb",
    "hide in shadows": "hide",
    "sneak": "move silently",
}
SPELLINGS = {fold(name): name for name in NAMES} | _OTHER_NAMES
_SO_MANY_IN = re.compile(r"([0-9]{1,9}) ?in ?([0-9]{1,9})")
_SEARCHING = re.compile("search|spot|look|percep")
_PER_CENT = re.compile(r"([0-9]{1,9}) ?%")


class PlainChance(Struct, frozen=True, forbid_unknown_fields=True):
    """A chance that needs no sheet."""

    target: int
    faces: int

    def __str__(self) -> str:
        return f"{self.target}%" if self.faces == 100 else f"{self.target}-in-{self.faces}"


def read_check(text: str) -> str | PlainChance:
    """Reads the name of a check into one of `NAMES`, or into a plain chance."""
    typed = fold(text[:100])
    typed = " ".join(re.sub(r"(?<=\w)[-_]", " ", typed).split())
    if found := _SO_MANY_IN.fullmatch(typed):
        return _plain(text, int(found[1]), int(found[2]))
    if found := _PER_CENT.fullmatch(typed):
        return _plain(text, int(found[1]), 100)
    for form in (typed, f"{typed}s"):
        if form in SPELLINGS:
            return SPELLINGS[form]
    near = [each for each in NAMES if typed and typed in fold(each)]
    if _SEARCHING.match(typed):
        near = ["secret doors", "traps", "find traps"]
    near = near or [SPELLINGS[each] for each in nearest(typed, SPELLINGS, cutoff=0.65)]
    if near:
        hint = f"Did you mean {' or '.join(dict.fromkeys(near))}?"
    else:
        hint = f"Try {', '.join(NAMES)}, or a chance such as 2-in-6 or 35%."
    raise UnknownName(f"There is no check {quoted(text)}. {hint}")


def _plain(text: str, target: int, faces: int) -> PlainChance:
    limits.FACES.check(faces)
    if faces < 2 or not 1 <= target <= faces:
        raise Unreadable(f"{quoted(text)} is no chance that a die can roll. Try 2-in-6 or 35%.")
    return PlainChance(target, faces)

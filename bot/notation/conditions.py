"""The conditions that the rules know: the lines of `conditions.txt`.

A line is a name, what it does in brackets, and after a colon the other ways to spell it.
"""

import re
from enum import StrEnum
from functools import cache
from importlib.resources import files
from typing import NamedTuple

from bot.notation.modifiers import read_modifier
from bot.notation.text import fold

# These are the words for what a failed save brings when it kills.
DEATH_WORDS = ("death", "die", "dies", "dead", "killed", "slain")
_IMMUNE = "unless immune to "


class Mark(StrEnum):
    HELPLESS = "helpless"  # It can't act, strike or use a shield.
    OUT = "out"  # It has left the fight.
    BEATEN = "beaten"  # It is still there, but counts as defeated.
    LASTING = "lasting"  # It outlasts the fight.
    UNSEEN = "unseen"  # All attack passes it over, until it attacks or casts.
    MUTE = "mute"  # It casts no spell.
    SHINING = "shining"  # It lights the way for the party.


class KnownCondition(NamedTuple):
    name: str
    modifiers: dict[str, int]
    marks: set[Mark]
    kept_off_by: set[str]  # These are the immunities that keep it off.
    spellings: list[str]


@cache
def known_conditions() -> dict[str, KnownCondition]:
    lines = files("bot.notation").joinpath("conditions.txt").read_text("utf-8").splitlines()
    return {each.name: each for each in map(_read, lines)}


@cache
def spellings() -> dict[str, str]:
    """Maps every way to write a known condition to its name."""
    return {
        word: condition.name
        for condition in known_conditions().values()
        for word in condition.spellings
    }


def condition_key(name: str) -> str:
    """Returns the form in which two names for one condition are equal."""
    key = fold(name).replace("-", " ").replace("_", " ")
    return spellings().get(key, key)


def _read(line: str) -> KnownCondition:
    name, phrases, others = re.findall(r"(.+) \((.+)\)(?:: (.+))?", line)[0]
    known = KnownCondition(name, {}, set(), set(), [name, *filter(None, others.split(", "))])
    for phrase in phrases.split(", "):
        if modifier := read_modifier(phrase.lower()):
            known.modifiers.update([modifier])
        elif phrase.startswith(_IMMUNE):
            known.kept_off_by.add(phrase.removeprefix(_IMMUNE))
        else:
            known.marks.add(Mark(phrase))
    return known

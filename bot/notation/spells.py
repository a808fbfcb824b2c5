"""Spells: those in `spells.txt`, and a caster's own, which are written in the same way."""

import re
from functools import cache, lru_cache
from importlib.resources import files
from typing import NamedTuple

from bot.errors import Unreadable, quoted
from bot.notation.effects import read_power
from bot.notation.stats import Effect
from bot.notation.text import fold


class Spell(NamedTuple):
    name: str
    effect: Effect | None = None  # None if the GM applies it.
    levels: tuple[str, ...] = ()  # `C2` for clerics, and `M3` for magic-users and elves.


@cache
def known_spells() -> dict[str, Spell]:
    """Those that the bot plays, by `spell_key`."""
    return {spell_key(each.name): each for each in classic_spells() if each.effect}


def classic_spells() -> list[Spell]:
    lines = files("bot.notation").joinpath("spells.txt").read_text("utf-8").splitlines()
    pairs = (line.split(": ") for line in lines)
    return [_written(text)._replace(levels=tuple(levels.split())) for text, levels in pairs]


def spell_key(name: str) -> str:
    """`Fire Ball`, `magic missiles` and `Neutralise Poison` are the spells that they seem."""
    return re.sub(r"[ -]|s$", "", fold(name.partition("(")[0])).replace("ise", "ize")


@lru_cache(maxsize=256)
def read_spell(text: str) -> Spell:
    """It keeps its name as typed. Brackets that say nothing of an effect are part of that name."""
    spell = _written(text)
    if not spell.effect and (known := known_spells().get(spell_key(text))):
        return known._replace(name=spell.name)
    return spell


def _written(text: str) -> Spell:
    if not (found := re.fullmatch(r"([^()]+?) ?\((.+)\)", text)):
        return Spell(text)
    power, unread = read_power("", found[2].split(","))
    if power and unread:
        raise Unreadable(
            f"I can't read {quoted(unread[0].strip())} in that spell. "
            "Write it like: Acid arrow (2d4, acid, save spells half)."
        )
    return Spell(found[1], power.effect) if power else Spell(text)

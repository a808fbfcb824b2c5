"""Spells: those in `spells.txt`, and a caster's own, which are written in the same way."""

import re
from collections.abc import Iterable
from functools import cache, lru_cache
from importlib.resources import files
from typing import NamedTuple

from msgspec.structs import replace

from bot.errors import Unreadable, quoted
from bot.notation.effects import HOW_LONG, is_phrase, read_lasting, read_power
from bot.notation.stats import Effect
from bot.notation.text import fold


class Spell(NamedTuple):
    name: str
    effect: Effect | None = None  # This is None if the GM applies the spell.
    # A level is like `C2` for clerics, and `M3` for magic-users and elves.
    levels: tuple[str, ...] = ()
    # For a spell that the GM applies, this says how long its name stays as a condition.
    note: Effect | None = None


@cache
def known_spells() -> dict[str, Spell]:
    """Returns the spells that the bot plays, by `spell_key`."""
    return {spell_key(each.name): each for each in classic_spells() if each.effect}


@cache
def classic_spells() -> list[Spell]:
    """Returns every spell in `spells.txt`, whether the bot plays it or not."""
    return [_written(text)._replace(levels=tuple(levels.split())) for text, levels, *_ in _rows()]


def is_kindly(name: str) -> bool:
    """Is it a spell that the GM applies, and that is marked as doing its target no harm?"""
    return any(spell_key(text) == spell_key(name) for text, *rest in _rows() if "kindly" in rest)


@cache
def _rows() -> list[list[str]]:
    lines = files("bot.notation").joinpath("spells.txt").read_text("utf-8").splitlines()
    return [line.split(": ") for line in lines]


def spell_key(name: str) -> str:
    """Returns the form in which two names for one spell are equal.

    `Fire Ball`, `magic missiles` and `Neutralise Poison` are the spells that they seem.
    """
    key = _plain_key(name)
    return _short_names().get(key, key)


def part_of(text: str, names: Iterable[str]) -> list[str]:
    """Returns the names in which each word of the text begins a word, as in `cure l w`."""
    typed = fold(text).split()
    return [
        name
        for name in dict.fromkeys(names)
        if all(f" {word}" in f" {fold(name)}" for word in typed)
    ]


@lru_cache(maxsize=256)
def read_spell(text: str) -> Spell:
    """Reads a spell, and fills in what `spells.txt` says of it and the text does not.

    It keeps its name as typed. Brackets that say nothing of an effect are part of that name.
    """
    spell = _written(text)
    if not (known := classic_by_key().get(spell_key(text))):
        return spell
    if spell.effect or (spell.note and not known.effect):
        return spell._replace(levels=known.levels)
    if spell.note and known.effect:
        own = {key: getattr(spell.note, key) for key in HOW_LONG}
        return Spell(spell.name, replace(known.effect, **own), known.levels)
    return known._replace(name=spell.name)


def refuse_unknown_effect(text: str) -> None:
    """Refuses a spell whose brackets hold a modifier or dice but were not understood.

    Such brackets are meant as an effect, and not as part of a name.
    """
    spell, brackets = read_spell(text), text.partition("(")[2].removesuffix(")")
    if brackets and spell.name == text and re.search(r"(?<!\w)[-+−]\d|\dd\d|[×x]\d", brackets):
        phrases = brackets.split(",")
        raise _unreadable(next((phrase for phrase in phrases if not is_phrase(phrase)), brackets))


@cache
def classic_by_key() -> dict[str, Spell]:
    """Returns all of `classic_spells`, by `spell_key`."""
    return {spell_key(each.name): each for each in classic_spells()}


@cache
def classic_by_name() -> dict[str, Spell]:
    """Returns all of `classic_spells`, by their names in lower case."""
    return {each.name.lower(): each for each in classic_spells()}


@cache
def _short_names() -> dict[str, str]:
    """Maps the key of a spell without its radius to its whole key.

    The radius may be left out, unless that leaves the name of another spell.
    """
    keys = [_plain_key(each.name) for each in classic_spells()]
    short = {re.sub(r"\d+'radiu$", "", key): key for key in keys}
    return {name: key for name, key in short.items() if name not in keys}


def _plain_key(name: str) -> str:
    return re.sub(r"[ -]|s$", "", fold(name.partition("(")[0])).replace("ise", "ize")


def _unreadable(phrase: str) -> Unreadable:
    return Unreadable(
        f"I can't read {quoted(phrase.strip())} in that spell. "
        "Write it like: Acid arrow (2d4, acid, save spells half)."
    )


def _written(text: str) -> Spell:
    if not (found := re.fullmatch(r"([^()]+?) ?\((.+)\)", text)):
        return Spell(text)
    power, unread = read_power("", found[2].split(","))
    if power and unread:
        # Stored lists have remarks such as `shield (AC 4, 2 vs missiles)`, from before these words.
        if power.effect.has_modifiers and spell_key(text) in classic_by_key():
            return Spell(text)
        raise _unreadable(unread[0])
    if power:
        return Spell(found[1], power.effect)
    note = read_lasting(found[2].split(","))
    return Spell(found[1], note=note) if note else Spell(text)

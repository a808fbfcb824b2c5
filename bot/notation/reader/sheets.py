"""Telling a player's sheet from a book's block, and putting its layout into the usual one."""

import re

from bot.notation.reader.fields import ABILITIES, ABILITY
from bot.notation.reader.guesses import Guess, reworded
from bot.notation.reader.sentences import CLAUSE, WORN_OR_HELD, as_items
from bot.notation.reader.specials import CLASSIC, SPELL_LEVEL
from bot.notation.reader.words import BRACKET, CLASS, pattern

_CLASS, _HIT_DICE = pattern(rf"\b(?:{CLASS}|[fct]\d\b|lvl\b)"), pattern(r"\b(?:hd|hit dice)\b")
_ANY_CLASS = pattern(rf"\b(?:{CLASS}|[fcmteh]\d\b)")
_CLASS_AND_LEVEL = pattern(rf"\b(?<!as )(?<!as: )(?<!save: ){CLASS},? (?:level |lvl )?\d")
_SCORE = pattern(rf"\b(?:{ABILITY})\W{{0,2}}(?:1\d|[3-9])\b")
_COLUMN = rf"(?:{ABILITY}|name|class|level|lvl|ac|hp|xp|alignment)"
_TABLE = pattern(
    rf"(?m)^(?P<labels>{_COLUMN}(?:[ \t]{_COLUMN}){{2,15}})\n(?:[-:\t ]*\n)?(?P<values>.+)"
)
_SHORT_SCORE = r"\b(str?|int?|wis?|ws|dex?|dx|con?|cn|ch[ar]?|[siwdc])[.:]? ?(\d\d?(?:/\d\d)?)\b"
_BY_INITIAL = {each[0]: each for each in ABILITIES[:-1]}
_RUN_OF_SCORES = pattern(rf"(?:{_SHORT_SCORE}[,;/]?\s?){{5}}{_SHORT_SCORE}")
_LINE = r"(?:^|(?<=\n))"
_SLOTS = r"(?: ?\([\d/, ]+(?:slots?|(?:/|per )day)?\))?"
_SPELLS_LABEL = (
    r"spells?(?P<which> (?:known|prepared|memori[sz]ed))?(?: (?:for )?today| per day| ready| left)?"
)
_COLUMN_OF_SPELLS = pattern(
    rf"({_LINE}{_SPELLS_LABEL}{_SLOTS}):?\n(?P<list>(?:[-•*] ?(?:{CLASSIC})(?:\n|$))++)"
)
_RULES = re.compile(r"(?m)^[-=#]{2,}+ ?| ?(?<![-=])[-=]{2,}+$")  # `--- Gear ---`

# In this order, since each may leave a label or a line for the next.
OF_SHEETS = (
    Guess(
        "Name: Mira\nElf 1",
        "Mira: Elf 1",
        r"^(?:(?:character )?name|character)[:\t] ?([^\d:|,\t\n]{1,60}?)(?: ?[|,\t] ?|\n)",
        r"\1: ",
    ),
    Guess("Class: Elf", "Elf", rf"^(?:race/)?class[:\t] ?(?={CLASS})", ""),
    Guess("Elf\n1. sword", "Elf\nsword", r"(?<=\n)\d\d?[.)] (?=[a-z])", ""),
    Guess(
        "Weapon\tDamage\nsword\t1d8",
        "sword\t1d8",
        rf"{_LINE}weapons?\t(?:damage|dmg)[a-z\t ]*\n",
        "",
    ),
    Guess(
        "ARMOR chain",
        "ARMOR: chain",
        rf"{_LINE}(weapon(?=\t)|armou?r|class|equipment|gear|items)[\t ]"
        rf"(?={WORN_OR_HELD}|{CLASS})",
        r"\1: ",
    ),
    Guess("bow n 20 arrows", "bow and 20 arrows", r"(?<=[a-z\d]) '?n'? (?=[a-z]{3}|\d)", " and "),
    Guess(
        "14 STR +1 to hit",
        "STR 14\n(+1 to hit)",
        rf"{_LINE}(\d\d?) ({ABILITY}) ([-+]\d (?!\d|{WORN_OR_HELD})[^()\n]+)(?=\n|$)",
        r"\2 \1\n(\3)",
    ),
    Guess(
        "Abilities: STR 9",
        "STR 9",
        rf"\b(?:abilit(?:ies|y scores)|attributes|scores|stats): (?=(?:{ABILITY}|s)\W{{1,2}}\d)",
        "",
    ),
    Guess(
        "Prepared: sleep",
        "Spells Prepared: sleep",
        rf"{CLAUSE}(?=(?:prepared|memori[sz]ed){_SLOTS}:?\s(?:{CLASSIC}|{SPELL_LEVEL}))",
        "Spells ",
    ),
    Guess(
        "Spells (2/1)\nsleep",
        "Spells: sleep",
        rf"{CLAUSE}{_SPELLS_LABEL}{_SLOTS}(?:[:\t\n]| is| are| )\s?[-•* ]*+"
        rf"(?=(?:{CLASSIC})\b|{SPELL_LEVEL})",
        r"Spells\g<which>: ",
    ),
    Guess(
        "Level 1 spells: sleep",
        "Spells: Level 1 spells: sleep",
        rf"{_LINE}(?<!:\n)(?=(?:level 1|(?:1st|first)[- ]level) spells)"
        rf"(?={SPELL_LEVEL}(?:{CLASSIC})\b)",
        "Spells: ",
    ),
    Guess(
        "sleep and light",
        "sleep, light",
        rf"\b({CLASSIC}),? (?:and|[&+/]) (?=(?:{CLASSIC})(?:[,;.\n]| [+/] |$))",
        r"\1, ",
    ),
)


def is_sheet(text: str) -> bool:
    """A player's sheet is a list, with each line to itself. A book's block runs on into prose."""
    heading, *after_hit_dice = _HIT_DICE.split(re.sub(BRACKET, "", text), 1)
    if after_hit_dice:
        is_named = _CLASS.search(heading[:120]) and _lists_scores(text)
        return bool(is_named or _CLASS_AND_LEVEL.search(heading[:60]))
    return bool(_CLASS.search(text[:120]) or (_ANY_CLASS.search(text) and _lists_scores(text)))


def _lists_scores(text: str) -> bool:
    return len(_SCORE.findall(text)) > 2 or bool(_RUN_OF_SCORES.search(text))


def as_a_list(sheet: str) -> str:
    sheet = _RUN_OF_SCORES.sub(_spelled_out, _TABLE.sub(_side_by_side, _RULES.sub("", sheet)))
    return as_items(reworded(_COLUMN_OF_SPELLS.sub(_in_a_row, sheet), OF_SHEETS)).strip()


def _in_a_row(spells: re.Match[str]) -> str:
    """In a bulleted list of spells, `Shield` is the spell."""
    names = (each.lstrip("-•* ") for each in spells["list"].splitlines())
    return f"{spells[1]}: {', '.join(names)}\n"


def _side_by_side(table: re.Match[str]) -> str:
    """Each label with the value that stands under it."""
    labels, row = table["labels"].split(), re.sub(rf" ?{BRACKET}", "", table["values"])
    values = row.split("\t" if "\t" in row else " ")
    if len(labels) != len(values):
        return table[0]
    return "\n".join(map(": ".join, zip(labels, values, strict=True)))


def _spelled_out(run: re.Match[str]) -> str:
    """Among all six, `ST` is no saving throw and `D` no damage."""
    scores = {
        ABILITIES[-1] if name.startswith("ch") else _BY_INITIAL[name[0]]: score
        for name, score in re.findall(_SHORT_SCORE, run[0].lower())
    }
    if len(scores) < len(ABILITIES):
        return run[0]
    return ", ".join(f"{name[:3].upper()} {score}" for name, score in scores.items())

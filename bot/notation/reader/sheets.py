"""Telling a player's sheet from a book's block, and putting its layout into the usual one."""

import re

from bot import limits
from bot.notation.reader.fields import ABILITIES, ABILITY, HP
from bot.notation.reader.guesses import Guess, reworded
from bot.notation.reader.scanner import STOP
from bot.notation.reader.specials import CLASSIC, SPELL_LEVEL
from bot.notation.reader.words import ARMOR, BRACKET, CARRIED, CLASS, MAKE, PLUS, WORD, pattern

_CLASS, _HIT_DICE = pattern(rf"\b(?:{CLASS}|[fct]\d\b|lvl\b)"), pattern(r"\b(?:hd|hit dice)\b")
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
_CLAUSE = r"(?:^|(?<=\n)|(?<=[,;.|] ))"
_SLOTS = r"(?: ?\([\d/, ]+(?:slots?|(?:/|per )day)?\))?"
# Any other label, such as `Mule:` or `Wants:`, may head things that are not the character's own.
_GEAR_LABEL = (
    r"(?:(?:magic|normal|mundane|personal|other|starting|you|[io]n) )?"
    r"(?:possessions|belongings|equipment|equipped|gear|items|kit|weapon \d|stowed|held|hands?"
    r"|back|belt|(?:back)?pack|carry|have)"
)
_SPELLS_LABEL = (
    r"(?:spells?|(?:has|knows|casts|prayed for)(?! light| shield)|(?=prepared|memori))"
    r"(?P<which> ?(?:known|prepared|memori[sz]ed))?(?: (?:for )?today| per day| ready| left)?"
)
_WORN_OR_HELD = rf"(?:an? |\d+ )?(?:{PLUS} )?{MAKE}(?:{ARMOR}|shield|{CARRIED})"
_HAS = r"(?:(?:ha(?:s|ve) )?got|also|ha(?:s|ve)|wears?|carr(?:y|ies)|wields?|(?:is )?armed with) "
_GEAR_IN_WORDS = pattern(
    rf"{_CLAUSE}(?:(?!is )(?P<who>{WORD}) )?{_HAS}(?P<gear>{_WORN_OR_HELD}\b[^.\n]*+)(?:\. ?)?"
)
_AND_ALSO = pattern(rf",? and (?:{_HAS})?(?={_WORN_OR_HELD})")

OF_SHEETS = (
    Guess("--- Gear ---", "Gear", rf" ?[-=]{{2,}}+ ?|{_LINE}#{{2,}}+ ", ""),
    Guess(
        "Name: Mira\nElf 1",
        "Mira: Elf 1",
        r"^(?:(?:character )?name|character)[:\t] ?([^\d:|,\t\n]{1,60}?)(?: ?[|,\t] ?|\n)",
        r"\1: ",
    ),
    Guess("Class: Elf", "Elf", rf"^(?:race/)?class[:\t] ?(?={CLASS})", ""),
    Guess(
        "Odo is a 3rd level cleric",
        "Odo, 3rd level cleric",
        rf"^([^\d,.:\n]{{1,40}}) (?:is|am) an? (?=(?:\w+[- ]level|level \d+) (?:{WORD} )?{CLASS})",
        r"\1, ",
    ),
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
        rf"(?={_WORN_OR_HELD}|{CLASS})",
        r"\1: ",
    ),
    Guess("bow n 20 arrows", "bow and 20 arrows", r"(?<=[a-z\d]) '?n'? (?=[a-z]{3}|\d)", " and "),
    Guess("Was a monk. Plate", "Was a monk.\nPlate", rf"({STOP.pattern}) (?!\()", r"\1\n"),
    Guess(
        "my AC is 3",
        "AC 3",
        rf"{_CLAUSE}(?:(?:my|his|her) )?({HP}|ac|xp|{ABILITY}) (?:is|are|of) (?=-?\d)",
        r"\1 ",
    ),
    Guess(
        "14 STR +1 to hit",
        "STR 14\n(+1 to hit)",
        rf"{_LINE}(\d\d?) ({ABILITY}) ([-+]\d (?!\d|{_WORN_OR_HELD})[^()\n]+)(?=\n|$)",
        r"\2 \1\n(\3)",
    ),
    Guess("She has 9 hp", "9 hp", rf"{_CLAUSE}(?:(?:i|s?he) )?ha(?:s|ve) (?=\d+ ?{HP})", ""),
    Guess(
        "Abilities: STR 9",
        "STR 9",
        rf"\b(?:abilit(?:ies|y scores)|attributes|scores|stats): (?=(?:{ABILITY}|s)\W{{1,2}}\d)",
        "",
    ),
    Guess("On belt: dagger", "Gear: dagger", rf"{_CLAUSE}{_GEAR_LABEL}{_SLOTS}:", "Gear:"),
    Guess(
        "Spells (2/1)\nsleep",
        "Spells: sleep",
        rf"{_CLAUSE}{_SPELLS_LABEL}{_SLOTS}(?:[:\t\n]| is| are| )\s?[-•* ]*+"
        rf"(?=(?:{CLASSIC})\b|{SPELL_LEVEL})",
        r"Spells\g<which>: ",
    ),
    Guess(
        "Level 1 spells: sleep",
        "Spells: Level 1 spells: sleep",
        rf"{_LINE}(?=level 1|1st|first)(?={SPELL_LEVEL}(?:{CLASSIC})\b)",
        "Spells: ",
    ),
    Guess(
        "elf with a bow",
        "elf, a bow",
        rf"\b({CLASS}(?: \d+)?) (?:w/|with|in) (?={_WORN_OR_HELD}|\d+ ?{HP})",
        r"\1, ",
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
        is_named = _CLASS.search(heading[:120]) and _has_scores(text)
        return bool(is_named or _CLASS_AND_LEVEL.search(heading[:60]))
    return bool(_CLASS.search(text[:120])) or _has_scores(text)


def _has_scores(text: str) -> bool:
    return len(_SCORE.findall(text)) > 2 or bool(_RUN_OF_SCORES.search(text))


def as_a_list(sheet: str) -> str:
    sheet = _RUN_OF_SCORES.sub(_spelled_out, _TABLE.sub(_side_by_side, sheet))
    sheet = reworded(sheet, OF_SHEETS)
    return _GEAR_IN_WORDS.sub(_gear_listed, sheet).strip()


def _gear_listed(sentence: re.Match[str]) -> str:
    """`She wears chain and carries a mace.` What a mule carries stays a note."""
    heading = sentence.string[: min(sentence.start(), limits.NAME.most)].partition("\n")[0]
    if sentence["who"] and sentence["who"].lower() not in ("i", "he", "she", *_name_in(heading)):
        return sentence[0]
    return f"\n{_AND_ALSO.sub(', ', sentence['gear'])}\n"


def _name_in(heading: str) -> list[str]:
    return re.split("[,:(.]", heading.lower())[0].split()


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

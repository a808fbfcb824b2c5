"""Undoing what a page, a table or a keyboard did to pasted text."""

import re
import unicodedata

from bot.notation.reader.words import (
    BRACKET,
    CLASS,
    pattern,
)
from bot.notation.text import one_line, plain

_WRAP = re.compile(
    r"(?:(?<=[,;/+×(])|(?<= or)|(?<= and))\n(?!\n)|(?<!\n)\n(?=[(\[×/])"
    r"|\n(?=[^()\n]{0,80}\))"
)
# In a book, a line that starts so goes on from the last. On a sheet, it is the next item.
_BOOK_WRAP = re.compile(r"(?<!\n)\n(?=[a-z+]|-\d)")
_CLASS, _HIT_DICE = pattern(rf"\b(?:{CLASS}|[fct]\d\b|lvl\b)"), pattern(r"\b(?:hd|hit dice)\b")
_CLASS_AND_LEVEL = pattern(rf"\b(?<!as )(?<!as: )(?<!save: ){CLASS},? (?:level |lvl )?\d")
_DOTS = re.compile(r"\.{3,}|_{3,}")  # They lead the eye along a line of a printed sheet.
# Left in, the stars round a label would be taken for those of the hit dice before it.
_BOLD = re.compile(r"(?<![\w*])\*\*([^\W\d][^*\n]{0,40}+)\*\*")
_TABLE_ROW = re.compile(r"^ *\|.*", re.MULTILINE)
# On a sheet: the numbers of a list, and the heading of a table of weapons.
_LAYOUT = pattern(r"(?<=\n)(?:\d\d?[.)] (?=[a-z])|weapons?\t(?:damage|dmg)[a-z\t ]*\n)")
_SHORT_AND = re.compile(r"(?<=[a-z\d]) '?n'? (?=[a-z]{3})")


def cleaned(text: str) -> str:
    """Plain characters and single spaces, with lines that were only wrapped joined again."""
    spaced = re.sub("(?<=[0-9])(?=[¼½¾⅓⅙⅛])", " ", text)
    tabbed = _TABLE_ROW.sub(lambda row: row[0].replace("|", "\t"), _BOLD.sub(r"\1", spaced))
    lines = _DOTS.sub(" ", plain(unicodedata.normalize("NFKC", plain(tabbed)))).splitlines()
    tidied = ("\t".join(filter(None, map(one_line, line.split("\t")))) for line in lines)
    joined = _WRAP.sub(" ", "\n".join(tidied).strip())
    if is_sheet(joined):
        return _SHORT_AND.sub(" and ", _LAYOUT.sub("", joined))
    return _BOOK_WRAP.sub(" ", joined)


def is_sheet(text: str) -> bool:
    """A player's sheet is a list, with each line to itself. A book's block runs on into prose."""
    heading, *after_hit_dice = _HIT_DICE.split(re.sub(BRACKET, "", text), 1)
    if after_hit_dice:
        return bool(_CLASS_AND_LEVEL.search(heading[:60]))
    return bool(_CLASS.search(text[:120]))

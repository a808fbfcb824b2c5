"""Undoing what a page, a table or a keyboard did to pasted text."""

import re
import unicodedata

from bot.notation.reader.guesses import OF_BLOCKS, reworded
from bot.notation.reader.sheets import as_a_list, is_sheet
from bot.notation.text import one_line, plain

_WRAP = re.compile(
    r"(?:(?<=[,;/+×(])|(?<= or)|(?<= and))\n(?!\n)|(?<!\n)\n(?=[(\[×/])"
    r"|\n(?=[^()\n]{0,80}\))"
)
# In a book, a line that starts so goes on from the last. On a sheet, it is the next item.
_BOOK_WRAP = re.compile(r"(?<!\n)\n(?=[a-z+]|-\d)")
_DOTS = re.compile(r"\.{3,}|_{3,}")  # They lead the eye along a line of a printed sheet.
# Left in, the stars round a label would be taken for those of the hit dice before it.
_BOLD = re.compile(r"(?<![\w*])\*\*([^\W\d][^*\n]{0,40}+)\*\*")
_TABLE_ROW = re.compile(r"^ *\|.*", re.MULTILINE)


def cleaned(text: str) -> str:
    """Plain characters and single spaces, with lines that were only wrapped joined again."""
    spaced = re.sub("(?<=[0-9])(?=[¼½¾⅓⅙⅛])", " ", text)
    tabbed = _TABLE_ROW.sub(lambda row: row[0].replace("|", "\t"), _BOLD.sub(r"\1", spaced))
    lines = _DOTS.sub(" ", plain(unicodedata.normalize("NFKC", plain(tabbed)))).splitlines()
    tidied = ("\t".join(filter(None, map(one_line, line.split("\t")))) for line in lines)
    joined = reworded(_WRAP.sub(" ", "\n".join(tidied).strip()), OF_BLOCKS)
    return as_a_list(joined) if is_sheet(joined) else _BOOK_WRAP.sub(" ", joined)

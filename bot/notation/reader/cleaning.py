"""Undoing what a page, a table or a keyboard did to pasted text."""

import re
import unicodedata

from bot.notation.text import one_line, plain

_WRAP = re.compile(
    r"\n(?:(?:(?<=[,/+×(]\n)|(?<= or\n)|(?<= and\n)|(?<= plus\n)"
    r"|(?<= and \d\n)|(?<=\) or \d\n))(?!\n)"
    r"|(?<!\n\n)(?=[(\[×/]|and |or |[^()\n]{0,80}+\)))"
)
_LEADERS = re.compile(r"\.{3,}|_{3,}")  # They lead the eye along a line of a printed sheet.
# Left in, the stars round a label would be taken for those of the hit dice before it.
_BOLD = re.compile(r"(?<![\w*])\*\*([^\W\d][^*\n]{0,40}+)\*\*")
_TABLE_ROW = re.compile(r"^ *\|.*", re.MULTILINE)


def cleaned(text: str) -> str:
    """Returns the text in plain characters and single spaces, with wrapped lines joined again."""
    if not text.isascii():
        spaced = re.sub("(?<=[0-9])(?=[¼½¾⅓⅙⅛])", " ", text)
        text = plain(unicodedata.normalize("NFKC", plain(spaced)))
    text = _TABLE_ROW.sub(lambda row: row[0].replace("|", "\t"), _BOLD.sub(r"\1", text))
    rows = (line.split("\t") for line in _LEADERS.sub(" ", text).splitlines())
    lines = ("\t".join(filter(None, map(one_line, filter(None, row)))) for row in rows)
    return _WRAP.sub(" ", "\n".join(lines).strip())

"""Books set related monsters side by side, and a paste keeps only the spaces between them."""

from collections.abc import Iterable

from bot.errors import Unreadable, quoted
from bot.notation.reader.damage import SLASHED
from bot.notation.reader.fields import HP
from bot.notation.reader.grammar import Part, label_at
from bot.notation.reader.words import KNOWN_WEAPON, pattern
from bot.notation.text import one_line

_EXTRAS = r"(?: ?[*†‡]+| ?\[-?\d+\]| ?\([^()\n]{1,20}\))*+"
# What one monster's cell holds, in the rows whose cells can be told apart.
_CELLS = {
    "ac": r"-?\d++",
    "hit_dice": rf"\d++(?: ?[+/] ?\d++|-1|(?:d\d)? ?{HP})?",
    "damage": rf"(?>{SLASHED})(?: {KNOWN_WEAPON})?",
    "morale": r"\d++",
    "xp": r"\d++(?:,\d{3})?",
}
_ROWS = {
    kind: pattern(rf"{cell}{_EXTRAS}(?:[ \t]{cell}{_EXTRAS})+(?:(?P<last>\n|$)|[ \t])")
    for kind, cell in _CELLS.items()
}


def refuse_columns(text: str, parts: Iterable[Part]) -> None:
    """It takes two rows of several values, since one alone may be a choice or a slip."""
    rows: dict[str, str] = {}
    for part in parts:
        start = part.end - len(part.text)
        if (label := label_at(text, start)) and label.lastgroup in _ROWS:
            row = _ROWS[label.lastgroup].match(text, label.end())
            is_whole = row and (row["last"] is not None or label_at(text, row.end()))
            rows.setdefault(label.lastgroup, text[start : row.end()] if row and is_whole else "")
    if len(several := [*filter(None, rows.values())]) > 1:
        raise Unreadable(
            f"{quoted(one_line(several[0]))} has columns for several monsters. "
            "Give each a block of its own."
        )

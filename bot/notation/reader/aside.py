"""Taking the items that have an effect in brackets out of a stat line, before it is read."""

import re

from bot import limits
from bot.notation.item_text import MAGIC
from bot.notation.reader.words import is_carried, pattern
from bot.notation.text import fold

CHARGES = pattern(r"([0-9]{1,12}) charges?")
_ENTRY = re.compile(r"(?:[^,;:()\n]|\([^()\n]*\))+")


def set_aside(line: str) -> tuple[str, list[str]]:
    """Returns a stat line without its items that have an effect in brackets, and those items.

    Left in the line, they would be read as attacks.
    """
    items: list[str] = []

    def kept(found: re.Match[str]) -> str:
        entry = found[0].strip().rstrip(".")
        if not _has_effect(entry):
            return found[0]
        items.append(entry)
        return ""

    return _ENTRY.sub(kept, line), items


def _has_effect(entry: str) -> bool:
    name, _, brackets = entry.partition("(")
    if not brackets or len(entry) > limits.TITLE.most:
        return False
    if MAGIC.search(name):
        return True
    # `staff (1d6, 10 charges)` is a weapon, and `staff (heals 1d6, 10 charges)` is not.
    is_weapon = is_carried(name) and not re.search(r"\b(?:save|heals|power)\b", fold(brackets))
    return bool(CHARGES.search(brackets)) and not is_weapon

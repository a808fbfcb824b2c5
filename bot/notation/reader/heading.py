"""The name that a text opens with, and the class or the stats in that name's brackets."""

import re

from bot.notation.reader.hints import meant
from bot.notation.reader.labels import label_at
from bot.notation.reader.pieces import Piece, Pieces

_NAMED = re.compile(r"([^:\n]{1,100}):(?! ?\d+ ?(?:[,;]|$))\s*+(.+)", re.DOTALL)


def split_name(text: str) -> tuple[str, str]:
    """Returns a leading `Name:`, if there is one, and the rest. `HD 2, Dmg:` is no name."""
    named = _NAMED.fullmatch(text)
    if not named or named[1].count("(") > named[1].count(")") or _has_begun(text, named[1]):
        return "", text
    return named[1].strip(), named[2]


def _has_begun(text: str, name: str) -> bool:
    """Have the stats begun before the first colon, or is that colon a label's?"""
    if (label := label_at(text, 0)) and label.end > len(name):
        return True
    words = re.finditer(r"[#%]|\b\w", name)
    if "," not in name and not any(label_at(text, word.start()) for word in words):
        return False
    opening = Pieces(text[: len(name) + 40])
    inside = [each for each in opening.found if each.end - len(each.text) < len(name)]
    if any(each.field for each in inside) or name.lower().rpartition(", ")[2] in opening.labels:
        return True
    first = inside[0] if inside else None
    return bool(first and first.kind == "stats" and "level" in first.value and first.text != name)


def read_heading(text: str) -> tuple[str, Pieces]:
    """Returns the name of a cleaned text, and its other pieces, with any that the name holds."""
    name, rest = split_name(text)
    pieces = Pieces(rest)
    heading, found = name, pieces.found
    if not name and found and _is_title(found, rest):
        heading = found.pop(0).text
        name = heading.partition("(")[0].strip()
    inside = _inside(heading)
    if not _says_who(found):
        candidates = (inside, *(Pieces(part.strip()).found for part in heading.split(",")))
        found[:0] = next((each for each in candidates if _says_who(each)), [])
    elif inside and all(each.kind == "stats" and "undead" in each.value for each in inside):
        found[:0] = inside
    elif _says_who(inside) and not any(inside[0].value == each.value for each in found):
        found.append(Piece("unread", heading, 0))  # It disagrees with the block, or may.
    labelled = (each.value for each in found if each.kind == "name")
    return name or next(labelled, ""), pieces


def _inside(heading: str) -> list[Piece]:
    _, _, brackets = heading.rpartition("(")
    return Pieces(brackets[:-1]).found if "(" in heading and heading.endswith(")") else []


def _says_who(pieces: list[Piece]) -> bool:
    """Do they give hit dice, or a class and a level? Alone, `Dwarf` may be a word of a name."""
    given = {key for each in pieces if each.kind == "stats" for key in each.value}
    is_refused = any(each.kind == "refused" for each in pieces)
    return is_refused or "hit_dice" in given or {"calling", "level"} <= given


def _is_title(pieces: list[Piece], text: str) -> bool:
    """Is the first piece a name: before stats in brackets, on its own line, or before a block?"""
    first, *others = pieces
    if first.kind == "unread" and _says_who(_inside(first.text)):
        return first.text.index("(") <= 60
    if not others or not re.fullmatch(r"[^\d():,;]{1,60}", first.text):
        return False
    is_class = first.kind == "stats" and "calling" in first.value and others[0].field == "hit_dice"
    after, fields = text[first.end : first.end + 1], {each.field for each in others}
    is_block = after not in ",;" and {"ac", "hit_dice"} <= fields and bool(others[0].field)
    is_alone = after == "\n" and _says_who(others)
    return (is_class or (first.kind == "unread" and not meant(first.text))) and (
        is_block or is_alone
    )

"""The name that a text opens with, and the class or the stats in that name's brackets."""

import re

from bot.notation.reader.hints import meant
from bot.notation.reader.labels import label_at
from bot.notation.reader.pieces import Piece, Pieces

_NAMED = re.compile(r"([^:\n]{1,100}):(?! ?\d+ ?(?:[,;]|$))\s*+(.+)", re.DOTALL)


def split_name(text: str) -> tuple[str, str]:
    """Returns a leading `Name:`, if there is one, and the rest. `HD 2, Dmg:` is no name."""
    named = _NAMED.fullmatch(text)
    if not named or named[1].count("(") > named[1].count(")"):
        return "", text
    name = named[1].strip()
    if "," in name or any(label_at(text, word.start()) for word in re.finditer(r"[#%]|\b\w", name)):
        opening = Pieces(text[: len(named[1]) + 40])
        for place, piece in enumerate(opening.found):
            is_in_name = piece.end - len(piece.text) < len(name)
            has_begun = (
                not place and "," in name and piece.kind == "stats" and "level" in piece.value
            )
            if is_in_name and (piece.field or has_begun):
                return "", text
        if any(name.lower().rpartition(", ")[2] == each for each in opening.labels):
            return "", text
    return name, named[2]


def read_heading(text: str) -> tuple[str, Pieces]:
    """Returns the name of a cleaned text, and its other pieces, with any that the name holds."""
    name, rest = split_name(text)
    pieces = Pieces(rest)
    found = pieces.found
    heading = name
    if not name and len(found) > 1 and _is_title(found[0], rest, found):
        heading = found.pop(0).text
        name = heading.partition("(")[0].strip()
    elif not name and found and found[0].kind == "unread" and _says_who(_inside(found[0].text)):
        heading = found.pop(0).text
        name = heading.partition("(")[0].strip()
    inside = _inside(heading)
    if not _says_who(found):
        candidates = (inside, *(Pieces(part.strip()).found for part in heading.split(",")))
        found[:0] = next((each for each in candidates if _says_who(each, heading)), [])
    elif inside and all(each.kind == "stats" and "undead" in each.value for each in inside):
        found[:0] = inside
    labelled = (each.value for each in found if each.kind == "name")
    return name or next(labelled, ""), pieces


def _inside(heading: str) -> list[Piece]:
    _, _, brackets = heading.rpartition("(")
    return Pieces(brackets[:-1]).found if "(" in heading and heading.endswith(")") else []


def _says_who(pieces: list[Piece], heading: str = "1") -> bool:
    """Do they give a class or hit dice? With no level, `Dwarf` may be only a word of a name."""
    return bool(re.search(r"\d", heading)) and any(
        each.kind == "refused"
        or (each.kind == "stats" and {"calling", "hit_dice"} & each.value.keys())
        for each in pieces
    )


def _is_title(first: Piece, text: str, pieces: list[Piece]) -> bool:
    """Is the first piece a name, on a line of its own or straight before a whole block?"""
    is_class = first.kind == "stats" and "calling" in first.value and pieces[1].field == "hit_dice"
    if not (first.kind == "unread" or is_class) or not re.fullmatch(
        r"[^\d():,;]{1,60}", first.text
    ):
        return False
    after = text[first.end : first.end + 1]
    fields = {each.field for each in pieces}
    is_block = after not in ",;" and {"ac", "hit_dice"} <= fields and bool(pieces[1].field)
    return (is_block or (after == "\n" and _says_who(pieces[1:]))) and not meant(first.text)

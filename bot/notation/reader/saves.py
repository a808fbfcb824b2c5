"""The five saving throws, in whatever order and words a book gives them."""

import re

from bot.notation.reader.words import pattern

# The first row to fit names the save, so `Paralysis/Poison` is death and `Magic Wands` wands.
_PLACES = (
    (4, pattern(r"^spell")),
    (0, pattern(r"^d$|death|doom|poison")),
    (1, pattern(r"^[wr]$|wand|device|ray")),
    (3, pattern(r"^b$|breath|dragon|blast")),
    (2, pattern(r"^[ph]$|para|petri|stone|hold|poly")),
    (4, pattern(r"^s$|spell|magic|rod|sta[fv]")),
)
_HAZARD = (
    r"(?:death|doom|poison|wand|device|ray|breath|dragon|blast|para|petri|(?:turn to )?stone|hold"
    r"|poly|spell|magic|rod|sta[fv])[a-z]*+\.?"
)
_FILLER = "or|and|attacks?|weapons?|items?|effects?"
_SAVE = (
    r"(?:(?:save )?vs\.? )?"
    rf"(?:{_HAZARD}(?:[ ,/&]{{1,3}}(?:{_HAZARD}|{_FILLER})){{0,5}}|[dwrphbs])"
    r"[:\t]? ?\d++"
)
SAVES = rf"{_SAVE}(?: ?[,;/|]?\s?{_SAVE}){{4}}|\d+(?:/\d+){{4}}"


def read_saves(text: str) -> tuple[int, ...] | None:
    """`text` is a match of `SAVES`. None if a save is there twice, or no d20 could make it."""
    targets = {}
    for order, (words, target) in enumerate(re.findall(r"(\D*)(\d+)", text)):
        name = words.strip(" ,;/|:\t\n")
        place = next((place for place, named in _PLACES if named.search(name)), order)
        targets[place] = int(target)
    if len(targets) < 5 or not all(1 <= each <= 20 for each in targets.values()):
        return None
    return tuple(targets[place] for place in sorted(targets))

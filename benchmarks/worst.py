"""The slowest inputs known, one to a line. What stands between « and » is repeated to the limit.

Each § in it becomes a number of its own, and each ¤ a word of its own, so that no cache helps.
"""

import re
from itertools import count

DICE = (
    "1d6«, a»",
    "1d6« (a)»",
    "1d6«+1 a»",
    "«40d9999;»1d6",
    "100#10d10000«+1»",
    "200#5d6«+1 a»",
    "300#3d6« min 1»",
    "100#1«*9»",
    "1000#1d9999+1+1+1+1+1+1+1+1+1+1« a»",
    "«9»",
    "«a »1d6",
)
STAT_LINES = (
    "HD 1«,»",
    "HD 1« a»",
    "HD 1, «a»",
    "HD 1, «1»",
    "HD 1, «1 »",
    "HD 1, «(»",
    "HD 1, «(a) »",
    "HD 1«, ¤»",
    "HD 1«, sheild¤»",
    "HD 1«\n¤»",
    "«HD 1 »",
    "«AC: »",
    "HD «4d4 »",
    "HD 1, Att «6»",
    "Cleric 1, spells: «cloud radius;, 1/15 »",
    "Fighter 1, gear: «(1d6×10)\nchoice »",
    "HD 1, «1d6/»",
    "HD 1, «1d6+»",
    "HD 1, «bite or »",
    "HD 1«, ¤ (1d6)»",
    "HD 1, bite (1d6«, poison»)",
    "HD 1, Attacks: «1 claw/» Damage: 1d4",
    "HD 1, Special: «immune to fire and »",
    "Fighter 1«, sword +1»",
    "Fighter 1, «silver magic »sword",
    "Fighter 1. «He has a sword and wears chain. »",
    "«Elf/»Thief 1",
    "HD 1, «½»",
    "HD 1, «\ufdfa»",
)
ITEMS = (
    "«torch, »rope",
    "«¤, »rope",
    "«§ lantren¤, »rope",
    "«a very old and rather battered hooded lantren that was once the pride of ¤ the bold, »rope",
    "«rope and »rope",
    "«potion of »healing",
    "«scroll of ¤, »rope",
    "wand «(»",
    "«1 »gp",
)
SPELLS = (
    "«sleep, »light",
    "«magic misile ¤, »light",
    "«protection from evil ten foot radios of ¤, »light",
    "«cure light »wounds",
    "«2 × »sleep",
)
NAMES = (
    "«a»",
    "«¤, »orc",
    "«gobiln ¤ and »orc",
    "«Mira, »Mira",
    "«Troll 1-100, »Bear",
    "«orc-»s",
    "a«\u0301\u0316»",
    "«\ufdfa»",
    "«1 orc, »orc",  # This one opens a fight, so it comes last.
)
_LETTERS = str.maketrans("0123456789", "aeioustrnl")


def filled(pattern: str, size: int) -> str:
    """Returns the longest text of this pattern that has no more than `size` characters."""
    text, unit, end = re.split("[«»]", pattern)
    for number in count(100):
        piece = unit.replace("§", str(number)).replace("¤", str(number).translate(_LETTERS))
        if len(text) + len(piece) + len(end) > size:
            break
        text += piece
    return text + end

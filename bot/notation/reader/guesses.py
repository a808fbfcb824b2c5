"""Guesses at what a book's wording means. A tidy line needs none of them."""

import re
from typing import NamedTuple

from bot.notation.reader.damage import DICE, LASTING
from bot.notation.reader.words import BRACKET, COUNT, KNOWN_WEAPON


class Guess(NamedTuple):
    example: str
    meaning: str
    wording: str
    plainly: str


_TWICE = Guess("bites twice for 1d4", "bites x2 for 1d4", r"\btwice(?= for )", "x2")
_USUAL_WEAPON = Guess(
    "by weapon, usually axe", "usually axe", r"(?:by )?weapon,? (?=usually|typically)", ""
)
_TOTAL_THEN_ITEMS = Guess(
    "3 (2 claws, bite)",
    "3, 2 claws, bite",
    rf"^({COUNT}(?: attacks?)?)(?: or \d+(?=.* or ))? ?"
    rf"\( ?+(?!{DICE}|by |see |\+)((?:[^()]|{BRACKET})*+)\)",
    r"\1, \2",
)
_BREATH_FOR_BITE = Guess(
    "bite or breath/tail",
    "bite/tail or breath",
    r"( or (?:1 )?breath)((?:[/,] ?[^/,]+)+)$",
    r"\2\1",
)
_SPACED_DICE_ARE_A_RIDER = Guess("1d6 + 2d6", "1d6 plus 2d6", r" \+ (?=\d*d\d)", " plus ")
_RIDER_THEN_NAME = Guess(
    "1d6 + poison sting",
    "1d6 sting + poison",
    rf"(?<=\d) (\+ (?:poison|paralysis)) ({KNOWN_WEAPON})(?=[,/]| or |$)",
    r" \2 \1",
)
_ONLY_LASTING_DAMAGE = Guess(
    "1d4/round", "1d4 per round", rf"((?:^| or ){DICE})(?={LASTING}) ?/ ?", r"\1 per "
)
_CHECK_BOXES = Guess(
    "HP 3 ☐☐☐\n2 ☐☐", "HP 3, 2, ", r"(?<=\d) ?[☐□][☐□ ]*+(?:\n(?:hp )?(?=\d+ ?[☐□]))?", ", "
)
_BULLET = Guess(
    "◦ sword", "• sword", r"(?m)^(?:[◦▪‣○●■◆◇▸▹➤→·☐□☑✓✔✅]\ufe0f?|[-*] \[[ x]\]) ", "• "
)
_WRAPPED_LABEL = Guess(
    "HIT\nDICE: 3",
    "HIT DICE: 3",
    r"\b(armou?r(?=\nclass:? -?\d)|hit(?=\n(?:dice|points))|magic(?=\nresistance:)"
    r"|(?-i:SPECIAL(?=\n(?:ATTACKS|DEFEN)))|no\.(?=\n(?:enc|app|of att))|lair(?=\nprobability))\n",
    r"\1 ",
)
_KIND_OF_ATTACK = Guess(
    "2 claw attacks for 1d4",
    "2 claw for 1d4",
    rf"\b(\d {KNOWN_WEAPON}) attacks?(?= (?:doing|for) {DICE})",
    r"\1",
)

OF_BLOCKS = (_CHECK_BOXES, _BULLET, _WRAPPED_LABEL, _KIND_OF_ATTACK)
OF_ATTACKS = (_TWICE, _USUAL_WEAPON, _TOTAL_THEN_ITEMS, _BREATH_FOR_BITE)
OF_DAMAGE = (_SPACED_DICE_ARE_A_RIDER, _BREATH_FOR_BITE, _RIDER_THEN_NAME, _ONLY_LASTING_DAMAGE)


def reworded(text: str, guesses: tuple[Guess, ...]) -> str:
    for each in guesses:
        text = re.sub(each.wording, each.plainly, text, flags=re.IGNORECASE)
    return text

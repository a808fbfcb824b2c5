"""Arithmetic in words, such as `halved` or `min 1`. It is applied or refused, never a comment."""

import re
from dataclasses import replace

from bot.notation.formula.terms import Arithmetic, Bounded, Labeled, Number, Term, Wrapped
from bot.notation.formula.tokens import AS_COMMENT, COUNTS, Token, number_in

ADJUSTMENTS = ("scale", "bound", "rounding")
# Each key is the first letters of a word that scales a roll.
_SCALES = {
    "hal": ("/", 2),
    "quar": ("/", 4),
    "dou": ("×", 2),
    "tr": ("×", 3),
    "quad": ("×", 4),
}
_CONDITIONS = ("if", "unless", "when", "on", "or", "not", "no", "never")
_BRACKETS = {"(": ")", "[": "]"}
_AMOUNT = rf"(?:[0-9]|(?:{'|'.join(COUNTS)})\b)"
_LONGEST_PHRASE = 5  # No phrase below is of more words, with the one after it.
_ARITHMETIC = re.compile(
    r"(?:plus|minus|times|twice|thrice|subtract(?:ed|ing)?|multipl(?:y|ied)|divided?|halved?"
    r"|half(?![- ](?:orc|elf|elves|ogre|giant|dragon|plate)s?\b)|quarter(?:ed)?(?![- ]staff)"
    r"|double(?![- ](?:doors?|axe|bladed|headed|edged|check)\b)|doubl(?:ed|ing)|halving"
    r"|(?:trip|treb|quadrup)led?|squared|cubed|average|avg|ceil|m(?:in|ax)(?:imum|imi[sz]ed?)?"
    r"|maxed|round(?:ed|ing)|round[- ]?(?:up|down|off|(?:to )?(?:the )?nearest)"
    r"|(?:a|one|two)[- ](?:thirds?|quarters?|fifths?|tenths?)(?= of\b| damage|$)|[½⅓⅔¼¾])"
    r"(?![^\W\d_]|')"
    # These are everyday words, unless a number follows.
    r"|(?:add(?:ing)?|less|take away|mod|over|under|above|below|at (?:least|most)|up to"
    rf"|(?:more|less|fewer) than|cap(?:ped)?(?: at)?|(?:reduced|increased) by)(?= {_AMOUNT})"
)
# Before dice, these may say how many to roll or which to keep.
_OF_DICE = re.compile(
    rf"{'|'.join(COUNTS)}|(?:thir|for|fif|six|seven|eigh|nine)ty|hundred|thousand|dozen|pair|couple"
    r"|highe(?:st|r)|lowe(?:st|r)|best|worst|explod(?:e|ing)|re-?roll(?:ing)?|negative"
)


def tidied(tokens: list[Token]) -> list[Token]:
    """Returns the tokens with arithmetic in words made ready for the reader.

    A word such as `two` becomes a number after an operator, and the punctuation round `(round up,
    min 1)` is dropped. Refuses a scale that comes with a condition.
    """
    kept: list[Token] = []
    for token in tokens:
        if token.key in COUNTS and kept and kept[-1].kind in ("sign", "times"):
            kept.append(token._replace(kind="number"))
            continue
        if token.kind in ADJUSTMENTS:
            while kept and kept[-1].kind == "separator":
                kept.pop()
        elif kept and kept[-1].kind in ADJUSTMENTS:
            opening = next((each for each in kept[::-1] if each.kind not in ADJUSTMENTS), None)
            if opening and _BRACKETS.get(opening.key) == token.key:
                kept.remove(opening)
                continue
        kept.append(token)
    _check_unconditional(kept)
    return kept


def check_prose(words: list[Token]) -> None:
    """Refuses a word of arithmetic among words that will only be shown."""
    for place, word in enumerate(words):
        said = " ".join(each.key for each in words[place : place + _LONGEST_PHRASE])
        if word.kind == "word" and (found := _ARITHMETIC.match(said)):
            raise word.refusal(
                "It sounds like arithmetic, and I can't apply it there. Write it as in 1d6+2, "
                f"1d6x2, 1d6/2 round up, 1d6-3 min 1, 2#1d6 or 1d20 >= 15. {AS_COMMENT}",
                words[place + found[0].count(" ")],
            )


def check_lead(words: list[Token]) -> None:
    """Refuses a number or a rule among the words before the dice: `two d6`, `best of 2d20`."""
    for word in words:
        if word.key.isnumeric() or any(map(_OF_DICE.fullmatch, (word.key, *word.key.split("-")))):
            raise word.refusal(
                "Write it in the dice, as in 2d6 or 2d20kh1, or put a comment after them and a #."
            )


def check_number(number: Token, first: Token) -> None:
    """Refuses a number that goes on in words, so that `plus twenty five` does not add 20."""
    if number.kind == "number" and (
        first.key in ("hundred", "thousand", "dozen", "thirds", "quarters")
        or (number.key in COUNTS and first.key in COUNTS)
    ):
        raise number.refusal("Write that number in digits.", first)


def adjusted(term: Term, word: Token) -> Term:
    """Returns the whole of `term` scaled, bounded or rounded, as the word says."""
    if word.kind == "bound":
        return Bounded(term, word.key[:3], number_in(word.key))
    if word.kind == "rounding":
        rounded = _rounded(term, "up" if word.key.endswith("up") else "down")
        if rounded == term:
            raise word.refusal(f"It needs a division before it, as in 1d8/2 round up. {AS_COMMENT}")
        return rounded
    symbol, factor = next(each for start, each in _SCALES.items() if word.key.startswith(start))
    is_sum = isinstance(term, Arithmetic) and term.symbol in "+−"
    return Arithmetic(Wrapped("(", term, ")") if is_sum else closed(term), symbol, Number(factor))


def closed(term: Term) -> Term:
    """Returns the term, in brackets if it ends in words, so that what follows stays apart."""
    if isinstance(term, Bounded) or (isinstance(term, Arithmetic) and term.rounding):
        return Wrapped("(", term, ")")
    return term


def _rounded(term: Term, way: str) -> Term:
    """Returns the term with `way` set on every division that does not yet say how it rounds."""
    match term:
        case Arithmetic():
            left, right = closed(_rounded(term.left, way)), closed(_rounded(term.right, way))
            rounding = term.rounding or (way if term.symbol == "/" else "")
            return Arithmetic(left, term.symbol, right, rounding)
        case Wrapped() | Bounded():
            return replace(term, term=_rounded(term.term, way))
        case Labeled():
            return replace(term, term=closed(_rounded(term.term, way)))
        case _:
            return term


def _check_unconditional(tokens: list[Token]) -> None:
    """Refuses a scale such as `halved on a save`, since only the table knows whether it applies."""
    scale = next((each for each in tokens if each.kind == "scale"), None)
    if scale and any(each.key in _CONDITIONS for each in tokens):
        raise scale.refusal(f"I can't tell whether it applies. If so, write x2 or /2. {AS_COMMENT}")

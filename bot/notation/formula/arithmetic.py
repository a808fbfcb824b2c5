"""Reads one roll's arithmetic, and the words among it.

sum     = product, {sign, product | a bracket that opens with a sign | adjustment, [words]}
product = labeled, {times, labeled}
labeled = atom, [words]
atom    = pool | number | sign, atom | "(", sum, ")"
"""

import re
from collections.abc import Mapping

from bot import limits
from bot.errors import Unreadable
from bot.notation.formula.terms import (
    BY_ZERO,
    Arithmetic,
    Labeled,
    Number,
    Term,
    Wrapped,
    unlabeled,
)
from bot.notation.formula.tokens import AS_COMMENT, PLACE, TRY, NotDice, Token, number_in, spelled
from bot.notation.formula.worded import ADJUSTMENTS, adjusted, check_number, check_prose, closed

_PROSE = ("word", "quote", "mark", "separator", "number", "fraction", "open", "close")
_SYMBOLS = {
    **dict.fromkeys(("+", "plus", "add"), "+"),
    **dict.fromkeys(("-", "minus", "subtract"), "−"),
    **dict.fromkeys(("/", "÷", "divided by", "divide by"), "/"),
}
# Only a unit or punctuation may touch the end of dice or a number.
_TOUCHING = re.compile(r"[cegpsxh]p|ft|feet|yds?|yards?|m|dmg|['\",;&:?.()\[]")
# A number among words is only shown if the word before it or after it says what it is.
_NUMBERED = re.compile(rf"{PLACE}|round|turn|day|page|a?ac|hd|thac|vs|versus|against")
_MEASURES = re.compile(
    r"ft|feet|foot|yds?|yards?|miles?|m|'|(?:round|turn|minute|hour|day)s?|st|nd|rd|th|e"
)
_NO_SIGN = f"Put a sign before it to count it. {AS_COMMENT}"
_WHICH_PART = "Put brackets round what it applies to, as in (1d8+2)x2."
_ADVICE = {
    "pool": f"Put + before it to add it, or ; to roll it apart. {AS_COMMENT}",
    "operator": f"A target is one whole number, as in 1d20 >= 15. {AS_COMMENT}",
    "fraction": "Use whole numbers: for one and a half times, write x3/2.",
}


def read_arithmetic(tokens: list[Token], pools: Mapping[int, Term]) -> tuple[Term, str]:
    """Reads tokens into a term and the comment after it. There must be at least one token."""
    reader = _Reader(tokens, pools)
    term = reader.sum()
    if left := reader.peek():
        raise _misplaced(left)
    return term, reader.comment


def _misplaced(token: Token) -> NotDice:
    return token.refusal(_ADVICE.get(token.kind, TRY))


class _Reader:
    def __init__(self, tokens: list[Token], pools: Mapping[int, Term]) -> None:
        self.comment = ""
        self._tokens = tokens
        self._pools = pools
        self._place = 0
        self._depth = 0
        self._has_labels = self._has_dice = self._has_factors = False

    def peek(self, ahead: int = 0) -> Token | None:
        place = self._place + ahead
        return self._tokens[place] if place < len(self._tokens) else None

    def sum(self) -> Term:
        term = self._product(is_first=True)
        added: Term | None = None
        is_scaled = False
        while token := self.peek():
            if token.kind in ADJUSTMENTS:
                if token.kind == "scale":
                    # In `1d8 + 1d6 fire doubled` or `1d8 doubled + 1d6 doubled`, the last word may
                    # be meant for the 1d6 alone.
                    if added and (is_scaled or _is_labeled_dice(added)):
                        raise token.refusal(_WHICH_PART)
                    is_scaled, added = True, None
                term = self._with_words(adjusted(term, self._next()), is_factor=False)
            elif token.kind == "sign" or self._at_signed_bracket():
                symbol = _SYMBOLS[self._next().key] if token.kind == "sign" else "+"
                added = self._product(is_first=False)
                term = Arithmetic(closed(term), symbol, added)
            else:
                break
        return term

    def _product(self, is_first: bool) -> Term:
        follows_dice = not is_first and self._has_dice and not self._has_factors
        term = right = self._labeled()
        while self._at("times"):
            token = self._next()
            # `1d6+1 x3` and `1d8+2 damage x2` read as multiplying it all. Arithmetic would not.
            is_apart = isinstance(right, Number) or not token.glued
            if (isinstance(right, Labeled) and not is_first) or (
                follows_dice and is_apart and self._at("number")
            ):
                raise token.refusal(_WHICH_PART)
            is_by_dice, self._has_factors = self._at("pool"), True
            symbol, right = _SYMBOLS.get(token.key, "×"), self._labeled()
            if symbol == "/" and is_by_dice:
                right = Wrapped("(", right, ")")  # Printed bare, it would read as a second roll.
            if symbol == "/" and unlabeled(right) == Number(0):
                raise Unreadable(BY_ZERO)
            term = Arithmetic(term, symbol, right)
        return term

    def _labeled(self) -> Term:
        is_factor = self._place > 0 and self._at("times", -1)
        return self._with_words(self._atom(), is_factor)

    def _with_words(self, term: Term, is_factor: bool) -> Term:
        """Reads any words after a term, and returns the term with them as its label.

        The roll's last words are its comment instead, unless other terms have labels too.
        """
        last = self._tokens[self._place - 1]
        if not (words := self._words()):
            return term
        _check_thousands(last, words[0], is_factor)
        check_number(last, words[0])
        check_prose(words)
        _check_words(last, words, self.peek())
        if not self.peek() and not self._has_labels:
            self.comment = spelled(words)
            return term
        label = " ".join(re.sub(r"[][()]", " ", spelled(words)).split()).strip(" ,;:&-/")
        self._has_labels |= bool(label)
        return Labeled(closed(term), label) if label else term

    def _atom(self) -> Term:
        token = self.peek()
        if token is None or token.kind not in ("pool", "number", "sign", "open"):
            if token and (not self._place or token.kind == "fraction"):
                raise _misplaced(token)
            raise self._tokens[self._place - 1].refusal(
                f"Dice or a number must come next. {AS_COMMENT}", token
            )
        self._place += 1
        if token.kind == "pool":
            self._has_dice = True
            return self._pools[token.start]
        if token.kind == "number":
            return Number(number_in(token.key))
        if token.kind == "sign":
            return Wrapped(_SYMBOLS[token.key], self._atom())
        return self._bracket(token)

    def _bracket(self, opening: Token) -> Term:
        self._depth += 1
        limits.NESTING.check(self._depth, "Use fewer.")
        term = self.sum()
        if not self.peek():
            raise opening.refusal("That bracket is never closed.")
        if (closing := self._next()).kind != "close":
            raise _misplaced(closing)
        self._depth -= 1
        return Wrapped("(", term, ")")

    def _words(self) -> list[Token]:
        start, opened = self._place, 0
        while (token := self.peek()) and token.kind in _PROSE and not self._at_signed_bracket():
            if token.kind == "open":
                opened += 1
            elif token.kind == "close":
                opened -= 1
            if opened < 0 and self._depth:
                break
            self._place += 1
        return self._tokens[start : self._place]

    def _next(self) -> Token:
        self._place += 1
        return self._tokens[self._place - 1]

    def _at(self, kind: str, ahead: int = 0) -> bool:
        token = self.peek(ahead)
        return token is not None and token.kind == kind

    def _at_signed_bracket(self) -> bool:
        return self._at("open") and self._at("sign", 1)


def _check_words(before: Token, words: list[Token], after: Token | None) -> None:
    """Refuses words that may be arithmetic gone wrong, and not a label or a comment."""
    first, last = words[0], words[-1]
    said = " ".join(each.key for each in words)
    if first.glued and not _TOUCHING.fullmatch(first.key):
        is_word = before.kind != "pool" and first.kind == "word" and len(first.key) > 2
        if not is_word:
            piece = before if before.kind == "number" or first.kind == "fraction" else first
            raise piece.refusal(_ADVICE.get(first.kind, TRY))
    if after and after.kind not in ("sign", "times", "open", "close", *ADJUSTMENTS):
        raise _misplaced(after)
    numbers = [each for each in words if each.kind in ("number", "fraction")]
    _check_numbers_are_named(words)
    if after is None or after.kind == "close":
        return
    if first in numbers:
        raise first.refusal(_NO_SIGN)
    if last in numbers and (after.glued or after.kind == "times"):
        raise last.refusal(_NO_SIGN, after)
    if said.count("[") > said.count("]"):
        raise after.refusal("Square brackets hold a label. Put it outside them to count it.")


def _check_numbers_are_named(words: list[Token]) -> None:
    """Refuses a number that could be part of the roll: `bonus 2`, but not `room 2` or `20 ft`."""
    words = [each for each in words if each.key not in (".", ":")]
    keys = ["", *(each.key for each in words), ""]
    for place, word in enumerate(words):
        if (word.kind in ("number", "fraction") or word.key.isnumeric()) and not (
            _NUMBERED.fullmatch(keys[place]) or _MEASURES.fullmatch(keys[place + 2])
        ):
            raise (words[place - 1] if place and word.glued else word).refusal(_NO_SIGN)


def _check_thousands(before: Token, first: Token, is_factor: bool) -> None:
    """Refuses what may be one number with a space in it: `x 1 500 gp`, but not `+5 100 ft`."""
    if before.kind == "number" and re.fullmatch(
        "[0-9]{3}" if is_factor else "0[0-9]{2}", first.key
    ):
        raise before.refusal("Write thousands as 1000 or 1,000.", first)


def _is_labeled_dice(term: Term) -> bool:
    return isinstance(term, Labeled) and not isinstance(term.term, Number)

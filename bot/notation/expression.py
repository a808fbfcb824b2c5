"""Dice expressions such as `6#4d6kh3 stats`. A roll is data; `cards` formats it."""

from __future__ import annotations

import operator
import re
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from functools import cache, lru_cache
from itertools import accumulate
from typing import NamedTuple

from lark import Lark, Token, Transformer, UnexpectedInput, v_args

from bot import limits
from bot.errors import Unreadable, quoted
from bot.notation.dice import Dice
from bot.notation.text import one_line, plain

_GRAMMAR = r"""
    start: [REPEAT] sum [COMMENT]
    ?sum: product | sum SIGN product -> arithmetic
    ?product: atom | product TIMES atom -> arithmetic
    ?atom: POOL -> pool | NUMBER -> number | SIGN atom -> signed | "(" sum ")" -> bracket

    REPEAT.4: /[0-9]+ ?#/
    POOL.3: /([0-9]+ ?)?d ?([0-9]+|%)( ?!)?( ?(kh|kl|dh|dl|k) ?[0-9]+| ?(kh|kl|dh|dl)\b)?/i
    NUMBER.2: /[0-9]+/
    SIGN.2: /[-+]/
    TIMES.2: /[*×\/÷]|x(?= ?([0-9(]|d[0-9%]))/i
    COMMENT: /(?<= )(?![0-9]*d[0-9%]|[0-9]+$)[^ ].*/i
    %ignore " "
"""
_POOL = re.compile(r"(\d*)d(\d+|%)(!?)(?:(kh|kl|dh|dl|k)(\d*))?")
_OPERATORS: dict[str, Callable[[int, int], int]] = {
    "+": operator.add,
    "−": operator.sub,
    "×": operator.mul,
    "/": operator.floordiv,
}
_SYMBOLS = str.maketrans("-*xX÷", "−×××/")
_BY_ZERO = "That divides by zero. Divide by something else."


class _NotDice(Unreadable):
    pass


class Thrown(NamedTuple):
    """The faces of one pool, and the places among them that do not count."""

    faces: tuple[int, ...]
    dropped: frozenset[int]


class Result(NamedTuple):
    total: int
    working: tuple[str | Thrown, ...]

    @property
    def faces(self) -> tuple[int, ...]:
        pools = (part.faces for part in self.working if isinstance(part, Thrown))
        return tuple(face for faces in pools for face in faces)


@dataclass(frozen=True, slots=True)
class Number:
    value: int

    def __str__(self) -> str:
        return str(self.value)

    def roll(self, throw: _Throw) -> Result:
        return Result(self.value, (str(self.value),))


@dataclass(frozen=True, slots=True)
class Pool:
    count: int
    faces: int
    exploding: bool
    rule: str
    amount: int

    def __str__(self) -> str:
        keep = f"{self.rule}{self.amount}" if self.rule else ""
        return f"{self.count}d{self.faces}{'!' * self.exploding}{keep}"

    def roll(self, throw: _Throw) -> Result:
        faces = throw(self)
        dropped = self._dropped(faces)
        total = sum(faces) - sum(faces[place] for place in dropped)
        return Result(total, (Thrown(faces, dropped),))

    def _dropped(self, faces: tuple[int, ...]) -> frozenset[int]:
        if not self.rule:
            return frozenset()
        ranked = sorted(range(len(faces)), key=faces.__getitem__, reverse=self.rule[1] == "h")
        return frozenset(ranked[self.amount :] if self.rule[0] == "k" else ranked[: self.amount])


@dataclass(frozen=True, slots=True)
class Arithmetic:
    left: Term
    symbol: str
    right: Term

    def __str__(self) -> str:
        return f"{self.left}{self.symbol}{self.right}"

    def roll(self, throw: _Throw) -> Result:
        left, right = self.left.roll(throw), self.right.roll(throw)
        if self.symbol == "/" and right.total == 0:
            raise Unreadable(_BY_ZERO)
        total = _OPERATORS[self.symbol](left.total, right.total)
        return Result(total, (*left.working, f" {self.symbol} ", *right.working))


@dataclass(frozen=True, slots=True)
class Wrapped:
    """A term in brackets or behind a sign."""

    before: str
    term: Term
    after: str = ""

    def __str__(self) -> str:
        return f"{self.before}{self.term}{self.after}"

    def roll(self, throw: _Throw) -> Result:
        total, working = self.term.roll(throw)
        return Result(-total if self.before == "−" else total, (self.before, *working, self.after))


Term = Number | Pool | Arithmetic | Wrapped


class Expression(NamedTuple):
    term: Term
    repeats: int
    comment: str

    def __str__(self) -> str:
        return f"{self.repeats}#{self.term}" if self.repeats > 1 else str(self.term)

    def roll(self, dice: Dice) -> list[Result]:
        """One result for each repeat. All of them share one budget of dice."""
        throw = _Throw(dice)
        return [self.term.roll(throw) for _ in range(self.repeats)]


class _Throw:
    def __init__(self, dice: Dice) -> None:
        self._dice = dice
        self._thrown = 0

    def __call__(self, pool: Pool) -> tuple[int, ...]:
        limits.DICE.check(self._thrown + pool.count, "Roll fewer.")
        faces = self._dice.pool(pool.count, pool.faces, pool.exploding)
        self._thrown += len(faces)
        owed = pool.count + faces.count(pool.faces) - len(faces) if pool.exploding else 0
        limits.DICE.check(self._thrown + owed, "Roll fewer.")
        return faces


@v_args(inline=True)
class _Builder(Transformer[Token, tuple[Token | None, Term, Token | None]]):
    def start(
        self, repeat: Token | None, term: Term, comment: Token | None
    ) -> tuple[Token | None, Term, Token | None]:
        return repeat, term, comment

    def number(self, digits: Token) -> Term:
        return Number(int(digits))

    def bracket(self, term: Term) -> Term:
        return Wrapped("(", term, ")")

    def signed(self, sign: Token, term: Term) -> Term:
        return Wrapped(sign.translate(_SYMBOLS), term)

    def arithmetic(self, left: Term, token: Token, right: Term) -> Term:
        symbol = token.translate(_SYMBOLS)
        if symbol == "/" and right == Number(0):
            raise Unreadable(_BY_ZERO)
        return Arithmetic(left, symbol, right)

    def pool(self, token: Token) -> Term:
        digits, sides, bang, rule, kept = _POOL.findall(token.lower().replace(" ", ""))[0]
        count, faces = int(digits or 1), 100 if sides == "%" else int(sides)
        check_pool(count, faces)
        if bang and faces == 1:
            raise Unreadable("A one-sided die would explode for ever. Drop the “!”.")
        return Pool(count, faces, bool(bang), "kh" if rule == "k" else rule, int(kept or 1))


def check_pool(count: int, faces: int) -> None:
    if not count or not faces:
        raise Unreadable("A roll needs at least one die, with at least one face, such as 1d6.")
    limits.DICE.check(count, "Roll fewer.")
    limits.FACES.check(faces, "Use a smaller die.")


@cache
def _parser() -> Lark:
    return Lark(_GRAMMAR, parser="lalr", transformer=_Builder())


@lru_cache(maxsize=256)
def read_dice(text: str) -> Expression:
    """Any text gives an expression or a `Refusal`."""
    limits.EXPRESSION.check(len(text), "Shorten it.")
    typed = one_line(text)
    depths = accumulate(1 if char == "(" else -1 for char in typed if char in "()")
    limits.NESTING.check(max(depths, default=0), "Use fewer.")
    try:
        repeat, term, comment = _parser().parse(plain(typed))  # type: ignore[misc]
    except UnexpectedInput:
        raise _NotDice(
            f"I can't read {quoted(typed)} as dice. Try 2d6, 1d20+3 save, 4d6kh3 or 6#3d6."
        ) from None
    return _expression(repeat, term, typed[comment.start_pos :] if comment else "")  # type: ignore[has-type]


def _expression(repeat: str | None, term: Term, comment: str) -> Expression:
    repeats = int(repeat.rstrip(" #")) if repeat else 1
    if not repeats:
        raise Unreadable("Repeat a roll at least once, as in 6#3d6.")
    limits.DICE.check(repeats, "Roll fewer.")
    if re.search(r"(?i)\+ ?[0-9]*d[0-9]", comment):
        raise Unreadable("Put all the dice first and the words last, as in 1d6+1d4 fire and cold.")
    return Expression(term, repeats, comment)


def read_amount(text: str) -> Term:
    """Dice that stand for one number, so that a comment or a repeat would be a misreading."""
    with suppress(_NotDice):
        term, repeats, comment = read_dice(text)
        if repeats == 1 and not comment:
            return term
    raise Unreadable(f"I can't read {quoted(text)} as one amount. Try 6 or 2d4.")


def roll_amount(term: Term, dice: Dice) -> Result:
    return term.roll(_Throw(dice))

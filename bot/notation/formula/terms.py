"""The terms of a formula, and how each is rolled. A result is data; `cards` formats it."""

from __future__ import annotations

import operator
from collections.abc import Callable
from dataclasses import dataclass
from typing import NamedTuple

from msgspec import Struct

from bot import limits
from bot.errors import Unreadable
from bot.notation.dice import Dice

BY_ZERO = "That divides by zero. Divide by something else."
_OPERATORS: dict[str, Callable[[int, int], int]] = {
    "+": operator.add,
    "−": operator.sub,
    "×": operator.mul,
    "/": operator.floordiv,
}


class Thrown(NamedTuple):
    """The faces of one pool, and the places among them that do not count."""

    faces: tuple[int, ...]
    dropped: frozenset[int]


class Label(NamedTuple):
    """A user's words. It is not a plain string, so that a card knows to escape it."""

    words: str


class Result(Struct, frozen=True):
    total: int
    working: tuple[str | Thrown | Label, ...]
    success: bool | None = None  # None without a target.

    @property
    def faces(self) -> tuple[int, ...]:
        pools = (part.faces for part in self.working if isinstance(part, Thrown))
        return tuple(face for faces in pools for face in faces)

    @property
    def written(self) -> str:
        """The working as plain text, in which it can be stored."""
        return "".join(map(_written, self.working))


def _written(part: str | Thrown | Label) -> str:
    if isinstance(part, str):
        return part
    if isinstance(part, Label):
        return f" {part.words}"
    faces = (
        f"{face} dropped" if place in part.dropped else str(face)
        for place, face in enumerate(part.faces)
    )
    return f"({', '.join(faces)})"


class Throw:
    """Throws dice out of one budget."""

    def __init__(self, dice: Dice) -> None:
        self._dice = dice
        self._thrown = 0

    def __call__(self, count: int, faces: int, exploding: bool = False) -> tuple[int, ...]:
        limits.DICE.check(self._thrown + count, "Roll fewer.")
        shown = self._dice.pool(count, faces, exploding)
        self._thrown += len(shown)
        if exploding:
            owed = count + shown.count(faces) - len(shown)
            limits.DICE.check(self._thrown + owed, "Roll fewer.")
        return shown


@dataclass(frozen=True, slots=True)
class Number:
    value: int

    def __str__(self) -> str:
        return str(self.value)

    def roll(self, throw: Throw) -> Result:
        return Result(self.value, (str(self.value),))


@dataclass(frozen=True, slots=True)
class Pool:
    count: int
    faces: int
    exploding: bool = False
    rule: str = ""  # Keep or drop, then highest or lowest: kh, kl, dh or dl.
    amount: int = 1
    reroll: int = 0

    def __str__(self) -> str:
        reroll = f"r{self.reroll}" if self.reroll else ""
        explode = "!" if self.exploding else ""
        keep = f"{self.rule}{self.amount}" if self.rule else ""
        return f"{self.count}d{self.faces}{reroll}{explode}{keep}"

    def roll(self, throw: Throw) -> Result:
        if self.reroll:
            faces, dropped = self._rerolled(throw)
        else:
            faces, dropped = throw(self.count, self.faces, self.exploding), frozenset()
        if self.rule:
            live = [place for place in range(len(faces)) if place not in dropped]
            live.sort(key=faces.__getitem__, reverse=self.rule[1] == "h")
            dropped = dropped.union(
                live[self.amount :] if self.rule[0] == "k" else live[: self.amount]
            )
        total = sum(faces) - sum([faces[place] for place in dropped]) if dropped else sum(faces)
        return Result(total, (Thrown(faces, dropped),))

    def _rerolled(self, throw: Throw) -> Thrown:
        """Throws the pool, and rerolls once each die that shows `reroll` or less.

        Each new face follows the one that it replaces. Dice explode after that.
        """
        faces: list[int] = []
        replaced = set()
        for face in throw(self.count, self.faces):
            faces.append(face)
            if face <= self.reroll:
                replaced.add(len(faces) - 1)
                faces += throw(1, self.faces)
        if self.exploding:
            faces += throw(faces.count(self.faces), self.faces, exploding=True)
        return Thrown(tuple(faces), frozenset(replaced))


@dataclass(frozen=True, slots=True)
class TableDice:
    """`d66` and `d666`: one d6 for each digit."""

    digits: int

    def __str__(self) -> str:
        return "d" + "6" * self.digits

    def roll(self, throw: Throw) -> Result:
        faces = throw(self.digits, 6)
        return Result(int("".join(map(str, faces))), (Thrown(faces, frozenset()),))


@dataclass(frozen=True, slots=True)
class Arithmetic:
    left: Term
    symbol: str
    right: Term
    rounding: str = ""  # Which way a division rounds, if that was typed: up or down.

    def __str__(self) -> str:
        rounding = f" round {self.rounding}" if self.rounding else ""
        return f"{self.left}{self.symbol}{self.right}{rounding}"

    def roll(self, throw: Throw) -> Result:
        left, right = self.left.roll(throw), self.right.roll(throw)
        if self.symbol == "/" and right.total == 0:
            raise Unreadable(BY_ZERO)
        total = _OPERATORS[self.symbol](left.total, right.total)
        if self.rounding == "up" and left.total % right.total:
            total += 1
        working = (*left.working, f" {self.symbol} ", *right.working)
        return Result(total, (*working, f", rounded {self.rounding}") if self.rounding else working)


@dataclass(frozen=True, slots=True)
class Bounded:
    """A term with a least or a greatest total, as in `1d6-3 min 1`."""

    term: Term
    side: str  # min or max.
    limit: int

    def __str__(self) -> str:
        return f"{self.term} {self.side} {self.limit}"

    def roll(self, throw: Throw) -> Result:
        inner = self.term.roll(throw)
        total = max(inner.total, self.limit) if self.side == "min" else min(inner.total, self.limit)
        return Result(total, (*inner.working, f", {self.side} {self.limit}"))


@dataclass(frozen=True, slots=True)
class Wrapped:
    """A term in brackets or behind a sign."""

    before: str
    term: Term
    after: str = ""

    def __str__(self) -> str:
        return f"{self.before}{self.term}{self.after}"

    def roll(self, throw: Throw) -> Result:
        inner = self.term.roll(throw)
        total = -inner.total if self.before == "−" else inner.total
        return Result(total, (self.before, *inner.working, self.after))


@dataclass(frozen=True, slots=True)
class Labeled:
    term: Term
    label: str  # It holds no square bracket, so the term reads back as it prints.

    def __str__(self) -> str:
        return f"{self.term}[{self.label}]"

    def roll(self, throw: Throw) -> Result:
        inner = self.term.roll(throw)
        return Result(inner.total, (*inner.working, Label(self.label)))


Term = Number | Pool | TableDice | Arithmetic | Bounded | Wrapped | Labeled


def check_pool(count: int, faces: int) -> None:
    if not count or not faces:
        raise Unreadable("A roll needs at least one die, with at least one face, such as 1d6.")
    limits.DICE.check(count, "Roll fewer.")
    limits.FACES.check(faces, "Use a smaller die.")


def unlabeled(term: Term) -> Term:
    match term:
        case Labeled():
            return unlabeled(term.term)
        case Arithmetic():
            left, right = unlabeled(term.left), unlabeled(term.right)
            return Arithmetic(left, term.symbol, right, term.rounding)
        case Bounded():
            return Bounded(unlabeled(term.term), term.side, term.limit)
        case Wrapped():
            return Wrapped(term.before, unlabeled(term.term), term.after)
        case _:
            return term


def steps_in(term: Term) -> int:
    """Returns how many operators, signs, brackets and bounds a term holds."""
    match term:
        case Arithmetic():
            return 1 + steps_in(term.left) + steps_in(term.right)
        case Bounded() | Wrapped():
            return 1 + steps_in(term.term)
        case Labeled():
            return steps_in(term.term)
        case _:
            return 0


def unbracketed(term: Term) -> Term:
    return term.term if isinstance(term, Wrapped) and term.after else term

"""What a typed expression comes to: one or more rolls, each with its target and comment."""

import operator
from collections.abc import Callable
from dataclasses import dataclass
from typing import NamedTuple

from bot import limits
from bot.notation.dice import Dice
from bot.notation.formula.terms import Result, Term, Throw, steps_in, unlabeled

_COMPARISONS: dict[str, Callable[[int, int], bool]] = {
    ">=": operator.ge,
    "<=": operator.le,
    ">": operator.gt,
    "<": operator.lt,
    "=": operator.eq,
}


class Target(NamedTuple):
    symbol: str
    number: int

    def __str__(self) -> str:
        return f" {self.symbol} {self.number}"

    def judge(self, result: Result) -> Result:
        is_met = _COMPARISONS[self.symbol](result.total, self.number)
        return Result(result.total, result.working, success=is_met)


class Roll(NamedTuple):
    term: Term
    repeats: int = 1
    target: Target | None = None
    comment: str = ""
    advantage: bool = False  # The term's second d20 comes from a word, `adv` or `dis`.

    def __str__(self) -> str:
        repeats = f"{self.repeats}#" if self.repeats > 1 else ""
        return f"{repeats}{self.term}{self.target or ''}"

    @property
    def formula(self) -> str:
        """The roll as text with none of the user's words, so that it is safe in a code span."""
        return str(self._replace(term=unlabeled(self.term)))


@dataclass(frozen=True, slots=True)
class Expression:
    rolls: tuple[Roll, ...]
    hints: tuple[str, ...] = ()  # They say where the reading may not be what the user expects.

    def __post_init__(self) -> None:
        limits.DICE.check(sum([each.repeats for each in self.rolls]), "Roll fewer.")
        steps = sum([each.repeats * steps_in(each.term) for each in self.rolls])
        limits.STEPS.check(steps, "Repeat it fewer times.")

    def __str__(self) -> str:
        return "; ".join(map(str, self.rolls))

    @property
    def term(self) -> Term:
        """The term of the first roll."""
        return self.rolls[0].term

    @property
    def repeats(self) -> int:
        """How many times the first roll is made."""
        return self.rolls[0].repeats

    @property
    def comment(self) -> str:
        return ", ".join(each.comment for each in self.rolls if each.comment)

    @property
    def is_amount(self) -> bool:
        """Is the expression one number and no more, its comment aside?"""
        term = unlabeled(self.term)
        return self.rolls == (Roll(term, comment=self.comment),)

    def roll(self, dice: Dice) -> list[Result]:
        """Returns a result for each repeat of each roll. They all share one budget of dice."""
        throw = Throw(dice)
        return [
            target.judge(term.roll(throw)) if target else term.roll(throw)
            for term, repeats, target, _, _ in self.rolls
            for _ in range(repeats)
        ]

"""Dice as people type them, such as `6#4d6kh3 stats`. Each piece is understood or refused."""

from contextlib import suppress
from functools import lru_cache

from bot import limits
from bot.errors import Unreadable, quoted
from bot.notation.dice import Dice
from bot.notation.formula.line import read_line
from bot.notation.formula.rolls import Expression
from bot.notation.formula.terms import Number, Result, Term, Throw, check_pool
from bot.notation.formula.tokens import NotDice
from bot.notation.text import one_line

__all__ = [
    "Expression",
    "Number",
    "Result",
    "Term",
    "check_pool",
    "read_amount",
    "read_dice",
    "roll_amount",
]


@lru_cache(maxsize=256)
def read_dice(text: str) -> Expression:
    """Reads typed dice. Any text either gives an expression or raises a `Refusal`."""
    limits.EXPRESSION.check(len(text), "Shorten it.")
    return read_line(one_line(text))


def read_amount(text: str) -> Term:
    """Reads dice that stand for one number.

    Refuses words, a target or a repeat, since any of them would be a misreading.
    """
    with suppress(NotDice):
        expression = read_dice(text)
        if expression.is_amount and not expression.comment:
            return expression.term
    raise Unreadable(f"I can't read {quoted(text)} as one amount. Try 6 or 2d4.")


def roll_amount(term: Term, dice: Dice) -> Result:
    return term.roll(Throw(dice))

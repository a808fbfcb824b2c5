"""Rolling on a table, and rolling the dice in the row that comes up."""

import re
from bisect import bisect_left
from typing import NamedTuple

from msgspec import Struct

from bot import limits
from bot.errors import Unreadable, quoted
from bot.notation.dice import Dice
from bot.notation.expression import Expression, Result, Term, read_amount, roll_amount
from bot.notation.formula.tokens import scan
from bot.notation.macros import Macro, Macros, expand
from bot.notation.random_tables.table import RandomTable, span_text
from bot.notation.text import plain

_POOL = r"[0-9]*+d(?:[0-9]++|%)"
_NUMBER = r"[0-9]++(?:,[0-9]{3})*+(?!d[0-9]|[.-][0-9])"
# A spaced sign before a word may belong to that word, as in `1d4 +1 arrows`.
_BONUS = rf"[-+]{_NUMBER}| [-+] {_NUMBER}| \+{_NUMBER}(?! ?[^\W\d])"
_SUM = rf"{_POOL}(?: ?\+ ?{_POOL})*+(?:{_BONUS})?"
_TIMES = rf" ?[x×*] ?{_NUMBER}"
_DICE = re.compile(
    rf"(?i)(?<!\w)(?P<dice>(?:\((?P<bracketed>{_SUM})\)(?={_TIMES})|(?P<sum>{_SUM}))"
    rf"(?P<times>{_TIMES})?(?P<bonus>(?(times)(?:{_BONUS})?)))"
    r"(?=(?P<unit> ?[cegps]p\b| (?!(?:an?|and|or|of|in|on|to|per|if|for|the)\b)[^\W\d]+|(?!\w)))"
)


class RolledDice(Struct, frozen=True, forbid_unknown_fields=True):
    formula: str
    working: str
    total: int
    unit: str = ""  # The word that follows the dice in their row, such as `crows`.


class RolledRow(Struct, frozen=True, forbid_unknown_fields=True):
    """The row that a roll gave, and what the dice in it came to."""

    numbers: str
    text: str
    dice: tuple[RolledDice, ...] = ()


class TableRoll(NamedTuple):
    """A table's die, with its modifier, and the table."""

    expression: Expression
    table: RandomTable


def table_roll(name: str, table: RandomTable, modifier: str, others: Macros) -> TableRoll:
    """Reads what follows a table's name in /roll. `others` are all that /roll could name."""
    expression = expand(Macro(name, table.die), modifier, others)
    roll, *more = expression.rolls
    if more or roll.target or any(token.kind == "times" for token in scan(modifier)):
        raise Unreadable(
            f"A table can't be rolled with {quoted(modifier)}. "
            f"Try {quoted(f'{name} +2')} or {quoted(f'{name} 3 times')}."
        )
    limits.TABLE_REPEATS.check(roll.repeats, "Roll fewer.")
    return TableRoll(expression, table)


def place_of(table: RandomTable, total: int) -> int:
    """Returns the place of the row that a total gives. One past either end gives the end row."""
    return min(bisect_left(table.spans, total, key=lambda span: span[1]), len(table.rows) - 1)


def row_at(table: RandomTable, place: int, dice: Dice | None) -> RolledRow:
    """Returns a row, with the dice in it rolled unless `dice` is None."""
    text, rolled = table.rows[place], []
    if dice:
        rolled = [as_rolled(term, roll_amount(term, dice), unit) for term, unit in dice_in(text)]
    return RolledRow(span_text(table.spans[place]), text, tuple(rolled))


def row_for(table: RandomTable, result: Result, dice: Dice) -> RolledRow:
    return row_at(table, place_of(table, result.total), dice)


def as_rolled(term: Term, result: Result, unit: str = "") -> RolledDice:
    return RolledDice(str(term), result.written, result.total, unit)


def dice_in(row: str) -> list[tuple[Term, str]]:
    """Returns the dice that a row holds, each with the word after it."""
    found = list(_DICE.finditer(plain(row)))
    pools = (pool for each in found for pool in re.findall(r"(?i)([0-9]*)d", each["dice"]))
    limits.ROW_DICE.check(sum(int(count or 1) for count in pools))
    return [(read_amount(_formula(each)), each["unit"].strip()) for each in found]


def _formula(found: re.Match[str]) -> str:
    """Returns the dice for /roll's reader. A book's `1d4+1 x 10` multiplies the whole sum."""
    added = found["bracketed"] or found["sum"]
    if not found["times"]:
        return added
    whole = added if re.fullmatch(_POOL, added.lower()) else f"({added})"
    return whole + found["times"] + found["bonus"]

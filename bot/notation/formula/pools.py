"""Reads a pool of dice, and the rules that change one: keep, drop, reroll, explode, advantage."""

import re
from dataclasses import replace

from bot.errors import Unreadable
from bot.notation.formula.terms import Pool, TableDice, check_pool
from bot.notation.formula.tokens import AS_COMMENT, DIE_LETTERS, Token

D20 = Pool(1, 20)
_FEW = {"one": 1, "two": 2, "three": 3, "four": 4, "five": 5}
_AMOUNT = re.compile(rf"[0-9]+|{'|'.join(_FEW)}")
_HIGH = re.compile("^[kd]h|high|best|top")
_LOW = re.compile("^[kd]l|low|worst|bottom")


def read_pool(token: Token) -> Pool | TableDice:
    digits, sides = re.split(f"[{DIE_LETTERS}]", token.key.replace(" ", ""))
    if not digits and sides in ("66", "666"):
        return TableDice(len(sides))
    count, faces = int(digits or 1), 100 if sides in ("%", "00") else int(sides)
    check_pool(count, faces)
    return Pool(count, faces)


def with_rule(pool: Pool | TableDice, token: Token) -> Pool:
    if isinstance(pool, TableDice):
        raise token.refusal(f"The dice of {pool} are digits, so each is rolled once and kept.")
    amounts = [_FEW.get(each) or int(each) for each in _AMOUNT.findall(token.key)]
    if token.kind == "keep":
        return _keeping(pool, token, amounts[0] if amounts else 1)
    if token.kind == "reroll":
        return _rerolling(pool, token, max(amounts))
    if pool.faces == 1:
        raise Unreadable("A one-sided die would explode for ever. Drop the “!”.")
    if pool.exploding or amounts not in ([], [pool.faces]):
        raise token.refusal(f"A die explodes only on its top face: {pool.count}d{pool.faces}!")
    return replace(pool, exploding=True)


def with_advantage(token: Token) -> Pool:
    """Returns the pair of d20 that `adv` or `dis` stands for."""
    return Pool(2, 20, rule="kl" if "dis" in token.key else "kh")


def _keeping(pool: Pool, token: Token, amount: int) -> Pool:
    if pool.rule:
        raise token.refusal("One pool takes one rule for keeping or dropping.")
    drops = token.key[0] == "d"
    high = _HIGH.search(token.key) if drops else not _LOW.search(token.key)
    most = pool.count - 1 if drops else pool.count
    # Only the short forms are sure to be meant as rules, whatever their number.
    if not re.match("[kd][hl]|k ?[0-9]", token.key) and not 0 < amount <= most:
        raise token.refusal(f"{pool} has too few dice for that. {AS_COMMENT}")
    return replace(pool, rule=("d" if drops else "k") + ("h" if high else "l"), amount=amount)


def _rerolling(pool: Pool, token: Token, most: int) -> Pool:
    if pool.reroll or not 0 < most < pool.faces:
        raise token.refusal(
            "Give one number, below the top face: 4d6r2 rerolls each 1 and 2, once."
        )
    return replace(pool, reroll=most)

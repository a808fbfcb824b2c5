"""Reading and printing coins, such as `3 gp 5 sp`. Money is always counted in copper pieces."""

from typing import NamedTuple

from bot import limits
from bot.errors import Unreadable, quoted
from bot.notation.expression import Number, Term, read_amount
from bot.notation.reader.words import pattern
from bot.notation.text import one_line, plain

GP, SP, CP = 100, 10, 1
_WORTH = {"g": GP, "s": SP, "c": CP}  # By the first letter of a coin's name.
NO_COINS = Number(0)

_COIN = pattern(
    r"(?<=[\d\s)])"
    r"(?:([gscep])(?:ps?)?|(gold|silver|copper|electrum|platinum)s?(?: pieces?| coins?)?)"
    r"(?![a-z])\.?(?:\s*(?:[,;&]|and\b))*"
)
# A count, as in `2 gems worth 50 gp`, could mean each or all, and so is not passed over.
_A_VALUABLE = pattern(r"(^|[,;&]|\band\b)[^\d,;&]*\bworth\s")
_DICE = pattern(r"d\d")
_DECIMAL = pattern(r"(\d{0,9})\.(\d\d?)")


class Coins(NamedTuple):
    """How many there are of each coin, as a number or as dice."""

    gold: Term = NO_COINS
    silver: Term = NO_COINS
    copper: Term = NO_COINS

    def __str__(self) -> str:
        named = zip(self, ("gp", "sp", "cp"), strict=True)
        if self.silver == self.copper == NO_COINS:
            return str(self.gold)
        return " ".join(f"{count} {coin}" for count, coin in named if count != NO_COINS)


def fewest_coins(money: int) -> dict[str, int]:
    """Returns how many of each coin make up the money, leaving out those that it needs none of."""
    counts = {"gp": money // GP, "sp": money % GP // SP, "cp": money % SP}
    return {coin: count for coin, count in counts.items() if count}


def coins_text(money: int) -> str:
    """Returns money in the fewest coins, such as `12 gp 3 sp 5 cp`."""
    return " ".join(f"{count:,} {coin}" for coin, count in fewest_coins(money).items()) or "0 gp"


def read_coins(text: str) -> Coins:
    """Reads coins such as `3 gp, 5 sp`, `1.5 gp` or `2d6 silver`. An amount alone is gold."""
    limits.EXPRESSION.check(len(text), "Shorten it.")
    counts: dict[int, Term] = dict.fromkeys((GP, SP, CP), NO_COINS)
    for amount, worth in _handfuls(_A_VALUABLE.sub(r"\1 ", one_line(text))):
        if decimal := _DECIMAL.fullmatch(amount):
            money, rest = divmod(int(decimal[1] + decimal[2].ljust(2, "0")) * worth, 100)
            if rest:
                raise Unreadable("There is no coin smaller than 1 cp. Give whole coins.")
            amount, worth = str(money), CP
        count, earlier = _count(amount), counts[worth]
        if isinstance(count, Number) and isinstance(earlier, Number):
            count = Number(earlier.value + count.value)
        elif earlier != NO_COINS:
            raise Unreadable("With dice, name each coin once, as in 2d6+5 gp.")
        counts[worth] = count
    return Coins(*counts.values())


def read_money(text: str) -> int:
    """Reads coins that need no dice, and returns their worth."""
    if plain(text).lstrip().startswith("-"):
        raise _not_coins(text)
    money = 0
    for count, worth in zip(read_coins(text), (GP, SP, CP), strict=True):
        if not isinstance(count, Number):
            raise Unreadable(f"Give the coins as numbers. /roll works out {quoted(str(count))}.")
        money += count.value * worth
    return money


def _count(amount: str) -> Term:
    """Reads how many there are of a coin. Only what has dice in it is refused as dice."""
    try:
        return read_amount(amount)
    except Unreadable:
        if _DICE.search(amount):
            raise
        raise _not_coins(amount) from None


def _not_coins(text: str) -> Unreadable:
    return Unreadable(f"I can't read {quoted(text)} as coins. Write them like: 1,200 gp 5 sp.")


def _handfuls(text: str) -> list[tuple[str, int]]:
    """Returns each amount as it was typed, with the worth of its coin."""
    handfuls, start = [], 0
    for coin in _COIN.finditer(text):
        letter = (coin[1] or coin[2])[0].lower()
        if letter not in _WORTH:
            raise Unreadable("Books differ on electrum and platinum. Give their worth in gp.")
        handfuls.append((text[start : coin.start()].strip(), _WORTH[letter]))
        start = coin.end()
    if not handfuls:
        return [(text, GP)]
    if text[start:].strip() or any(amount.startswith(("+", "-")) for amount, _ in handfuls):
        raise _not_coins(text)
    return handfuls

"""Damage as the books print it: `1d8+1`, `2-7`, `1d6 × 10`, `1 hp`."""

import re
from functools import lru_cache

from bot import limits
from bot.errors import Unreadable
from bot.notation.expression import check_pool
from bot.notation.stats import Damage

_POOL = r"\d*+d\d++"
# A spaced `+ 1` or any `+ 2d6` before a word is a rider: `1d6 + 2d6 hug`, `1d4 + 1 level`.
LASTING = r" ?/ ?(?:r|rd|rnd|round|turn|day)\b"
_NO_RIDER = rf"(?!{LASTING}|(?! (?:or|each|and|plus)\b) [^\W\d])"
_MORE_POOLS = rf"(?: ?\+ ?{_POOL}{_NO_RIDER}){{0,99}}"
_TIMES = r"(?: ?[×x*] ?10++(?!\d))?"
_BONUS = rf"(?:[+-]\d++(?!d\d|-\d)| ?[+-] ?\d++(?!d\d|-\d){_NO_RIDER})?"
DICE = rf"(?:{_POOL}{_MORE_POOLS}{_TIMES}{_BONUS}|\d++ ?- ?\d++(?!d\d){_BONUS})"
DAMAGE = rf"(?:{DICE}|\d++(?: ?(?:hp|hit points?|points?|pts?)\b)?)"
# This is the damage of several attacks: `1d4/1d4/1d8`.
SLASHED = rf"{DICE}(?: ?/ ?(?!\d++ ?[×x] ?\d*+d\d){DAMAGE}){{0,20}}"

_PARTS = re.compile(
    rf"(?:(?P<pools>{_POOL}(?:\+{_POOL})*)(?:[×x*](?P<times>\d+))?|(?P<low>\d+)-(?P<high>\d+))?"
    r"(?P<bonus>[+-]?\d+)?\D*"
)
_REAL_DICE = (6, 4, 8, 10, 12, 20, 3, 100)


@lru_cache(maxsize=512)
def read_damage(text: str) -> Damage:
    """Reads a match of `DAMAGE`."""
    parts = _PARTS.fullmatch(text.replace(" ", "").lower())
    assert parts, text
    bonus, pools = int(parts["bonus"] or 0), []
    if parts["low"]:
        count, faces, shift = _dice_for(int(parts["low"]), int(parts["high"]))
        pools.append((count, faces))
        bonus += shift
    for count, faces in re.findall(r"(\d*)d(\d+)", parts["pools"] or ""):
        pools.append((int(count or 1), int(faces)))
    for pool in pools:
        check_pool(*pool)
    limits.DAMAGE_DICE.check(sum(count for count, _ in pools), "Use fewer.")
    damage = Damage(tuple(pools), bonus, int(parts["times"] or 1))
    limits.HIT_POINTS.check(max(abs(bonus), damage.times), "Use less damage.")
    return damage


def _dice_for(low: int, high: int) -> tuple[int, int, int]:
    """Returns the count, faces and bonus that a printed range stands for."""
    if high <= low:
        raise Unreadable(f"{low}-{high} is not a range. Write dice, such as 1d6+1.")
    if low and high % low == 0 and high // low in _REAL_DICE:
        return low, high // low, 0
    for count in range(1, 11):
        faces, left_over = divmod(high - low + count, count)
        if not left_over and faces in _REAL_DICE:
            return count, faces, low - count
    return 1, high - low + 1, low - 1

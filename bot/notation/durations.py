"""How long an effect lasts, in words: `for 6 turns`, `for 1d6 turns + 1 a level`."""

import re

from bot.notation.reader.damage import read_damage
from bot.notation.stats import Damage, Duration

MINUTES_IN_A_TURN = 10
_ROUNDS_IN_A_MINUTE = 6
ROUNDS_IN = {
    "round": 1,
    "turn": MINUTES_IN_A_TURN * _ROUNDS_IN_A_MINUTE,
    "day": 24 * 60 * _ROUNDS_IN_A_MINUTE,
}
DURATION = (
    r"(?:for )?(?P<amount>\d{0,2}d\d{1,2}(?:\+\d{1,2})?|\d{1,3}) (?P<unit>round|turn|day)s?"
    r"(?P<each> (?:a|per) level)?(?: ?\+ ?(?P<more>\d{1,2}) (?:a|per) level)?"
)


def read_duration(found: re.Match[str]) -> Duration | None:
    """Reads a match of `DURATION`, or returns None if it makes no sense.

    Only a plain number, with nothing added, can be had for each level.
    """
    amount = read_damage(found["amount"])
    if not found["each"]:
        return Duration(amount, found["unit"], int(found["more"] or 0))
    if amount.pools or found["more"]:
        return None
    return Duration(Damage(), found["unit"], amount.bonus)


def duration_text(duration: Duration) -> str:
    amount, unit, per_level = duration.amount, duration.unit, duration.per_level
    if per_level and amount == Damage():
        return f"{_counted(str(per_level), unit)} a level"
    return _counted(str(amount), unit) + (f" + {per_level} a level" if per_level else "")


def _counted(amount: str, unit: str) -> str:
    return f"{amount} {unit}" if amount == "1" else f"{amount} {unit}s"

"""Reading one weapon by itself, as a stat line would."""

from bot.errors import Refusal
from bot.notation.reader import attacks
from bot.notation.reader.remainder import Remainder
from bot.notation.reader.routines import Arms
from bot.notation.stats import Weapon


def read_weapon(words: str) -> Weapon | None:
    """Returns the weapon that the words describe, if that is all that they say."""
    shapes = (shape.fullmatch(words) for shape in attacks.LOOSE)
    if not (found := next(filter(None, shapes), None)):
        return None
    remainder = Remainder()
    try:
        routines = Arms(remainder, is_character=True).read(attacks.read_entries(found), "", "")
    except Refusal:
        return None
    return routines[0][0] if len(routines) == 1 and not remainder.notes else None

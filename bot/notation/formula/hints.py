"""What a card adds where the dice may not mean what the user takes them to."""

from collections.abc import Iterable

from bot import limits
from bot.notation.formula.terms import Arithmetic, Number, TableDice, Term

_USUAL_FACES = (6, 4, 8, 10, 12, 20, 100, 3)


def hints_for(term: Term, pools: Iterable[Term]) -> list[str]:
    match term:
        case Arithmetic(Number(low), "−", Number(high)) if low < high < limits.FACES.most:
            return [f"That is a subtraction. For {low} to {high}, roll {_spanning(low, high)}."]
        case _:
            return [
                f"{pool} is table dice: one d6 for each digit. "
                f"1{pool} is one die of {str(pool)[1:]} faces."
                for pool in pools
                if isinstance(pool, TableDice)
            ]


def _spanning(low: int, high: int) -> str:
    """Returns the dice with this range and the smallest modifier, as the books mean a range."""
    span = high - low
    fits = [(span // (faces - 1), faces) for faces in _USUAL_FACES if span % (faces - 1) == 0]
    fits = [each for each in fits if each[0] <= 10] or [(1, span + 1)]
    count, faces = min(fits, key=lambda fit: abs(low - fit[0]))
    return f"{count}d{faces}" + (f"{low - count:+d}" if low != count else "")

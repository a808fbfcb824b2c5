"""How a GM describes a meeting: `2d4 goblins, an ogre` at `3d6x10 yards`."""

import re
from collections.abc import Callable
from contextlib import suppress

from bot import limits
from bot.errors import Refusal, Unreadable, quoted
from bot.notation.expression import Term, read_amount, read_dice
from bot.notation.reader.damage import read_damage
from bot.notation.reader.words import NUMBER_WORDS
from bot.notation.text import fold, one_line, read_name

_LONGEST_LIST = 100  # The monsters that a row begins with are within so many characters.
_WORDS = NUMBER_WORDS | {"a": 1, "an": 1}
_RANGE = r"[0-9]{1,4} ?[-–] ?[0-9]{1,4}"
_AMOUNT = rf"[0-9]*d[0-9]+(?: ?[-+×x] ?[0-9]+)?|{_RANGE}|[0-9]+"
_COUNT_FIRST = re.compile(
    rf"(?i)({_AMOUNT}|{'|'.join(_WORDS)})(?:(?: ?[×x])? |(?<=[0-9])(?=[a-z]{{3}}))(.+)"
)
_COUNT_LAST = re.compile(rf"(?i)(.+?) ?(?: [×x] ?|\()({_AMOUNT})\)?")
_SEPARATOR = re.compile(r"(?i)( ?[,;&] ?(?:and )?| and |(?<![0-9]) ?\+ ?)")
# What a table says of its monsters begins with a stop, a bracket, a preposition or an `-ing`.
_REMARK = re.compile(
    r"(?i)[.:;] | [-–—·] |—| \(| (?:in|on|at|with|from|near|who|that|led|[a-z]{2,}ing)\b"
    r"|, (?![0-9]|an? )"  # A count after a comma goes on with the list.
)
_GLUED_UNIT = re.compile(r"(?i)(?<=[0-9)])(?=(?:['’′]|ft|feet|yds?|yards?|m)\.?$)")


def read_groups(text: str, is_name: Callable[[str], bool]) -> list[tuple[str, Term | None]]:
    """Reads a list of monsters into each name with its count.

    A separator inside a known name, as in `Bear, Cave`, stays.
    """
    limits.STAT_LINE.check(len(text), "Add the rest with /encounter add.")
    pieces = _SEPARATOR.split(one_line(text).removesuffix("."))
    groups: list[tuple[str, Term | None]] = []
    while pieces:
        for length in (5, 3, 1):
            item = "".join(pieces[:length])
            group = (item, None) if is_name(item) else counted(item)
            if is_name(group[0]):
                break
        del pieces[: length + 1]
        if item:
            groups.append(group)
    if not groups:
        raise Unreadable(f"{quoted(text)} names no monsters. Try “2d4 goblins, ogre”.")
    return groups


def monsters_first_in(row: str, is_name: Callable[[str], bool]) -> str:
    """Returns the monsters that a table's row begins with, as in `2d4 goblins, arguing`, if any.

    They must have a number, since `Wolves howling` is only a sound.
    """
    for remark in reversed(list(_REMARK.finditer(row[:_LONGEST_LIST]))):
        if re.search(r"[0-9]", start := row[: remark.start()]):
            with suppress(Refusal):
                if all(is_name(name) for name, _ in read_groups(start, is_name)):
                    return start
    return ""


def counted(item: str) -> tuple[str, Term | None]:
    """Splits an item such as `2d4 goblins` or `goblin x3` into its name and its count, if any."""
    if first := _COUNT_FIRST.fullmatch(item):
        return first[2], read_count(first[1])
    if last := _COUNT_LAST.fullmatch(item):
        return last[1], read_count(last[2])
    return item, None


def read_count(text: str) -> Term:
    """Reads a count such as `6`, `six`, `2d4`, or the books' `2-8`."""
    typed = fold(text)
    if re.fullmatch(_RANGE, typed):
        return read_amount(str(read_damage(typed)))
    return read_amount(str(_WORDS.get(typed, text)))


def read_distance(text: str) -> tuple[Term, str]:
    """Reads a distance into its dice and their unit, which is feet if none is given."""
    if re.match(_RANGE, text):
        raise Unreadable(f"{quoted(text)} is a range. Give its dice, such as 2d4x10 ft.")
    try:
        expression = read_dice(_GLUED_UNIT.sub(" ", text.strip()))
    except Unreadable:
        expression = None
    if not expression or not expression.is_amount:
        raise Unreadable(f"I can't read {quoted(text)} as a distance. Try 40 ft or 3d6x10 yards.")
    unit = expression.comment
    return expression.term, "ft" if fold(unit) in ("", "'") else read_name(unit)

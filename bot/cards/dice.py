"""The reply to /roll. It is always one message."""

from itertools import groupby, islice

import discord

from bot.notation.formula.rolls import Expression, Roll
from bot.notation.formula.terms import Label, Result, Thrown
from bot.ui.markup import number, text, width
from bot.ui.pages import pages

# Discord counts 6,000 over all the embeds of a message.
_ROOM = 5_900
_VERDICTS = {None: "", True: " · ✅ success", False: " · ❌ failure"}


def dice_card(expression: Expression, results: list[Result]) -> tuple[list[discord.Embed], str]:
    """Returns a roll's embeds, and the text of a file if it has more faces than they can hold."""
    headings, lines = [_heading(each) for each in expression.rolls], iter(dice_lines(results))
    whole: list[str] = []
    for heading, roll in zip(headings, expression.rolls, strict=True):
        whole += [heading, *islice(lines, roll.repeats)]
    if width("\n".join([*whole, *expression.hints])) <= _ROOM:
        return pages("Roll", [*whole, *expression.hints]), ""
    totals = ", ".join(number(result.total) for result in results)
    summary = f"**{totals}**. " if width(totals) < 3_000 else ""
    short = [*headings, f"{summary}Every face is in the file.", *expression.hints]
    return pages("Roll", short), "\n".join(whole)


def dice_lines(results: list[Result]) -> list[str]:
    return [
        "".join([part if isinstance(part, str) else _shown(part) for part in result.working])
        + f" = **{number(result.total)}**{_VERDICTS[result.success]}"
        for result in results
    ]


def _heading(roll: Roll) -> str:
    return f"🎲 `{roll.formula}` {text(roll.comment)}".rstrip()


def _shown(part: Thrown | Label) -> str:
    return _faces(part) if isinstance(part, Thrown) else f" {text(part.words)}"


def _faces(thrown: Thrown) -> str:
    gap = ", " if len(thrown.faces) <= 100 else " "
    if not thrown.dropped:
        return f"({gap.join(map(str, thrown.faces))})"
    runs = []
    for dropped, run in groupby(enumerate(thrown.faces), lambda pair: pair[0] in thrown.dropped):
        faces = gap.join([str(face) for _, face in run])
        runs.append(f"~~{faces}~~" if dropped else faces)
    return f"({gap.join(runs)})"

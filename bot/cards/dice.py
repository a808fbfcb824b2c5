"""The reply to /roll. It is always one message."""

from itertools import groupby

import discord

from bot.cards.markup import number, text, width
from bot.cards.pages import pages
from bot.notation.expression import Expression, Result, Thrown

# Discord counts 6,000 over all the embeds of a message.
_ROOM = 5_900


def dice_card(expression: Expression, results: list[Result]) -> tuple[list[discord.Embed], str]:
    """The embeds, and the text of a file for a roll with more faces than they can hold."""
    heading, lines = dice_heading(expression), dice_lines(results)
    if width("\n".join([heading, *lines])) <= _ROOM:
        return pages("Roll", [heading, *lines]), ""
    totals = ", ".join(number(result.total) for result in results)
    summary = f"**{totals}**. " if width(totals) < 3_000 else ""
    return pages("Roll", [heading, f"{summary}Every face is in the file."]), "\n".join(lines)


def dice_heading(expression: Expression) -> str:
    return f"🎲 `{expression}` {text(expression.comment)}".rstrip()


def dice_lines(results: list[Result]) -> list[str]:
    return [
        "".join([part if isinstance(part, str) else _faces(part) for part in working])
        + f" = **{number(total)}**"
        for total, working in results
    ]


def _faces(thrown: Thrown) -> str:
    gap = ", " if len(thrown.faces) <= 100 else " "
    if not thrown.dropped:
        return f"({gap.join(map(str, thrown.faces))})"
    runs = []
    for dropped, run in groupby(enumerate(thrown.faces), lambda pair: pair[0] in thrown.dropped):
        faces = gap.join([str(face) for _, face in run])
        runs.append(f"~~{faces}~~" if dropped else faces)
    return f"({gap.join(runs)})"

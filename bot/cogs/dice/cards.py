"""The replies to /roll and /macro. Saved dice are a user's text, so they go in no code span."""

from collections.abc import Collection
from itertools import groupby, islice

import discord

from bot.notation.expression import read_dice
from bot.notation.formula.rolls import Expression, Roll
from bot.notation.formula.terms import Label, Result, Thrown
from bot.notation.macros import Macro
from bot.ui.markup import bold, number, text, width
from bot.ui.pages import Color, Listing, listing, pages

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


def saved_card(macro: Macro, old: Macro | None) -> list[discord.Embed]:
    """Returns the card for a macro that has been saved.

    It shows how the dice were read, so that a slip is seen before it is rolled.
    """
    expression = read_dice(macro.dice)
    formulas = "; ".join(each.formula for each in expression.rolls)
    lines = [_line(macro), f"It rolls `{formulas}`.", *expression.hints]
    lines += [f"It replaces {text(old.dice)}"] if old else []
    return pages("Macro saved", lines, Color.PRIVATE, "Give its name to /roll.")


def macros_card(macros: Collection[Macro]) -> Listing:
    def card(lines: list[str]) -> list[discord.Embed]:
        empty = "You have none. Try `/macro save name:stealth dice:1d20+5`."
        return pages("Your macros", lines or [empty], Color.PRIVATE)

    return listing(card, [f"{each.name}: {each.dice}" for each in macros], map(_line, macros))


def deleted_card(macro: Macro) -> list[discord.Embed]:
    """Returns the card for a deleted macro. It shows the dice, so a slip can be typed back in."""
    return pages("Macro deleted", [_line(macro)], Color.PRIVATE)


def _line(macro: Macro) -> str:
    return f"{bold(macro.name)} · {text(macro.dice)}"

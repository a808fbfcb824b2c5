"""The replies to /macro. Saved dice are a user's text, so they never go in a code span."""

from collections.abc import Collection

import discord

from bot.notation.expression import read_dice
from bot.notation.macros import Macro
from bot.ui.markup import bold, text
from bot.ui.pages import Color, Listing, listing, pages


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

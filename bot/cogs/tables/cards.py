"""The replies to /table, and the lines of a roll on a table."""

from collections.abc import Collection
from functools import partial

import discord

from bot.notation.expression import Result
from bot.notation.formula.rolls import Roll
from bot.notation.macros import Macro
from bot.notation.random_tables.numbering import totals_of
from bot.notation.random_tables.rolling import RolledDice, RolledRow
from bot.notation.random_tables.table import RandomTable, SavedTable
from bot.notation.text import plural
from bot.ui.markup import bold, dotted, number, text
from bot.ui.pages import Color, Listing, listing, pages


def table_card(heading: str, saved: SavedTable, footer: str = "") -> Listing:
    """Returns a whole table. Its text, or its file, can be saved again as it stands."""
    table, rows = saved.table, saved.table.numbered_rows()
    above = [text(table.title)] if table.title else []
    above.append(dotted(f"🎲 `{table.die}`", plural(len(rows), "row"), _reach(table)))

    def card(lines: list[str]) -> list[discord.Embed]:
        return pages(f"{heading}: {text(saved.name)}", [*above, *lines], Color.PRIVATE, footer)

    plain = [table.die, *(f"{numbers}: {row}" for numbers, row in rows)]
    return listing(card, plain, (f"`{numbers}` {text(row)}" for numbers, row in rows))


def _reach(table: RandomTable) -> str:
    totals = totals_of(table.die) if table.numbering else None
    if totals and (table.spans[0][1] < totals[0] or table.spans[-1][0] > totals[-1]):
        return "some need a modifier"
    return ""


def tables_card(tables: Collection[Macro]) -> Listing:
    def card(lines: list[str]) -> list[discord.Embed]:
        empty = "You have none. `/table save name:omens` opens a form to paste one in."
        return pages("Your tables", lines or [empty], Color.PRIVATE)

    shown = (f"{bold(name)} · `{die}`" for name, die in tables)
    return listing(card, [f"{name}: {die}" for name, die in tables], shown)


def roll_card(roll: Roll, rolled: list[tuple[Result, RolledRow]]) -> Listing:
    """Returns the card of /roll on a table, with a paragraph for each time that it was rolled."""
    lines = [f"🎲 `{roll.formula}` {text(roll.comment)}"]
    for result, row in rolled:
        lines += [row_roll(result.written, result.total, row), *row_lines(row), ""]
    return listing(partial(pages, "Roll"), lines, lines)


def row_roll(working: str, total: int, row: RolledRow) -> str:
    """Returns the working of the roll that gave a row, and the row's numbers if they say more."""
    numbers = row.numbers != str(total) and f"row {row.numbers}"
    return dotted(f"{text(working)} = **{number(total)}**", numbers)


def row_lines(row: RolledRow) -> list[str]:
    """Returns a row that has come up, and a line for each roll of the dice in it."""
    return [f"📜 {bold(row.text)}", *map(_dice_line, row.dice)]


def _dice_line(dice: RolledDice) -> str:
    total = f"**{number(dice.total)}** {text(dice.unit)}".rstrip()
    return f"`{dice.formula}` {text(dice.working)} = {total}"

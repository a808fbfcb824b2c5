"""Each user's saved rolls, and the reading of /roll, which may name one or a table."""

from bot import limits
from bot.errors import UnknownName, Unreadable, quoted
from bot.notation.expression import Expression, read_dice
from bot.notation.macros import (
    Macro,
    Macros,
    expand,
    named_macro,
    plain_dice,
    read_macro,
    require_free,
)
from bot.notation.random_tables.rolling import TableRoll, table_roll
from bot.notation.text import fold, nearest
from bot.storage.database import Database
from bot.storage.macros import deleting, read_macros, saving
from bot.storage.random_tables import read_saved_table, read_table_dice


class SavedRolls:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def own(self, user_id: int) -> Macros:
        return await read_macros(self._database, user_id)

    async def save(self, user_id: int, name: str, dice: str) -> tuple[Macro, Macro | None]:
        """Saves a macro, and returns it with the one that it replaces, if any."""
        macro, own = read_macro(name, dice), await self.own(user_id)
        require_free(macro.name, await read_table_dice(self._database, user_id), "table")
        limits.MACROS.check(len({*own, fold(macro.name)}), "Delete some first.")
        await self._database.write(saving(self._database, user_id, macro))
        return macro, own.get(fold(macro.name))

    async def delete(self, user_id: int, name: str) -> Macro:
        own = await self.own(user_id)
        if not (macro := own.get(fold(name[:100]))):
            advice = _guess(name, own) or "/macro list shows yours."
            raise UnknownName(f"You have no macro called {quoted(name)}. {advice}")
        await self._database.write(deleting(user_id, macro))
        return macro

    async def read(self, user_id: int, text: str) -> Expression | TableRoll:
        """Reads the text of /roll as dice, or as one of the user's macros or tables.

        Dice are tried first, so that an ordinary roll never waits for the database.
        """
        if expression := plain_dice(text):
            return expression
        own, tables = await self.own(user_id), await read_table_dice(self._database, user_id)
        if named := named_macro(text, both := {**tables, **own}):
            macro, modifier = named
            if fold(macro.name) in own:
                return expand(macro, modifier, both)
            if saved := await read_saved_table(self._database, user_id, macro.name):
                return table_roll(saved.name, saved.table, modifier, both)
        try:
            return read_dice(text)
        except Unreadable as refusal:
            guess = _guess(text, own) or _guess(text, tables, "table")
            raise Unreadable(f"{refusal} {guess}".strip()) from None


def _guess(typed: str, own: Macros, kind: str = "macro") -> str:
    near = nearest(typed, (each.name for each in own.values()), cutoff=0.6)
    return f"Did you mean your {kind} {' or '.join(map(quoted, near))}?" if near else ""

"""Each user's saved rolls, and the reading of /roll, which may name one."""

from bot import limits
from bot.errors import UnknownName, Unreadable, quoted
from bot.notation.expression import Expression, read_dice
from bot.notation.macros import Macro, Macros, expand, named_macro, plain_dice, read_macro
from bot.notation.text import fold, nearest
from bot.storage.database import Database
from bot.storage.macros import deleting, read_macros, saving


class SavedRolls:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def own(self, user_id: int) -> Macros:
        return await read_macros(self._database, user_id)

    async def save(self, user_id: int, name: str, dice: str) -> tuple[Macro, Macro | None]:
        """Saves a macro, and returns it with the one that it replaces, if any."""
        macro, own = read_macro(name, dice), await self.own(user_id)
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

    async def read(self, user_id: int, text: str) -> Expression:
        """Reads the text of /roll as dice, or as one of the user's macros.

        Dice are tried first, so that an ordinary roll never waits for the database.
        """
        if expression := plain_dice(text):
            return expression
        own = await self.own(user_id)
        if named := named_macro(text, own):
            return expand(*named, own)
        try:
            return read_dice(text)
        except Unreadable as refusal:
            raise Unreadable(f"{refusal} {_guess(text, own)}".strip()) from None


def _guess(typed: str, own: Macros) -> str:
    near = nearest(typed, (each.name for each in own.values()), cutoff=0.6)
    return f"Did you mean your macro {' or '.join(map(quoted, near))}?" if near else ""

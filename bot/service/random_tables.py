"""Each user's random tables."""

from bot import limits
from bot.errors import UnknownName, Unreadable, quoted
from bot.notation.macros import Macros, read_roll_name, require_free
from bot.notation.random_tables.reading import read_table
from bot.notation.random_tables.table import SavedTable
from bot.notation.text import fold, nearest
from bot.service.lanes import in_lane
from bot.storage.database import Database
from bot.storage.macros import read_macros
from bot.storage.random_tables import deleting, read_saved_table, read_table_dice, saving


class RandomTables:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def own(self, user_id: int) -> Macros:
        """Returns the name and the die of each of a user's tables."""
        return await read_table_dice(self._database, user_id)

    async def named(self, user_id: int, name: str) -> SavedTable | None:
        return await read_saved_table(self._database, user_id, name)

    async def find(self, user_id: int, name: str) -> SavedTable:
        if saved := await self.named(user_id, name):
            return saved
        names = (each.name for each in (await self.own(user_id)).values())
        near = " or ".join(map(quoted, nearest(name, names, cutoff=0.6)))
        advice = f"Did you mean {near}?" if near else "/table list shows yours."
        raise UnknownName(f"You have no table called {quoted(name)}. {advice}")

    async def free_name(self, user_id: int, name: str) -> str:
        """Reads a name, and refuses it if the user could save no table under it."""
        name = read_roll_name(name, "table")
        require_free(name, await read_macros(self._database, user_id), "macro")
        limits.TABLES.check(len({*await self.own(user_id), fold(name)}), "Delete some first.")
        return name

    async def save(
        self, user_id: int, name: str, rows: str
    ) -> tuple[SavedTable, SavedTable | None]:
        """Saves a table, and returns it with the one that it replaces, if any."""
        name = await self.free_name(user_id, name)
        table = await in_lane("sheets", read_table, rows, name)
        if len(table.rows) == 1:
            raise Unreadable(
                "That is only one row. Part the rows with semicolons, or give each a line in the "
                "form. A command's option loses the line breaks of what is pasted into it."
            )
        saved, old = SavedTable(name, table, rows), await self.named(user_id, name)
        await self._database.write(saving(self._database, user_id, saved))
        return saved, old

    async def delete(self, user_id: int, name: str) -> SavedTable:
        saved = await self.find(user_id, name)
        await self._database.write(deleting(user_id, saved.name))
        return saved

"""Each user's saved rolls."""

from sqlalchemy import delete, select

from bot.notation.macros import Macro
from bot.notation.text import fold
from bot.storage.database import Database, Write
from bot.storage.tables import macros


async def read_macros(database: Database, user_id: int) -> dict[str, Macro]:
    """Returns a user's macros by folded name, in order."""
    rows = await database.read(
        select(macros.c.key, macros.c.name, macros.c.dice).where(macros.c.user_id == user_id)
    )
    return dict(sorted((key, Macro(name, dice)) for key, name, dice in rows))


def saving(database: Database, user_id: int, macro: Macro) -> Write:
    row = {"user_id": user_id, "key": fold(macro.name), "name": macro.name, "dice": macro.dice}
    return Write(database.upsert(macros, "name", "dice"), row)


def deleting(user_id: int, macro: Macro) -> Write:
    return Write(delete(macros).filter_by(user_id=user_id, key=fold(macro.name)))

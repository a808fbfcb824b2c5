"""Each user's random tables."""

from sqlalchemy import delete, select

from bot.notation.macros import Macro
from bot.notation.random_tables.table import SavedTable
from bot.notation.text import fold
from bot.storage.codec import TABLE
from bot.storage.database import Database, Write
from bot.storage.tables import random_tables


async def read_table_dice(database: Database, user_id: int) -> dict[str, Macro]:
    """Returns the name and the die of each of a user's tables, by folded name and in order."""
    columns = random_tables.c.key, random_tables.c.name, random_tables.c.die
    rows = await database.read(select(*columns).filter_by(user_id=user_id))
    return dict(sorted((key, Macro(name, die)) for key, name, die in rows))


async def read_saved_table(database: Database, user_id: int, name: str) -> SavedTable | None:
    query = select(random_tables.c.content).filter_by(user_id=user_id, key=fold(name[:100]))
    rows = await database.read(query)
    return TABLE.load(rows[0][0]) if rows else None


def saving(database: Database, user_id: int, saved: SavedTable) -> Write:
    row = {"name": saved.name, "die": saved.table.die, "content": TABLE.dump(saved)}
    key = {"user_id": user_id, "key": fold(saved.name)}
    return Write(database.upsert(random_tables, *row), key | row)


def deleting(user_id: int, name: str) -> Write:
    return Write(delete(random_tables).filter_by(user_id=user_id, key=fold(name)))

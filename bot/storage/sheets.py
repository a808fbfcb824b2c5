"""Each user's saved characters and monsters, as tidy stat lines."""

from typing import Literal

from sqlalchemy import delete, select

from bot.notation.bestiary import Sheet
from bot.notation.text import fold
from bot.storage.database import Database, Write
from bot.storage.tables import sheets

Shelf = Literal["character", "monster"]


async def read_sheets(database: Database, user_id: int, shelf: Shelf) -> dict[str, Sheet]:
    """By folded name, in order."""
    rows = await database.read(
        select(sheets.c.key, sheets.c.name, sheets.c.stats).where(
            sheets.c.user_id == user_id, sheets.c.shelf == shelf
        )
    )
    return {key: Sheet(name, line) for key, name, line in sorted(map(tuple, rows))}


def saving(database: Database, user_id: int, shelf: Shelf, sheet: Sheet) -> Write:
    key = {"user_id": user_id, "shelf": shelf, "key": fold(sheet.name)}
    row = key | {"name": sheet.name, "stats": sheet.line}
    return Write(database.upsert(sheets, "name", "stats"), row)


def deleting(user_id: int, shelf: Shelf, name: str) -> Write:
    owned = (sheets.c.user_id == user_id, sheets.c.shelf == shelf)
    return Write(delete(sheets).where(*owned, sheets.c.key == fold(name)))

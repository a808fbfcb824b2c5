"""Each user's saved characters and monsters."""

from typing import Literal

from sqlalchemy import bindparam, delete, select

from bot.notation.sheet import Sheet
from bot.notation.text import fold
from bot.storage.codec import SHEET
from bot.storage.database import Database, Write
from bot.storage.tables import sheets

Shelf = Literal["character", "monster"]
_SHELF = select(sheets.c.sheet).filter_by(user_id=bindparam("user"), shelf=bindparam("shelf"))


async def read_shelf(database: Database, user_id: int, shelf: Shelf) -> list[str]:
    """Returns the sheets on a user's shelf, still encoded.

    Thousands of sheets take too long to decode on the event loop.
    """
    rows = await database.read(_SHELF, user=user_id, shelf=shelf)
    return [sheet for (sheet,) in rows]


def decoded(stored: list[str]) -> dict[str, Sheet]:
    """Decodes stored sheets, and returns them by folded name, in order."""
    loaded = [SHEET.load(sheet) for sheet in stored]
    return dict(sorted(((fold(each.name), each) for each in loaded), key=lambda pair: pair[0]))


def saving(database: Database, user_id: int, shelf: Shelf, sheet: Sheet) -> Write:
    row = {"user_id": user_id, "shelf": shelf, "key": fold(sheet.name), "sheet": SHEET.dump(sheet)}
    return Write(database.upsert(sheets, "sheet"), row)


def deleting(user_id: int, shelf: Shelf, name: str) -> Write:
    owned = (sheets.c.user_id == user_id, sheets.c.shelf == shelf)
    return Write(delete(sheets).where(*owned, sheets.c.key == fold(name)))

"""Whether the bot could start on a database and write to it. Nothing is changed."""

import os
from pathlib import Path

from sqlalchemy import delete, false

from bot.errors import CannotStart
from bot.storage.database import Database, cannot_open, sqlite_file
from bot.storage.migrate import refuse_if_newer, stored_revisions
from bot.storage.tables import synced

_IF_NEW = "Check DATABASE_URL. If the database is new, `boxcars run` sets it up."


async def check(database: Database) -> None:
    """Raises `CannotStart` if the bot could not start on the database and write to it.

    The message has the problem on one line and its remedy on the next.
    """
    if file := sqlite_file(database.url):
        _check_files(file)
    try:
        async with database.writer.begin() as connection:
            if not (stored := await connection.run_sync(stored_revisions)):
                raise CannotStart(f"It has none of Boxcars' tables.\n{_IF_NEW}")
            refuse_if_newer(stored)
            await connection.execute(delete(synced).where(false()))
    except CannotStart:
        raise
    except Exception as error:  # Each driver has its own exceptions.
        raise cannot_open(database.url, error) from error


def _check_files(file: Path) -> None:
    """Refuses a SQLite file that is missing, or that this user cannot write to or beside.

    It runs before the file is opened, since SQLite would give a read-only file read-only side
    files.
    """
    if not file.is_file():
        raise CannotStart(f"There is no file {file}.\n{_IF_NEW}")
    file = file.resolve()
    for path in (file.parent, *(Path(f"{file}{end}") for end in ("", "-shm", "-wal", "-lock"))):
        if path.exists() and not os.access(path, os.W_OK):
            raise CannotStart(f"This user can't write to {path}.\nMend its mode and owner.")

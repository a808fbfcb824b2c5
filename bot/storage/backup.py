"""A consistent copy of a SQLite database, made while the bot runs."""

import os
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path
from tempfile import TemporaryDirectory

from bot.errors import CannotStart
from bot.storage.database import async_url


def back_up(database_url: str, copy: Path) -> None:
    url = async_url(database_url)
    if url.get_backend_name() != "sqlite":
        raise CannotStart("This copies SQLite databases only.\nFor PostgreSQL, use pg_dump.")
    source = Path(url.database or "")
    if not source.is_file():
        raise CannotStart(f"There is no database at {source}.\nCheck DATABASE_URL.")
    _refuse_if_taken(copy)
    try:
        # The copy gets its name only when it is whole and on the disk.
        with TemporaryDirectory(prefix="unfinished-backup-", dir=copy.parent) as folder:
            partial = Path(folder, "partial")
            with closing(sqlite3.connect(source)) as connection:
                connection.execute("VACUUM INTO ?", (str(partial.absolute()),))
            with partial.open("r+b") as file:
                os.fsync(file.fileno())
            shutil.copymode(source, partial)
            _refuse_if_taken(copy)
            partial.rename(copy)
    except (sqlite3.Error, OSError) as error:
        raise CannotStart(f"The backup failed: {error}.\nCheck the folder and its space.") from None


def _refuse_if_taken(copy: Path) -> None:
    if copy.exists():
        raise CannotStart(f"{copy} already exists, and is left as it is.\nName a new file.")

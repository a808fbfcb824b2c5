"""The lock that keeps a SQLite file to one bot.

A second bot would answer from stale fights in its memory.
"""

import sqlite3
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager

from bot.errors import CannotStart
from bot.storage.database import cannot_open, sqlite_file


@contextmanager
def sole_use(url: str) -> Iterator[None]:
    """Keeps other bots off a SQLite database, or raises `CannotStart` if one is using it.

    It holds a transaction open on an empty database beside the real one. SQLite locks that on every
    platform, and the system lets go when the process dies. The file is never deleted, since two
    processes could then each lock a file of that name.
    """
    with ExitStack() as stack:
        if file := sqlite_file(url):
            try:
                lock = sqlite3.connect(f"{file.resolve()}-lock", timeout=1, isolation_level=None)
                stack.enter_context(closing(lock))
                # Without the write, a read-only file would pass and lock nobody out.
                lock.executescript(
                    "PRAGMA journal_mode=OFF; BEGIN EXCLUSIVE; PRAGMA user_version=1"
                )
            except sqlite3.Error as error:
                if error.sqlite_errorcode != sqlite3.SQLITE_BUSY:
                    raise cannot_open(url, error) from error
                raise CannotStart(
                    f"Another Boxcars is already using {file}.\n"
                    "Stop it first. Only PostgreSQL can be shared between processes."
                ) from None
        yield

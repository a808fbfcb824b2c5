"""An upgrade leaves the file no larger than it needs to be."""

import shutil
import sqlite3
from contextlib import closing

from sqlalchemy import event, text

from bot.storage.database import Database, sqlite_file
from bot.storage.migrate import HEAD, VERSIONS, migrate
from tests.released.restore import FOLDER


def lay_format_1(url):
    with closing(sqlite3.connect(shutil.copy(FOLDER / "format-1.sqlite", sqlite_file(url)))) as old:
        old.execute("PRAGMA journal_mode=WAL")
        # The file is so small that new tables would take up most of what the upgrade frees.
        old.executescript("CREATE TABLE spare AS SELECT zeroblob(500000); DROP TABLE spare")


async def test_the_upgrade_from_format_1_gives_its_space_back(open_services, sqlite_url):
    lay_format_1(sqlite_url)
    database = (await open_services(sqlite_url)).database
    assert await database.read(text("PRAGMA freelist_count")) == [(0,)]
    assert sqlite_file(f"{sqlite_url}-wal").stat().st_size == 0


async def test_a_file_that_cannot_be_shrunk_is_still_upgraded(sqlite_url, caplog):
    lay_format_1(sqlite_url)
    database = Database(sqlite_url)

    @event.listens_for(database.engine.sync_engine, "before_cursor_execute")
    def fail(connection, cursor, statement, *_):
        if statement == "VACUUM":
            raise sqlite3.OperationalError

    await migrate(database)
    assert await database.read(VERSIONS.select()) == [(HEAD,)] and "not shrunk" in caplog.text
    await database.close()

"""A released database, laid on SQLite or PostgreSQL just as that release left it."""

import json
import sqlite3
from contextlib import closing
from pathlib import Path

from alembic import command
from alembic.config import Config
from sqlalchemy import MetaData, insert, select, text

from bot.storage.database import Database

FOLDER = Path(__file__).parent
NAMES = sorted(each.stem for each in FOLDER.glob("format-*.sqlite"))


def seen_in(name):
    return json.loads((FOLDER / f"{name}.json").read_text())


def rows_of(name, table):
    with closing(
        sqlite3.connect(f"{(FOLDER / name).as_uri()}.sqlite?immutable=1", uri=True)
    ) as old:
        old.row_factory = sqlite3.Row
        return [dict(row) for row in old.execute(f"SELECT * FROM {table}")]


async def _run(url, work):
    database = Database(url)
    try:
        async with database.writer.begin() as connection:
            return await connection.run_sync(work)
    finally:
        await database.close()


def _tables(connection):
    metadata = MetaData()
    metadata.reflect(connection)
    return metadata.tables


async def lay(name, url, revision=None):
    """With a `revision`, the database is then migrated that far."""

    def work(connection):
        config = Config(attributes={"connection": connection})
        config.set_main_option("script_location", str(FOLDER.parents[1] / "migrations"))
        command.upgrade(config, rows_of(name, "alembic_version")[0]["version_num"])
        for key, table in _tables(connection).items():
            if key != "alembic_version" and (rows := rows_of(name, key)):
                connection.execute(insert(table), rows)
        if connection.dialect.name == "postgresql":
            connection.execute(text("SELECT setval('fights_id_seq', max(id)) FROM fights"))
        if revision:
            command.upgrade(config, revision)

    await _run(url, work)


async def dump(url):
    """Every table that is there, whatever the release."""

    def work(connection):
        tables = _tables(connection).items()
        return {key: sorted(map(repr, connection.execute(select(each)))) for key, each in tables}

    return await _run(url, work)

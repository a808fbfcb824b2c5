"""Bringing a database up to this release, at start-up."""

import logging
from pathlib import Path

from sqlalchemy import (
    Column,
    Connection,
    MetaData,
    PrimaryKeyConstraint,
    String,
    Table,
    inspect,
    select,
)

from bot.errors import CannotStart, StorageFault
from bot.storage.database import Database, cannot_open
from bot.storage.tables import metadata

log = logging.getLogger(__name__)

# The newest migration, which has the highest number. A test holds the two together.
HEAD = "0008"
# As Alembic makes it.
VERSIONS = Table(
    "alembic_version",
    MetaData(),
    Column("version_num", String(32)),
    PrimaryKeyConstraint("version_num", name="alembic_version_pkc"),
)
_PACKAGE = Path(__file__).resolve().parent.parent


async def migrate(database: Database) -> None:
    try:
        async with database.alone():
            async with database.writer.begin() as connection:
                has_migrated = await connection.run_sync(_upgrade)
            if database.is_sqlite:
                # Only now, since it rewrites the header of a file that might have been refused.
                async with database.engine.connect() as connection:
                    await connection.exec_driver_sql("PRAGMA journal_mode=WAL")
                if has_migrated:
                    await _give_back_space(database)
    except CannotStart:
        raise
    except Exception as error:
        raise cannot_open(database.url, error) from error


def refuse_if_newer(stored: list[str]) -> None:
    if max(stored, default=HEAD) > HEAD:
        raise CannotStart(
            "The database was written by a newer release of Boxcars, and is left untouched.\n"
            "Upgrade Boxcars, or restore a backup made with this release."
        )


def stored_revisions(connection: Connection) -> list[str]:
    if not inspect(connection).has_table(VERSIONS.name):
        return []
    return list(connection.scalars(select(VERSIONS)))


async def _give_back_space(database: Database) -> None:
    """Shrinks a SQLite file, which keeps the old pages of each table that a migration copied."""
    try:
        await database.empty_wal()
        async with database.connected() as connection:
            run = connection.exec_driver_sql
            free = (await run("PRAGMA freelist_count")).scalar_one()
            # A little is soon used again, and not worth rewriting the file for.
            if free * 4 > (await run("PRAGMA page_count")).scalar_one():
                await run("VACUUM")
        await database.empty_wal()
    except StorageFault:
        log.warning("The database is upgraded, but not shrunk. New rows will use its free space.")


def _upgrade(connection: Connection) -> bool:
    """Creates or migrates the tables, and returns whether any migration ran."""
    stored = stored_revisions(connection)
    if not stored:
        metadata.create_all(connection, checkfirst=False)
        VERSIONS.create(connection, checkfirst=True)
        connection.execute(VERSIONS.insert().values(version_num=HEAD))
    elif stored != [HEAD]:
        refuse_if_newer(stored)
        _run_migrations(connection)
        return True
    return False


def _run_migrations(connection: Connection) -> None:
    # Alembic would cost a running bot 10 MB, so it is loaded only when there is work for it.
    from alembic import command
    from alembic.config import Config

    packaged = _PACKAGE / "_migrations"
    scripts = packaged if packaged.is_dir() else _PACKAGE.parent / "migrations"
    config = Config(attributes={"connection": connection})
    config.set_main_option("script_location", str(scripts).replace("%", "%%"))
    command.upgrade(config, "head")

"""Bringing a database up to this release, at start-up."""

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

from bot.errors import CannotStart
from bot.storage.database import Database, cannot_open
from bot.storage.tables import metadata

# The newest migration, which has the highest number. A test holds the two together.
HEAD = "0003"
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
                await connection.run_sync(_upgrade)
            if database.is_sqlite:
                # Only now, since it rewrites the header of a file that might have been refused.
                async with database.engine.connect() as connection:
                    await connection.exec_driver_sql("PRAGMA journal_mode=WAL")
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


def _upgrade(connection: Connection) -> None:
    stored = stored_revisions(connection)
    if not stored:
        metadata.create_all(connection, checkfirst=False)
        VERSIONS.create(connection, checkfirst=True)
        connection.execute(VERSIONS.insert().values(version_num=HEAD))
    elif stored != [HEAD]:
        refuse_if_newer(stored)
        _run_migrations(connection)


def _run_migrations(connection: Connection) -> None:
    # Alembic would cost a running bot 10 MB, so it is loaded only when there is work for it.
    from alembic import command
    from alembic.config import Config

    packaged = _PACKAGE / "_migrations"
    scripts = packaged if packaged.is_dir() else _PACKAGE.parent / "migrations"
    config = Config(attributes={"connection": connection})
    config.set_main_option("script_location", str(scripts).replace("%", "%%"))
    command.upgrade(config, "head")

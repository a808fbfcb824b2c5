"""Bringing a database up to this release, at start-up."""

from pathlib import Path

from alembic import command
from alembic.config import Config
from alembic.runtime.migration import MigrationContext
from alembic.script import ScriptDirectory
from sqlalchemy import Connection

from bot.errors import CannotStart
from bot.storage.database import Database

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
        raise CannotStart(
            f"The database could not be opened: {getattr(error, 'orig', error)}\n"
            "Check DATABASE_URL, and that this user may write there."
        ) from error


def _upgrade(connection: Connection) -> None:
    packaged = _PACKAGE / "_migrations"
    scripts = packaged if packaged.is_dir() else _PACKAGE.parent / "migrations"
    config = Config(attributes={"connection": connection})
    config.set_main_option("script_location", str(scripts).replace("%", "%%"))
    known = {script.revision for script in ScriptDirectory.from_config(config).walk_revisions()}
    if not known.issuperset(MigrationContext.configure(connection).get_current_heads()):
        raise CannotStart(
            "The database was written by a newer release of Boxcars, and is left untouched.\n"
            "Upgrade Boxcars, or restore a backup made with this release."
        )
    command.upgrade(config, "head")

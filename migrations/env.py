"""Alembic's entry point: on the bot's connection at start-up, or on DATABASE_URL from a shell."""

import asyncio

from alembic import context
from sqlalchemy import Connection

from bot.config import Settings
from bot.storage.database import Database
from bot.storage.tables import metadata


def run(connection: Connection) -> None:
    context.configure(connection, target_metadata=metadata, render_as_batch=True)
    context.run_migrations()


async def run_from_shell() -> None:
    database = Database(Settings().database_url)
    try:
        async with database.writer.begin() as connection:
            await connection.run_sync(run)
    finally:
        await database.close()


if given := context.config.attributes.get("connection"):
    run(given)
else:
    asyncio.run(run_from_shell())

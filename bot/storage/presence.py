"""How a copy learns that a bot is running on PostgreSQL, even an idle one behind a pooler.

Each bot knocks: it takes a shared lock and lets go at once, again and again. A copy holds that lock
alone, and listens for anyone who waits for it. A bot that held a lock all the time would tie up one
of a pooler's connections, and a bot that is killed simply stops knocking.
"""

import asyncio
import logging
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from sqlalchemy import text
from sqlalchemy.ext.asyncio import AsyncConnection, AsyncEngine

from bot.errors import CannotStart
from bot.storage.database import async_url, open_engine

log = logging.getLogger(__name__)

_DOOR = int.from_bytes(b"knocker")
_KNOCK_SECONDS = 2
# This is long enough for two knocks, in case one is late or has to connect again.
_LISTEN_SECONDS = 5
_LOOK_SECONDS = 0.1
_GIVE_UP_SECONDS = 15
_IS_ANYONE_WAITING = text(
    "SELECT EXISTS (SELECT FROM pg_locks "
    "WHERE NOT granted AND pg_backend_pid() = ANY (pg_blocking_pids(pid)))"
)


@asynccontextmanager
async def present(url: str) -> AsyncIterator[None]:
    """Makes this process known to any copy from a PostgreSQL database. SQLite has `sole_use`."""
    if async_url(url).get_backend_name() == "sqlite":
        yield
        return
    # The engine is its own, so that a knock never queues behind the bot's commands.
    engine = open_engine(url)
    knocking = asyncio.create_task(_keep_knocking(engine))
    try:
        yield
    finally:
        knocking.cancel()
        await asyncio.wait([knocking])
        await engine.dispose()


async def refuse_if_in_use(connection: AsyncConnection) -> None:
    """Raises `CannotStart` if a bot knocks, or anything waits for this transaction's locks."""
    await connection.execute(text(f"SELECT pg_advisory_xact_lock({_DOOR})"))
    for _ in range(round(_LISTEN_SECONDS / _LOOK_SECONDS)):
        await asyncio.sleep(_LOOK_SECONDS)
        if await connection.scalar(_IS_ANYONE_WAITING):
            raise in_use()


def in_use() -> CannotStart:
    return CannotStart(
        "Another Boxcars is using the database in DATABASE_URL, so no rows were copied.\n"
        "Stop every process of the bot, and whatever restarts it, then copy again."
    )


async def _keep_knocking(engine: AsyncEngine) -> None:
    while True:
        try:
            async with asyncio.timeout(_GIVE_UP_SECONDS), engine.begin() as connection:
                run = connection.exec_driver_sql
                # The server lets go of the lock if this machine vanishes while it holds it.
                await run("SET LOCAL idle_in_transaction_session_timeout = '2s'")
                await run(f"SELECT pg_advisory_xact_lock_shared({_DOOR})")
        except Exception as error:  # An outage is reported by the commands that meet it.
            log.debug("A knock failed: %r", error)
        await asyncio.sleep(_KNOCK_SECONDS)

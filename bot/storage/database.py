"""The connection, and the one writer. Writes that are waiting share a commit."""

import asyncio
import logging
import sqlite3
from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager, nullcontext
from functools import cache
from importlib import import_module
from pathlib import Path
from typing import Any, NamedTuple

from sqlalchemy import URL, Connection, Executable, Row, Table, event, make_url, text
from sqlalchemy.dialects import sqlite
from sqlalchemy.exc import ArgumentError
from sqlalchemy.ext.asyncio import AsyncConnection, AsyncEngine, create_async_engine

from bot.errors import CannotStart, StorageFault
from bot.storage.postgres import open_postgres, tls_advice

log = logging.getLogger(__name__)

_DRIVERS = {
    "sqlite": "sqlite+aiosqlite",
    "postgresql": "postgresql+asyncpg",
    "postgres": "postgresql+asyncpg",
}
_LOCK_SECONDS = 3
# Each connection to SQLite is a thread with its own cache, and more read no faster.
_CONNECTIONS = 3
_ADVISORY_LOCK = int.from_bytes(b"boxcars")
_LOCKED = "is locked by another program"
_READ_ONLY = "is read-only"
_FULL = "is out of space"
_UNWRITABLE = "can't be written to its disk, which may be full"
_WRONG_PASSWORD = "28P01"
# The key is SQLite's primary result code or PostgreSQL's SQLSTATE, since a server's words follow
# its locale.
_FAULTS: dict[int | str | None, str] = {
    sqlite3.SQLITE_BUSY: _LOCKED,
    sqlite3.SQLITE_LOCKED: _LOCKED,
    sqlite3.SQLITE_FULL: _FULL,
    sqlite3.SQLITE_READONLY: _READ_ONLY,
    sqlite3.SQLITE_IOERR: _UNWRITABLE,
    "55P03": _LOCKED,  # lock_not_available
    "40P01": _LOCKED,  # deadlock_detected
    "53100": _FULL,  # disk_full
    "25006": _READ_ONLY,  # read_only_sql_transaction
    "58030": _UNWRITABLE,  # io_error
}
_TAKEN_KEY = (sqlite3.SQLITE_CONSTRAINT_PRIMARYKEY, sqlite3.SQLITE_CONSTRAINT_UNIQUE, "23505")
_WAL_TRIES = 20


class Write(NamedTuple):
    """One statement. Those committed together must not depend on each other's order."""

    statement: Executable
    values: dict[str, Any] | None = None


class Conflict(Exception):
    """A key was taken: another writer got there first."""


class _Waiting(NamedTuple):
    writes: Sequence[Write]
    done: asyncio.Future[None]


def async_url(url: str, called: str = "DATABASE_URL") -> URL:
    try:
        parsed = make_url(url)
        return parsed.set(drivername=_DRIVERS[parsed.get_backend_name()])
    except (ArgumentError, KeyError, ValueError):
        raise CannotStart(
            f"{called} is not one that Boxcars can use.\n"
            "Write sqlite:///boxcars.db or postgresql://user:password@host/name."
        ) from None


def sqlite_file(url: str, called: str = "DATABASE_URL") -> Path | None:
    parsed = async_url(url, called)
    if parsed.get_backend_name() != "sqlite" or parsed.database in (None, "", ":memory:"):
        return None
    return Path(str(parsed.database))


def cannot_open(url: str, error: Exception) -> CannotStart:
    advice = (
        _mode_advice(url, error)
        or tls_advice(async_url(url), error)
        or "Check DATABASE_URL, and that this user may write there."
    )
    if _code(error) == _WRONG_PASSWORD:
        advice = (
            "Check the password in DATABASE_URL. In .env, put the URL in single quotes, or Docker "
            "Compose cuts it at a $."
        )
    if isinstance(error, TypeError):
        advice = "The driver does not know that parameter. Take it out of the URL."
    return CannotStart(
        f"The database could not be opened: {getattr(error, 'orig', error)}\n{advice}"
    )


def _mode_advice(url: str, error: Exception) -> str | None:
    """Returns advice on file modes if the error is that a SQLite database is read-only.

    SQLite gives its side files the database's mode, and they keep it when that is mended.
    """
    file = sqlite_file(url)
    if file is None or _why(error) != _READ_ONLY:
        return None
    return (
        f"This user must be able to write to {file} and its folder, and to "
        f"{file.name}-shm, {file.name}-wal and {file.name}-lock if they are there."
    )


def open_engine(url: str) -> AsyncEngine:
    parsed = async_url(url)
    if parsed.get_backend_name() != "sqlite":
        return open_postgres(parsed, _LOCK_SECONDS)
    # Left to itself the driver begins late, which loses updates and lets DDL escape a rollback.
    arguments = {"isolation_level": None, "timeout": _LOCK_SECONDS}
    engine = create_async_engine(
        parsed, hide_parameters=True, pool_size=_CONNECTIONS, max_overflow=0, connect_args=arguments
    )

    @event.listens_for(engine.sync_engine, "do_connect")
    def try_the_file(_: object, __: object, args: list[Any], kwargs: dict[str, Any]) -> None:
        # The file is tried here first, since an aiosqlite thread that fails to open it outlives the
        # loop and prints a traceback.
        sqlite3.connect(*args, **kwargs).close()

    @event.listens_for(engine.sync_engine, "connect")
    def configure(connection: Any, _: object) -> None:
        connection.execute("PRAGMA synchronous=FULL")
        connection.execute("PRAGMA secure_delete=ON")
        # The cache is 256 KB. It can be small, since the system caches the file too.
        connection.execute("PRAGMA cache_size=-256")
        # A checkpoint comes only every 4,000 pages, since commands wait for it, and a commit is as
        # durable without one.
        connection.execute("PRAGMA wal_autocheckpoint=4000")

    @event.listens_for(engine.sync_engine, "begin")
    def begin(connection: Connection) -> None:
        if connection.get_execution_options().get("writing"):
            # This goes straight to the driver, since a cursor takes three trips to the thread.
            driver: Any = connection.connection.dbapi_connection
            driver.run_async(lambda opened: opened.execute("BEGIN IMMEDIATE"))

    return engine


class Database:
    def __init__(self, url: str) -> None:
        self.url = url
        self.engine = open_engine(url)
        self.writer = self.engine.execution_options(writing=True)
        self.is_sqlite = self.engine.dialect.name == "sqlite"
        # One connection is left for the writer, or a commit would queue behind every read.
        self._reading = asyncio.Semaphore(_CONNECTIONS - 1) if self.is_sqlite else nullcontext()
        self._waiting: list[_Waiting] = []
        self._emptying: list[asyncio.Future[bool]] = []
        self._draining: asyncio.Task[None] | None = None

    async def read(self, statement: Executable, **values: Any) -> Sequence[Row[*tuple[Any, ...]]]:
        async with self._reading, self.connected() as connection:
            return (await connection.execute(statement, values)).all()

    @asynccontextmanager
    async def connected(self) -> AsyncIterator[AsyncConnection]:
        try:
            async with self.engine.connect() as connection:
                yield connection
        except Exception as error:
            raise await self._fault(error) from error

    async def write(self, *writes: Write) -> None:
        """Commits all of the writes or none of them. They are durable when it returns."""
        done = asyncio.get_running_loop().create_future()
        self._waiting.append(_Waiting(writes, done))
        self._wake_writer()
        await done

    async def empty_wal(self) -> bool:
        """Wipes the old pages in SQLite's -wal file, or returns False if readers kept it in use.

        It takes its turn with the commits: SQLite 3.7.0 to 3.51.2 can corrupt a database if one
        connection checkpoints while another writes.
        """
        if not self.is_sqlite:
            return True
        for _ in range(_WAL_TRIES):
            emptied: asyncio.Future[bool] = asyncio.get_running_loop().create_future()
            self._emptying.append(emptied)
            self._wake_writer()
            if await emptied:
                return True
            await asyncio.sleep(0.1)
        return False

    def upsert(self, table: Table, *updated: str) -> Executable:
        """Returns an insert that, where the key is taken, updates these columns or does nothing."""
        return _upsert(self.is_sqlite, table, updated)

    @asynccontextmanager
    async def alone(self) -> AsyncIterator[None]:
        """Keeps out the other processes that share a PostgreSQL database."""
        if self.is_sqlite:
            yield
            return
        async with self.engine.begin() as connection:
            await connection.execute(text("SET LOCAL lock_timeout = 0"))
            await connection.execute(text(f"SELECT pg_advisory_xact_lock({_ADVISORY_LOCK})"))
            yield

    async def close(self) -> None:
        if self._draining:
            await asyncio.wait([self._draining])
        await self.engine.dispose()

    def _wake_writer(self) -> None:
        if self._draining is None or self._draining.done():
            self._draining = asyncio.create_task(self._drain())

    async def _drain(self) -> None:
        while self._waiting or self._emptying:
            if self._waiting:
                batch, self._waiting = self._waiting, []
                await self._commit(batch)
            if self._emptying:
                await self._checkpoint(self._emptying.pop(0))

    async def _checkpoint(self, emptied: asyncio.Future[bool]) -> None:
        try:
            async with self.connected() as connection:
                run = connection.exec_driver_sql
                # Every commit waits for as long as this waits for a reader.
                await run("PRAGMA busy_timeout = 50")
                try:
                    is_busy = (await run("PRAGMA wal_checkpoint(TRUNCATE)")).scalar()
                finally:
                    await run(f"PRAGMA busy_timeout = {_LOCK_SECONDS * 1000}")
        except StorageFault as fault:
            if not emptied.cancelled():
                emptied.set_exception(fault)
        else:
            if not emptied.cancelled():
                emptied.set_result(not is_busy)

    async def _commit(self, batch: list[_Waiting]) -> None:
        """Commits a batch of commands' writes together, and tells each command the result.

        If a statement fails, the batch is halved until only its own command fails with it.
        """
        rows: dict[Executable, list[dict[str, Any]]] = {}
        for waiting in batch:
            for statement, values in waiting.writes:
                rows.setdefault(statement, []).extend([values] if values else [])
        failure: Exception | None = None
        executing = committing = False
        try:
            async with self.writer.begin() as connection:
                executing = True
                for statement, many in rows.items():
                    await connection.execute(statement, many or None)
                executing, committing = False, True
        except Exception as error:
            # A lock would stop each half again, and only after another wait.
            if executing and len(batch) > 1 and not is_locked(error):
                await self._commit(batch[: len(batch) // 2])
                await self._commit(batch[len(batch) // 2 :])
                return
            # A server may have committed before its answer was lost.
            in_doubt = committing and not self.is_sqlite
            is_taken = _code(error) in _TAKEN_KEY
            failure = Conflict() if is_taken else await self._fault(error, in_doubt)
        for _, done in batch:
            if failure and not done.cancelled():
                done.set_exception(failure)
            elif not done.cancelled():
                done.set_result(None)

    async def _fault(self, error: Exception, in_doubt: bool = False) -> StorageFault:
        log.error("The database failed: %r", getattr(error, "orig", error))
        if advice := _mode_advice(self.url, error):
            log.error("%s", advice)
        # A connection can stay read-only or dead after its cause is mended.
        await self.engine.dispose()
        if in_doubt:
            return StorageFault(
                "The bot's database did not confirm this, so it may or may not have been saved. "
                "Check before you try again; if it goes on, tell whoever hosts the bot."
            )
        return StorageFault(
            f"The bot's database {_why(error)}, so nothing was changed. Try again in a moment; "
            "if it goes on, tell whoever hosts the bot."
        )


def is_locked(error: Exception) -> bool:
    return _why(error) == _LOCKED


def _code(error: Exception) -> int | str | None:
    """Returns SQLite's extended result code or PostgreSQL's SQLSTATE, if the error has one."""
    cause = getattr(error, "orig", error)
    return getattr(cause, "sqlite_errorcode", None) or getattr(cause, "sqlstate", None)


def _why(error: Exception) -> str:
    code = _code(error)
    # An extended result code has the primary one as its low byte.
    return _FAULTS.get(code & 0xFF if isinstance(code, int) else code, "can't be reached")


@cache
def _upsert(is_sqlite: bool, table: Table, updated: tuple[str, ...]) -> Executable:
    # Only the dialect in use is imported, so that the other stays out of memory.
    dialect = "sqlite" if is_sqlite else "postgresql"
    insert: sqlite.Insert = import_module(f"sqlalchemy.dialects.{dialect}").insert(table)
    if not updated:
        return insert.on_conflict_do_nothing()
    columns = {name: insert.excluded[name] for name in updated}
    return insert.on_conflict_do_update(index_elements=list(table.primary_key), set_=columns)

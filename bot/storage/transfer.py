"""Copying a whole database into an empty one, of either kind."""

import hashlib
from collections.abc import Iterator, Sequence
from contextlib import AsyncExitStack
from typing import Any, NamedTuple

from sqlalchemy import Connection, RowMapping, Table, func, insert, inspect, select, table, text
from sqlalchemy.ext.asyncio import AsyncConnection

from bot.errors import CannotStart
from bot.storage.database import Database, async_url, is_locked, sqlite_file
from bot.storage.lock import sole_use
from bot.storage.migrate import HEAD, VERSIONS, migrate, stored_revisions
from bot.storage.postgres import tls_advice
from bot.storage.presence import in_use, refuse_if_in_use
from bot.storage.tables import metadata

_ROWS_AT_ONCE = 500


class _Copied(NamedTuple):
    rows: int
    digest: int


async def copy_database(source_url: str, target_url: str) -> dict[str, int]:
    """Copies a database into an empty one, and returns each table's number of rows.

    The rows are committed together, once they are verified. It refuses if a bot is using the
    original, or if anything is stored there meanwhile.
    """
    file, new_file = sqlite_file(source_url), sqlite_file(target_url, "The target's URL")
    if file and not file.is_file():
        raise CannotStart(f"There is no database at {file}.\nCheck DATABASE_URL.")
    if not new_file and async_url(target_url).get_backend_name() == "sqlite":
        raise CannotStart("The target's URL names no file.\nWrite sqlite:///new.db.")
    if file and new_file and file.resolve() == new_file.resolve():
        raise CannotStart("That is the database in DATABASE_URL.\nName a new, empty one.")
    async with AsyncExitStack() as stack:
        stack.enter_context(sole_use(source_url))
        stack.enter_context(sole_use(target_url))
        source, target = Database(source_url), Database(target_url)
        stack.push_async_callback(source.close)
        stack.push_async_callback(target.close)
        try:
            return await _copy(source, target)
        except CannotStart:
            raise
        except Exception as error:
            advice = (
                tls_advice(async_url(source_url), error)
                or tls_advice(async_url(target_url), error)
                or "Check both URLs and the target's space, and try again."
            )
            raise CannotStart(
                f"The copy failed: {getattr(error, 'orig', error)}\n"
                f"The original is untouched. {advice}"
            ) from error


async def _copy(source: Database, target: Database) -> dict[str, int]:
    # On SQLite this transaction keeps writers out. On PostgreSQL it must see what they commit.
    isolation: dict[str, Any] = {} if source.is_sqlite else {"isolation_level": "READ COMMITTED"}
    async with source.writer.execution_options(**isolation).begin() as reading:
        if await reading.run_sync(stored_revisions) != [HEAD]:
            raise CannotStart(
                "The database in DATABASE_URL was not last used by this release of Boxcars.\n"
                "Check DATABASE_URL, or start this release on it once."
            )
        # The target is checked before it is migrated, so that one which is refused is not changed.
        async with target.engine.connect() as looking:
            await looking.run_sync(_refuse_unless_empty)
        if not source.is_sqlite:
            await refuse_if_in_use(reading)
        await migrate(target)
        async with target.writer.begin() as writing:
            assert reading.sync_connection
            copied = await writing.run_sync(_copy_tables, reading.sync_connection)
            if not source.is_sqlite:
                await _refuse_if_changed(reading, copied)
    return {name: each.rows for name, each in copied.items()}


async def _refuse_if_changed(reading: AsyncConnection, copied: dict[str, _Copied]) -> None:
    """Refuses unless a PostgreSQL original still holds just what was copied, and has no bot.

    Writers are kept out from here until the copy is committed.
    """
    try:
        await reading.execute(text(f"LOCK TABLE {', '.join(copied)} IN SHARE MODE"))
    except Exception as error:
        if is_locked(error):
            raise in_use() from error
        raise
    for name, (_, digest) in copied.items():
        if await reading.run_sync(_table_digest, metadata.tables[name]) != digest:
            raise CannotStart(
                f"The original's table {name} changed during the copy, so no rows were kept.\n"
                "Stop every process of the bot, and whatever else writes there, then copy again."
            )
    await refuse_if_in_use(reading)


def _refuse_unless_empty(connection: Connection) -> None:
    for name in inspect(connection).get_table_names():
        first = select(text("1")).select_from(table(name)).limit(1)
        if name != VERSIONS.name and connection.scalar(first):
            raise CannotStart(
                f"The target is not empty: its table {name} has rows. It is left as it is.\n"
                "Name a new, empty database."
            )


def _copy_tables(writing: Connection, reading: Connection) -> dict[str, _Copied]:
    done = {}
    for copied in metadata.sorted_tables:
        count = digest = 0
        for rows in _batches(reading, copied):
            writing.execute(insert(copied), [dict(row) for row in rows])
            count, digest = count + len(rows), digest + _digest(rows)
        if _table_digest(writing, copied) != digest:
            raise CannotStart(
                f"The table {copied.name} did not read back as it was written, so no rows were "
                "kept.\nCheck that the target's encoding is UTF-8, and that nothing else uses it."
            )
        done[copied.name] = _Copied(count, digest)
        # PostgreSQL's counter does not notice the ids that are given to it.
        if (
            writing.dialect.name == "postgresql"
            and (key := copied.autoincrement_column) is not None
        ):
            sequence = func.pg_get_serial_sequence(copied.name, key.name)
            writing.execute(select(func.setval(sequence, func.max(key))))
    return done


def _batches(connection: Connection, source: Table) -> Iterator[Sequence[RowMapping]]:
    with connection.execute(select(source).execution_options(yield_per=_ROWS_AT_ONCE)) as result:
        yield from result.mappings().partitions()


def _table_digest(connection: Connection, source: Table) -> int:
    return sum(map(_digest, _batches(connection, source)))


def _digest(rows: Sequence[RowMapping]) -> int:
    """Returns the sum of the rows' hashes.

    A sum does not depend on the order of the rows, which differs between databases.
    """
    hashes = (hashlib.sha256(repr(tuple(row.values())).encode()) for row in rows)
    return sum(int.from_bytes(each.digest()) for each in hashes)

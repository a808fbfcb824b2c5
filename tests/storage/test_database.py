import asyncio
import sqlite3
import threading
import zlib
from contextlib import closing

import aiosqlite
import pytest
from sqlalchemy import event, insert, select, text

from bot.errors import CannotStart, StorageFault
from bot.storage.database import Conflict, Database, Write, sqlite_file
from bot.storage.tables import Packed, synced
from tests.support.calls import open_fight, wound, wounds

ADD = insert(synced)


def row(key):
    return Write(ADD, {"application_id": key, "digest": ""})


async def keys(database):
    return sorted(key for (key,) in await database.read(select(synced.c.application_id)))


async def test_writes_that_wait_share_a_commit(services):
    database, commits = services.database, []
    event.listen(database.engine.sync_engine, "commit", commits.append)
    await asyncio.gather(*(database.write(row(key)) for key in range(200)))
    assert len(commits) == 1 and await keys(database) == list(range(200))


async def test_a_conflict_undoes_its_own_write_whole_and_no_other(services):
    database = services.database
    await database.write(row(1))
    writes = database.write(row(2)), database.write(row(3), row(1)), database.write(row(4))
    results = await asyncio.gather(*writes, return_exceptions=True)
    assert [type(each) for each in results] == [type(None), Conflict, type(None)]
    assert await keys(database) == [1, 2, 4]


async def test_sqlite_syncs_every_commit_to_disk(open_services, sqlite_url):
    database = (await open_services(sqlite_url)).database
    assert await database.read(text("PRAGMA synchronous")) == [(2,)]
    assert await database.read(text("PRAGMA journal_mode")) == [("wal",)]


@pytest.mark.parametrize(
    ("pragma", "said"), [("query_only=ON", "is read-only"), ("max_page_count=1", "is out of space")]
)
async def test_a_read_only_or_full_database_changes_nothing_and_recovers(
    open_services, sqlite_url, pragma, said, caplog
):
    def spoil(connection, _):
        connection.execute(f"PRAGMA {pragma}")

    services = await open_services(sqlite_url)
    await open_fight(services)
    engine, acted = services.database.engine, 0
    await engine.dispose()
    event.listen(engine.sync_engine, "connect", spoil)
    with pytest.raises(StorageFault, match=f"{said}, so nothing was changed"):
        while acted < 50:  # A full file may still have room in its last page.
            await wound(services)
            acted += 1
    assert await wounds(services) == acted
    assert ("boxcars.db-shm" in caplog.text) == (said == "is read-only")
    event.remove(engine.sync_engine, "connect", spoil)
    await engine.dispose()
    await wound(services)
    assert await wounds(await open_services(sqlite_url)) == acted + 1


async def test_a_restarted_postgresql_server_costs_no_command(postgres_url, open_services):
    services, admin = await open_services(postgres_url), await open_services(postgres_url)
    await open_fight(services)
    await admin.database.read(
        text(
            "SELECT pg_terminate_backend(pid, 5000) FROM pg_stat_activity "
            "WHERE datname = current_database() AND pid <> pg_backend_pid()"
        )
    )
    await wound(services)
    assert await wounds(services) == 1


@pytest.mark.parametrize("url", ["boxcars.db", "mysql://me:hunter2@127.0.0.1/db"])
def test_an_unusable_url_is_explained_and_not_repeated(url):
    with pytest.raises(CannotStart, match="Write sqlite:///") as refusal:
        Database(url)
    assert "hunter2" not in str(refusal.value)


@pytest.mark.parametrize(
    "faulty",
    [Write(text("INSERT INTO nowhere VALUES (1)")), Write(ADD, {"application_id": 9}), row(2**70)],
    ids=["no such table", "a missing value", "a value too large"],
)
async def test_a_statement_that_fails_takes_only_its_own_command_with_it(services, faulty):
    database = services.database
    commands = [[row(1)], [row(2), faulty], [row(3)], [row(4)]]
    writes = (database.write(*each) for each in commands)
    results = await asyncio.gather(*writes, return_exceptions=True)
    assert [type(each) for each in results] == [type(None), StorageFault, type(None), type(None)]
    assert await keys(database) == [1, 3, 4]


async def test_a_file_that_cannot_be_opened_starts_no_driver_thread(monkeypatch):
    """One that was left to stop by itself could outlive the event loop, and print a traceback."""
    started = []
    monkeypatch.setattr(aiosqlite.core, "_connection_worker_thread", started.append)
    with pytest.raises(StorageFault):
        await asyncio.wait_for(Database("sqlite:///no/such/folder.db").read(text("SELECT 1")), 60)
    assert started == []


@pytest.mark.parametrize("text", ["{}", '{"é": "%s"}' % ("ab" * 5_000), "x", ""], ids=len)
def test_a_packed_document_reads_back_and_a_long_one_shrinks(text):
    stored = Packed().process_bind_param(text, None)
    assert Packed().process_result_value(stored, None) == text
    assert len(stored) < 200


def test_a_packed_document_is_plain_zlib():
    text = '{"é": "%s"}' % ("ab" * 5_000)
    assert zlib.decompress(Packed().process_bind_param(text, None)).decode() == text
    assert Packed().process_result_value(zlib.compress(text.encode()), None) == text


async def test_a_commit_does_not_queue_behind_slow_reads(open_services, sqlite_url):
    database, finish = (await open_services(sqlite_url)).database, threading.Event()
    await database.engine.dispose()

    @event.listens_for(database.engine.sync_engine, "connect")
    def slow(connection, _):
        connection.create_function("slowly", 0, finish.wait)

    reads = asyncio.gather(*(database.read(text("SELECT slowly()")) for _ in range(10)))
    try:
        await asyncio.sleep(0)
        await asyncio.wait_for(database.write(row(1)), 20)
    finally:
        finish.set()
    assert await reads == [[(1,)]] * 10


async def test_a_writer_holds_the_file_before_its_first_statement(open_services, sqlite_url):
    database = (await open_services(sqlite_url)).database
    with closing(sqlite3.connect(sqlite_file(sqlite_url), timeout=0)) as other:
        async with database.writer.begin():
            with pytest.raises(sqlite3.OperationalError, match="locked"):
                other.execute("BEGIN IMMEDIATE")


async def test_an_error_is_not_known_by_its_words(services):
    with pytest.raises(StorageFault, match="can't be reached"):
        await services.database.write(Write(text("DELETE FROM full_readonly_lock")))


async def test_a_checkpoint_never_runs_beside_a_commit(open_services, sqlite_url):
    database, steps = (await open_services(sqlite_url)).database, []
    engine = database.engine.sync_engine
    # The writer and the checkpoint are all that use a connection here.
    event.listen(engine, "checkout", lambda *_: steps.append("taken"))
    event.listen(engine, "checkin", lambda *_: steps.append("returned"))

    async def writes():
        for key in range(20):
            await database.write(row(key))

    _, *emptied = await asyncio.gather(writes(), *(database.empty_wal() for _ in range(5)))
    assert all(emptied) and steps == ["taken", "returned"] * 25


async def test_a_reader_holds_up_the_emptying_of_the_wal_but_no_commit(open_services, sqlite_url):
    database = (await open_services(sqlite_url)).database
    await database.write(row(1))
    with closing(sqlite3.connect(sqlite_file(sqlite_url))) as reader:
        reader.execute("BEGIN")
        reader.execute("SELECT * FROM synced").fetchall()
        emptying = asyncio.create_task(database.empty_wal())
        await database.write(row(2))
        await database.write(row(3))
        assert not emptying.done()
    assert await emptying
    assert sqlite_file(f"{sqlite_url}-wal").stat().st_size == 0

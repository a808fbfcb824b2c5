import asyncio
import sqlite3
from contextlib import AsyncExitStack, closing

import pytest
from sqlalchemy import insert, select, text

from bot.errors import CannotStart
from bot.storage import presence, transfer
from bot.storage.database import Write
from bot.storage.lock import sole_use
from bot.storage.presence import present
from bot.storage.tables import fights, metadata
from bot.storage.transfer import copy_database
from tests.released.restore import dump
from tests.storage.test_database import row
from tests.support.calls import open_fight, wound, wounds

NEW = "sqlite:///new.db"


def sample(column, number):
    values = {int: 900 + number, str: f"Þórr's 🎲 {number}", bytes: bytes([0, 255, number])}
    values |= {bool: bool(number % 2), float: number / 4}
    return None if column.nullable and not number else values[column.type.python_type]


@pytest.fixture
async def source(open_services, sqlite_url, monkeypatch):
    """A fight, and more than one batch of rows in every table."""
    monkeypatch.setattr(transfer, "_ROWS_AT_ONCE", 2)
    services = await open_services(sqlite_url)
    await open_fight(services)
    await wound(services)
    for table in metadata.sorted_tables:
        rows = [{each.name: sample(each, number) for each in table.c} for number in range(5)]
        await services.database.write(*(Write(insert(table).values(row)) for row in rows))
    return sqlite_url


@pytest.fixture(params=["managed_url", "pooled_url"])
def server_url(request, monkeypatch):
    monkeypatch.setattr(presence, "_KNOCK_SECONDS", 0.05)
    monkeypatch.setattr(presence, "_LISTEN_SECONDS", 0.1)
    return request.getfixturevalue(request.param)


@pytest.fixture
async def on_server(server_url, open_services):
    """The services of a PostgreSQL database that has a fight. They do not knock."""
    services = await open_services(server_url)
    await open_fight(services)
    await services.database.write(row(1))
    return services


def listen_until_heard(patch):
    patch.setattr(presence, "_LISTEN_SECONDS", 60)


def once_the_rows_are_copied(patch, action):
    refuse_if_changed = transfer._refuse_if_changed

    async def after_action(*arguments):
        await action()
        await refuse_if_changed(*arguments)

    patch.setattr(transfer, "_refuse_if_changed", after_action)


async def assert_it_can_be_run_again(url):
    await copy_database(url, NEW)
    assert await dump(NEW) == await dump(url)


async def test_to_postgresql_and_back(source, server_url, open_services):
    before = await dump(source)
    counts = await copy_database(source, server_url)
    assert counts == {name: len(before[name]) for name in metadata.tables}
    assert await copy_database(server_url, NEW) == counts
    assert await dump(source) == await dump(server_url) == await dump(NEW) == before
    for url in (server_url, NEW):
        services = await open_services(url)
        await wound(services)
        assert await wounds(services) == 2
        await services.database.write(
            Write(insert(fights).values(channel_id=7, number=1, title=""))
        )
        added = select(fights.c.id).where(fights.c.channel_id == 7)
        assert await services.database.read(added) == [(905,)]


async def test_a_second_copy_is_refused(source):
    await copy_database(source, NEW)
    with pytest.raises(CannotStart, match="not empty"):
        await copy_database(source, NEW)


async def test_another_programs_database_is_refused_and_untouched(source, tmp_path):
    with closing(sqlite3.connect("new.db")) as other:
        other.execute("CREATE TABLE recipes AS SELECT 'soup' AS name")
    before = (tmp_path / "new.db").read_bytes()
    with pytest.raises(CannotStart, match="recipes has rows"):
        await copy_database(source, NEW)
    assert (tmp_path / "new.db").read_bytes() == before


@pytest.mark.parametrize(
    ("spoiling", "said"),
    [
        ("UPDATE synced SET digest = 'other'", "synced did not read back"),
        ("DELETE FROM synced WHERE application_id = 901", "synced did not read back"),
        ("SELECT RAISE(ABORT, 'no room')", "The copy failed: no room"),
    ],
)
async def test_a_copy_that_goes_wrong_keeps_nothing_and_can_be_run_again(
    source, open_services, spoiling, said
):
    target = (await open_services(NEW)).database
    empty = await dump(NEW)
    trigger = f"CREATE TRIGGER spoil AFTER INSERT ON synced BEGIN {spoiling}; END"
    await target.write(Write(text(trigger)))
    with pytest.raises(CannotStart, match=said):
        await copy_database(source, NEW)
    assert await dump(NEW) == empty
    await target.write(Write(text("DROP TRIGGER spoil")))
    await copy_database(source, NEW)
    assert await dump(NEW) == await dump(source)


async def test_a_source_in_use_is_refused(source):
    with sole_use(source), pytest.raises(CannotStart, match="already using"):
        await copy_database(source, NEW)


async def test_an_idle_bot_on_postgresql_is_refused_until_its_last_shard_stops(
    server_url, on_server, monkeypatch
):
    with monkeypatch.context() as patch:
        listen_until_heard(patch)
        async with present(server_url):
            async with present(server_url):
                with pytest.raises(CannotStart, match=r"is using .*\nStop every process"):
                    await copy_database(server_url, NEW)
                await wound(on_server)
            with pytest.raises(CannotStart, match="is using"):
                await copy_database(server_url, NEW)
    await assert_it_can_be_run_again(server_url)


async def test_a_bot_is_noticed_after_its_connection_was_lost(server_url, on_server, monkeypatch):
    listen_until_heard(monkeypatch)
    others = text(
        "SELECT pg_terminate_backend(pid, 60000) FROM pg_stat_activity "
        "WHERE datname = current_database() AND pid <> pg_backend_pid()"
    )
    async with present(server_url):
        with pytest.raises(CannotStart, match="is using"):
            await copy_database(server_url, NEW)
        assert await on_server.database.read(others)
        with pytest.raises(CannotStart, match="is using"):
            await copy_database(server_url, NEW)


async def test_a_bot_that_starts_during_a_copy_is_noticed(server_url, on_server, monkeypatch):
    async with AsyncExitStack() as stack:
        patch = stack.enter_context(monkeypatch.context())

        async def start():
            listen_until_heard(patch)
            await stack.enter_async_context(present(server_url))

        once_the_rows_are_copied(patch, start)
        with pytest.raises(CannotStart, match="is using"):
            await copy_database(server_url, NEW)
    await assert_it_can_be_run_again(server_url)


@pytest.mark.parametrize(
    "change",
    ["INSERT INTO synced VALUES (2, '')", "UPDATE synced SET digest = 'new'", "DELETE FROM synced"],
)
async def test_whatever_is_stored_during_a_copy_fails_it(
    server_url, on_server, monkeypatch, change
):
    with monkeypatch.context() as patch:
        once_the_rows_are_copied(patch, lambda: on_server.database.write(Write(text(change))))
        with pytest.raises(CannotStart, match="synced changed during the copy"):
            await copy_database(server_url, NEW)
    await assert_it_can_be_run_again(server_url)


async def test_a_write_that_is_not_yet_committed_fails_a_copy(server_url, on_server, monkeypatch):
    monkeypatch.setattr("bot.storage.database._LOCK_SECONDS", 1)
    async with on_server.database.writer.begin() as connection:
        await connection.execute(text("DELETE FROM synced"))
        with pytest.raises(CannotStart, match="is using"):
            await copy_database(server_url, NEW)
    await assert_it_can_be_run_again(server_url)


async def test_a_write_that_waits_for_the_last_check_fails_a_copy_and_is_stored(
    server_url, on_server, monkeypatch
):
    writes = []

    async def write_and_listen(connection):
        writes.append(asyncio.create_task(wound(on_server)))
        await presence.refuse_if_in_use(connection)

    async def arm():
        listen_until_heard(monkeypatch)
        monkeypatch.setattr(transfer, "refuse_if_in_use", write_and_listen)

    once_the_rows_are_copied(monkeypatch, arm)
    with pytest.raises(CannotStart, match="is using"):
        await copy_database(server_url, NEW)
    await asyncio.gather(*writes)
    assert await wounds(on_server) == 1


async def test_a_target_that_cannot_be_verified_is_explained(source, managed_url):
    with pytest.raises(CannotStart, match="sslrootcert=FILE"):
        await copy_database(source, f"{managed_url}?sslmode=require&channel_binding=require")


async def test_a_source_of_another_release_is_refused(source, open_services):
    database = (await open_services(source)).database
    await database.write(Write(text("UPDATE alembic_version SET version_num = '0001'")))
    with pytest.raises(CannotStart, match="this release"):
        await copy_database(source, NEW)


@pytest.mark.parametrize(
    ("origin", "target", "said"),
    [
        ("sqlite:///gone.db", NEW, "no database"),
        ("sqlite:///boxcars.db", "new.db", "The target's URL is not"),
        ("sqlite:///boxcars.db", "sqlite://", "names no file"),
        ("sqlite:///boxcars.db", "sqlite:///./boxcars.db", "That is the database"),
    ],
)
async def test_a_wrong_url_is_explained(source, origin, target, said):
    with pytest.raises(CannotStart, match=said):
        await copy_database(origin, target)

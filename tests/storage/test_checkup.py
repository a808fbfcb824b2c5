import os

import pytest
from sqlalchemy import text

from bot.errors import CannotStart
from bot.storage.checkup import check
from bot.storage.database import Database, Write


async def refusal(url):
    database = Database(url)
    try:
        with pytest.raises(CannotStart) as raised:
            await check(database)
    finally:
        await database.close()
    return str(raised.value)


async def test_a_sound_database_passes_and_one_from_a_newer_release_does_not(services):
    await check(services.database)
    await services.database.write(Write(text("UPDATE alembic_version SET version_num = '0099'")))
    assert "newer release" in await refusal(services.database.url)


@pytest.mark.parametrize("name", ["boxcars.db", "boxcars.db-shm", "boxcars.db-wal"])
async def test_a_file_that_cannot_be_written_is_named(open_services, sqlite_url, monkeypatch, name):
    await check((await open_services(sqlite_url)).database)
    monkeypatch.setattr(os, "access", lambda path, mode: path.name != name)  # Root ignores modes.
    assert f"{name}.\nMend" in await refusal(sqlite_url)


async def test_a_server_that_is_empty_or_read_only_is_explained(managed_url, open_services):
    assert "sets it up" in await refusal(managed_url)
    await open_services(managed_url)
    read_only = f"{managed_url}?options=-c%20default_transaction_read_only%3Don"
    assert "read-only transaction" in await refusal(read_only)

import asyncio
import logging
import os
import random
from contextlib import AsyncExitStack

import pytest
import simcord
from hypothesis import HealthCheck, settings

from bot.config import Settings
from bot.service.services import Services
from bot.storage.migrate import migrate
from tests.support.postgres import new_database
from tests.support.room import Room

settings.register_profile(
    "seeded", derandomize=True, database=None, deadline=None, suppress_health_check=HealthCheck
)
settings.register_profile("long", settings.get_profile("seeded"), max_examples=3_000)
settings.load_profile(os.environ.get("HYPOTHESIS_PROFILE", "seeded"))


@pytest.fixture(autouse=True)
def _apart_from_real_settings(tmp_path, monkeypatch):
    """A contributor's own .env, with its token and database, must never reach a test."""
    monkeypatch.chdir(tmp_path)
    for name in Settings.model_fields:
        monkeypatch.delenv(name.upper(), raising=False)


@pytest.fixture
def sqlite_url(tmp_path):
    return f"sqlite:///{tmp_path / 'boxcars.db'}"


@pytest.fixture
def postgres_url():
    """A new database on the server that TEST_POSTGRES_URL names."""
    server = os.environ.get("TEST_POSTGRES_URL") or pytest.skip("TEST_POSTGRES_URL is not set")
    # It runs a loop of its own, since tests with no loop use it too.
    loop, stack = asyncio.new_event_loop(), AsyncExitStack()
    yield loop.run_until_complete(stack.enter_async_context(new_database(server)))
    loop.run_until_complete(stack.aclose())
    loop.close()


@pytest.fixture
def database_url(request):
    """PostgreSQL if there is one to test on, and otherwise SQLite."""
    return request.getfixturevalue(
        "postgres_url" if "TEST_POSTGRES_URL" in os.environ else "sqlite_url"
    )


@pytest.fixture
async def open_services(database_url):
    """Each call is like another process on the same database."""
    opened = []

    async def open_one(url=database_url, **settings):
        opened.append(Services(Settings(database_url=url, **settings), random.Random(1)))
        await migrate(opened[-1].database)
        return opened[-1]

    yield open_one
    for each in opened:
        await each.database.close()


@pytest.fixture
async def services(open_services):
    return await open_services()


@pytest.fixture
async def room(database_url, caplog, monkeypatch):
    # SimCord has no rate limits, and a test plays far faster than any table.
    monkeypatch.setattr("bot.delivery.follow_ups._COUNTS_FOR_SECONDS", 0)
    monkeypatch.setattr("bot.delivery.budget._A_SECOND", 1_000_000)
    room = Room(
        Settings(
            database_url=database_url, tracker_delay=0, defer_after=60, shard_count=1, rate_limit=0
        )
    )
    env = simcord.Env(room.bot, settle_timeout=60)
    await env.start()
    room.seat(env)
    yield room
    await env.shutdown()
    await room.bot.services.database.close()
    env.raise_errors()
    # The bot answers its own crashes politely, so only its log shows them.
    assert [each for each in caplog.get_records("call") if each.levelno >= logging.ERROR] == []

import pytest

from tests.standin.host import Host
from tests.standin.limits import Limits, Rate
from tests.standin.server import StandIn


@pytest.fixture
async def discord():
    """A channel's window is short, or each test would wait 5 s for its typed set-up."""
    async with StandIn(Limits(channel=Rate(5, 0.1))).serving() as server:
        yield server


@pytest.fixture
async def host(discord, tmp_path, sqlite_url):
    """Nothing is deferred unless a test asks, so that a slow machine changes no result."""
    host = Host(discord, tmp_path, database_url=sqlite_url, tracker_delay=0, defer_after=60)
    yield host
    await host.stop()
    for process in host.processes:
        for sign in ("secret", "Traceback", "Blocked"):
            assert sign not in process.log, process.log

"""What the benchmarks of the real process share."""

import re
import tempfile
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from pathlib import Path

from tests.standin.host import ROOT, Host, Process
from tests.standin.server import StandIn


def scratch() -> tempfile.TemporaryDirectory[str]:
    """Beside the checkout, since /tmp may be memory, where a sync costs nothing."""
    return tempfile.TemporaryDirectory(prefix=".bench-", dir=ROOT)


@asynccontextmanager
async def hosted(*program: str, **settings: object) -> AsyncIterator[tuple[Host, Process]]:
    """A process on a stand-in of its own."""
    with scratch() as folder:
        async with StandIn().serving() as discord:
            host = Host(discord, Path(folder), **settings)
            try:
                yield host, await host.start(program)
            finally:
                await host.stop()


def megabytes(process: Process, kind: str = "VmRSS") -> float:
    status = Path(f"/proc/{process.child.pid}/status").read_text()
    return int(re.findall(rf"{kind}:\s*(\d+)", status)[0]) / 1024

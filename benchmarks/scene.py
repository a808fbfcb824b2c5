"""What the benchmarks of the real process share."""

import asyncio
import os
import re
import tempfile
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from pathlib import Path

from tests.standin.host import ROOT, Host, Process
from tests.standin.limits import DISCORDS, Limits
from tests.standin.server import StandIn


def scratch() -> tempfile.TemporaryDirectory[str]:
    """Beside the checkout, since /tmp may be memory, where a sync costs nothing."""
    return tempfile.TemporaryDirectory(prefix=".bench-", dir=ROOT)


@asynccontextmanager
async def hosted(
    *program: str, limits: Limits = DISCORDS, **settings: object
) -> AsyncIterator[tuple[Host, Process]]:
    """A process on a stand-in of its own."""
    with scratch() as folder:
        async with StandIn(limits).serving() as discord:
            host = Host(discord, Path(folder), **settings)
            try:
                yield host, await host.start(program)
            finally:
                await host.stop()


async def settled(discord: StandIn) -> None:
    """Until the bot has sent nothing for longer than it holds a tracker or waits on a token."""
    seen = -1
    while seen < (seen := discord.requests.total()):  # noqa: ASYNC110
        await asyncio.sleep(2.2)


def cpu_seconds(process: Process) -> float:
    fields = Path(f"/proc/{process.child.pid}/stat").read_text().rpartition(")")[2].split()
    return (int(fields[11]) + int(fields[12])) / os.sysconf("SC_CLK_TCK")


def megabytes(process: Process, kind: str = "VmRSS") -> float:
    status = Path(f"/proc/{process.child.pid}/status").read_text()
    return int(re.findall(rf"{kind}:\s*(\d+)", status)[0]) / 1024

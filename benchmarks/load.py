"""Whole rounds played by clicks, under Discord's rate limits.

`python -m benchmarks.load TABLES [SECONDS]` plays one size alone.
"""

import asyncio
import math
import os
import random
import sys
import time
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from statistics import median

from benchmarks.scene import cpu_seconds, hosted, megabytes, settled
from tests.standin.host import Host
from tests.standin.limits import DISCORDS, UNLIMITED, Limiter
from tests.standin.table import NEXT, Table
from tests.support.postgres import new_database

# A crowd plays for longer than the minute in which a channel's follow-ups are counted.
TABLES, SECONDS, LONG_SECONDS = 160, 75, 180
SIZES = range(TABLES, 1_001, 80)
LATE_SECONDS = 1


@asynccontextmanager
async def with_seats(count: int, postgres: str | None) -> AsyncIterator[tuple[list[Table], Host]]:
    """Yields tables in their first step. On PostgreSQL, two processes have a shard each.

    The limits and their counts begin once every fight has, since seating is not measured.
    """
    shards = 2 if postgres else 1
    settings = {"database_url": postgres, "shard_count": 2, "shard_ids": 0} if postgres else {}
    async with hosted("bot", "run", limits=UNLIMITED, **settings) as (host, _):
        if postgres:
            await host.start(shard=1, shard_ids=1)
        tables = [Table(host.channel(100 + number, number % shards)) for number in range(count)]
        for first in range(0, count, 40):
            await asyncio.gather(*(table.seat() for table in tables[first : first + 40]))
        await settled(host.discord)
        host.discord.limiter = Limiter(DISCORDS)
        host.discord.requests.clear()
        yield tables, host


async def crowd(
    count: int, seconds: float = SECONDS, gap: float = 1, postgres: str | None = None
) -> bool:
    """Prints a row, and returns whether every card and tracker came in order and in time."""

    async def play(table: Table, delay: float) -> None:
        await asyncio.sleep(delay)
        with suppress(TimeoutError):  # A tracker that never came shows as an endless wait.
            while time.perf_counter() < began + delay + seconds:
                await table.play_step(gap, stop_at=began + delay + seconds)

    async with with_seats(count, postgres) as (tables, host):
        rng, began, discord = random.Random(count), time.perf_counter(), host.discord
        spent, own = sum(map(cpu_seconds, host.processes)), time.process_time()
        # Each starts at its own point in a round, as tables that know nothing of each other would.
        await asyncio.gather(*(play(table, rng.random() * 8 * gap) for table in tables))
        spent, own = sum(map(cpu_seconds, host.processes)) - spent, time.process_time() - own
        await settled(discord)
        memory = sum(megabytes(process, "VmHWM") for process in host.processes)
        refused, counted = discord.limiter.refused.total(), discord.limiter.counted
        follow_ups = discord.requests["follow_up"]
        disordered = [await table.is_in_order() for table in tables].count(False)
    clicks = [click for table in tables for click in table.clicks]
    cards = sorted(click.card_wait for click in clicks)
    trackers = sorted(click.tracker_wait for click in clicks if click.what == NEXT) or [0]
    is_in_time = not disordered and max(cards[-1], trackers[-1]) <= LATE_SECONDS
    print(
        f"{count:6}{seconds:8.0f}{len(clicks) / seconds:9.1f}{follow_ups / len(clicks):11.2f}"
        f"{counted / len(clicks):8.2f}{refused:5}  {_spread(cards)}  {_spread(trackers)}"
        f"{disordered:10}{spent / seconds:6.0%}{memory:5.0f}{own / seconds:9.0%}"
        f"  {'in time' if is_in_time else 'LATE'}",
        flush=True,
    )
    return is_in_time


def _spread(waits: list[float]) -> str:
    worst_hundredth = waits[math.ceil(len(waits) * 0.99) - 1]
    return "".join(f"{wait:7.2f}" for wait in (median(waits), worst_hundredth, waits[-1]))


def _heading() -> None:
    waits = f"{'median':>7}{'99%':>7}{'worst':>7}"
    print(
        f"{'for each click':>42}{'card, s':>28}{'new tracker, s':>23}{'tables out':>11}{'bot':>9}"
    )
    print(
        f"tables seconds clicks/s follow-ups counted 429s  {waits}  {waits}"
        "  of order   CPU   MB stand-in"
    )


async def report() -> None:
    """Plays one table for three minutes, and then one that clicks twice as fast."""
    _heading()
    await crowd(1, LONG_SECONDS)
    await crowd(1, gap=0.5)


async def capacity() -> None:
    """Plays more and more tables, until something is late."""
    _heading()
    served = 0
    for count in SIZES:
        if not await crowd(count):
            break
        served = count
    print(f"one process served {served} tables")


async def shards() -> None:
    """Plays a crowd on two processes, with a new database on the server in TEST_POSTGRES_URL."""
    if not (server := os.environ.get("TEST_POSTGRES_URL")):
        print("TEST_POSTGRES_URL is not set")
        return
    _heading()
    async with new_database(server) as url:
        await crowd(TABLES, postgres=url)


if __name__ == "__main__":
    _heading()
    asyncio.run(crowd(*map(int, sys.argv[1:] or [TABLES])))

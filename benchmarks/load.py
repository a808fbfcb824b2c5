"""Whole rounds played by clicks, under Discord's rate limits.

`python -m benchmarks.load TABLES [SECONDS]` plays one size alone.
"""

import asyncio
import math
import random
import sys
import time
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from statistics import median

from benchmarks.scene import cpu_seconds, hosted, megabytes, settled
from tests.standin.host import Process
from tests.standin.limits import DISCORDS, UNLIMITED, Limiter
from tests.standin.server import StandIn
from tests.standin.table import NEXT, Table

ROUNDS, TABLES, SECONDS = 3, 80, 20
SIZES = range(40, 1_001, 40)
MOST_REQUESTS, FLURRY_GOAL, CROWD_GOAL = 0.5, 1, 3


@asynccontextmanager
async def with_seats(
    count: int, **settings: object
) -> AsyncIterator[tuple[list[Table], StandIn, Process]]:
    """The limits and their counts begin once every fight has, since seating is not measured."""
    async with hosted("bot", "run", limits=UNLIMITED, **settings) as (host, process):
        tables = [Table(host.channel(100 + number)) for number in range(count)]
        for first in range(0, count, 40):
            await asyncio.gather(*(each.seat() for each in tables[first : first + 40]))
        await settled(host.discord)
        host.discord.limiter = Limiter(DISCORDS)
        yield tables, host.discord, process


async def requests() -> None:
    async with with_seats(1, tracker_delay=0) as ((table,), discord, _):
        before = discord.requests.total()
        for _ in range(2 * ROUNDS):
            await table.play_step(gap=0.4)
        await settled(discord)
    assert all(each.card for each in table.clicks), "a click was refused"
    clicks, made = len(table.clicks), discord.requests.total() - before
    print(
        f"{discord.limiter.counted / clicks:.2f} counted requests a click, of {made / clicks:.2f}"
        f" in all, with edits unmerged (goal {MOST_REQUESTS} or fewer)"
    )


async def flurry() -> None:
    async with with_seats(1) as ((table,), discord, _):
        if not table.is_players_step:
            await table.play_step(gap=1)
            await settled(discord)
        table.clicks.clear()
        await table.play_step(gap=0.4)
        await settled(discord)
    cards = " ".join(f"{each.card_wait:.2f}" for each in table.clicks)
    print(
        f"five picks 0.4 s apart, then Next: cards after {cards} s,"
        f" tracker after {table.clicks[-1].tracker_wait:.2f} s (goal {FLURRY_GOAL} s)"
    )


async def crowd(count: int, seconds: float = SECONDS) -> bool:
    """Prints a row, and returns whether it met the goals."""

    async def play(table: Table, delay: float) -> None:
        await asyncio.sleep(delay)
        with suppress(TimeoutError):  # A tracker that never came shows as an endless wait.
            while time.perf_counter() < began + delay + seconds:
                await table.play_step(gap=1, stop_at=began + delay + seconds)

    async with with_seats(count) as (tables, discord, process):
        rng, began = random.Random(count), time.perf_counter()
        spent, own = cpu_seconds(process), time.process_time()
        await asyncio.gather(*(play(each, rng.random()) for each in tables))
        took = time.perf_counter() - began
        share, own = (cpu_seconds(process) - spent) / took, (time.process_time() - own) / took
        await settled(discord)
        memory, refused = megabytes(process, "VmHWM"), discord.limiter.refused.copy()
        disordered = [await each.is_in_order() for each in tables].count(False)
    clicks = [click for table in tables for click in table.clicks]
    cards = sorted(each.card_wait for each in clicks)
    trackers = sorted(each.tracker_wait for each in clicks if each.what == NEXT) or [0]
    is_met = not (refused["global"] or disordered) and max(cards[-1], trackers[-1]) <= CROWD_GOAL
    print(
        f"{count:6}{len(clicks) / seconds:9.0f}{refused['global']:7}"
        f"{refused.total() - refused['global']:6}  {_spread(cards)}  {_spread(trackers)}"
        f"{disordered:10}{share:6.0%}{memory:5.0f}{own:9.0%}  {'met' if is_met else 'MISSED'}",
        flush=True,
    )
    return is_met


def _spread(waits: list[float]) -> str:
    worst_hundredth = waits[math.ceil(len(waits) * 0.99) - 1]
    return "".join(f"{each:7.2f}" for each in (median(waits), worst_hundredth, waits[-1]))


def _heading() -> None:
    waits = f"{'median':>7}{'99%':>7}{'worst':>7}"
    print(f"a click a second at each (goal: no global 429, cards in order, {CROWD_GOAL} s at most)")
    print(f"{'429s':>28}{'card, s':>23}{'new tracker, s':>23}{'tables out':>11}{'bot':>10}")
    print(f"tables clicks/s global other  {waits}  {waits}  of order   CPU   MB stand-in")


async def report() -> None:
    await requests()
    await flurry()
    _heading()
    await crowd(TABLES)


async def capacity() -> None:
    """More and more tables, until a goal is missed."""
    _heading()
    served = 0
    for count in SIZES:
        if not await crowd(count):
            break
        served = count
    print(f"one process served {served} tables")


if __name__ == "__main__":
    _heading()
    asyncio.run(crowd(*map(int, sys.argv[1:] or [TABLES])))

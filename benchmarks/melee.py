"""200 channels send /melee at once, each again as soon as it is answered.

Both bots answer with `interaction.response.send_message`. Boxcars also rolls the attack in a fight
of 11 combatants, commits it, and keeps its trackers, which are not held back for a lull.

The two take turns, and each figure is the median of the passes. A pass lasts until its last tracker
is shown. The processor time is the bot's whole process, with all its threads and its time in the
kernel, and leaves out the stand-in. A tracker is drawn once for all the attacks that have come
since it was last drawn, so the report also counts the requests for each attack.
"""

import asyncio
import time
from itertools import cycle, islice
from statistics import median
from typing import NamedTuple

from benchmarks.scene import cpu_seconds, hosted, megabytes, settled
from tests.standin.host import Channel, Host, Process
from tests.standin.limits import DISCORDS, UNLIMITED
from tests.support.room import PARTY

CHANNELS, COMMANDS, PASSES = 200, 10, 5
PAIRS = list(zip(PARTY, ("Ogre", "Goblin 1", "Goblin 2", "Goblin 3"), strict=True))


class Pass(NamedTuple):
    replies: float  # In a second.
    processor: float  # Seconds for each attack.
    requests: float  # For each attack, with its answer.


async def seat_eleven(channel: Channel) -> None:
    """With hit points to outlast the run, so that every command rolls."""
    await channel.do(
        "encounter start", monsters="6 goblins, ogre", surprised="nobody", party="none"
    )
    for name, stats in PARTY.items():
        await channel.do("encounter join", name=name, stats=stats)
    await channel.do("encounter edit", who="Party, Monsters", stats="hp 9000")
    await channel.do("init")


async def fight(channel: Channel, waits: list[float]) -> None:
    for attacker, target in islice(cycle(PAIRS), COMMANDS):
        sent = time.perf_counter()
        answer = await channel.do("melee", attacker=attacker, target=target, force=True)
        waits.append(time.perf_counter() - sent)
        assert "prowess" in answer.text and not answer.private, "refused or deferred"


async def one_pass(host: Host, process: Process, waits: list[float]) -> Pass:
    began, spent, sent = time.perf_counter(), cpu_seconds(process), host.discord.requests.total()
    await asyncio.gather(*(fight(channel, waits) for channel in channels(host)))
    await settled(host.discord)
    messages = (each for channel in host.discord.channels.values() for each in channel.values())
    ended = max(max([each.posted_at, *each.edited_at]) for each in messages)
    attacks = CHANNELS * COMMANDS
    return Pass(
        replies=attacks / (ended - began),
        processor=(cpu_seconds(process) - spent) / attacks,
        requests=(host.discord.requests.total() - sent) / attacks,
    )


async def next_round(host: Host) -> None:
    """Then waits for the trackers, which belong to no pass."""
    for _ in range(2):
        await asyncio.gather(*(channel.do("next") for channel in channels(host)))
    await settled(host.discord)


def channels(host: Host) -> list[Channel]:
    return [host.channel(100 + number) for number in range(CHANNELS)]


async def report() -> None:
    # Never deferred, so that on a slow machine it is still the card itself that is timed.
    # Trackers are not held back, or a pass would end with a second of idling.
    boxcars_run = hosted("bot", "run", limits=UNLIMITED, defer_after=60, tracker_delay=0)
    async with hosted("benchmarks.baseline") as (plain, baseline), boxcars_run as real:
        host, boxcars = real
        await asyncio.gather(*map(seat_eleven, channels(host)))
        await settled(host.discord)
        host.discord.limiter.limits = DISCORDS
        waits: tuple[list[float], list[float]] = ([], [])
        passes = []
        for _ in range(PASSES):
            await next_round(host)
            theirs = await one_pass(plain, baseline, waits[0])
            passes.append((theirs, await one_pass(host, boxcars, waits[1])))
        peaks = [megabytes(each, "VmHWM") for each in (baseline, boxcars)]
    bots = zip(("baseline", "Boxcars"), zip(*passes, strict=True), waits, peaks, strict=True)
    for name, own, wait, peak in bots:
        usual = Pass(*map(median, zip(*own, strict=True)))
        print(
            f"{name:9}{usual.replies:6,.0f} replies/s, slowest {max(wait):.2f} s,"
            f" {1000 * usual.processor:.2f} ms of processor and {usual.requests:.2f} requests each,"
            f" peak {peak:.0f} MB"
        )
    print(f"replies   {_spread([ours.replies / theirs.replies for theirs, ours in passes])}")
    print(f"processor {_spread([ours.processor / theirs.processor for theirs, ours in passes])}")
    print(f"memory    {peaks[1] / peaks[0]:.2f}×")


def _spread(ratios: list[float]) -> str:
    return f"{median(ratios):.2f}× ({min(ratios):.2f} to {max(ratios):.2f})"

"""200 channels send /melee at once, each again as soon as it is answered.

Both bots answer with `interaction.response.send_message`. Boxcars also keeps its trackers.
"""

import asyncio
import time
from itertools import cycle, islice
from statistics import median

from benchmarks.scene import hosted, megabytes, settled
from tests.standin.host import Channel, Host
from tests.standin.limits import DISCORDS, UNLIMITED
from tests.support.room import PARTY

CHANNELS, COMMANDS, PASSES = 200, 10, 3
PAIRS = list(zip(PARTY, ("Ogre", "Goblin 1", "Goblin 2", "Goblin 3"), strict=True))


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


async def one_pass(host: Host, waits: list[float]) -> float:
    """Replies a second, timed until the last tracker that they caused is shown."""
    began = time.perf_counter()
    await asyncio.gather(*(fight(channel, waits) for channel in channels(host)))
    await settled(host.discord)
    messages = (each for channel in host.discord.channels.values() for each in channel.values())
    ended = max(max([each.posted_at, *each.edited_at]) for each in messages)
    return CHANNELS * COMMANDS / (ended - began)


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
            passes.append((await one_pass(plain, waits[0]), await one_pass(host, waits[1])))
        peaks = [megabytes(each, "VmHWM") for each in (baseline, boxcars)]
    rates = [median(column) for column in zip(*passes, strict=True)]
    for name, rate, wait, peak in zip(("baseline", "Boxcars"), rates, waits, peaks, strict=True):
        print(f"{name:9}{rate:6,.0f} replies/s, slowest {max(wait):.2f} s, peak {peak:.0f} MB")
    ratios = [ours / theirs for theirs, ours in passes]
    spread = f"{min(ratios):.2f} to {max(ratios):.2f}"
    print(f"replies {median(ratios):.2f}× ({spread})")
    print(f"memory  {peaks[1] / peaks[0]:.2f}×")

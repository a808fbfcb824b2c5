"""Memory as fights are started, played and ended, each in a channel never seen before."""

import asyncio

from benchmarks.scene import PARTY, hosted, megabytes
from tests.standin.host import Channel

AT_ONCE, MARKS = 100, (2_500, 5_000, 7_500, 10_000)


async def whole_fight(channel: Channel) -> None:
    await channel.do("encounter start", monsters="6 goblins, ogre", surprised="nobody")
    await channel.do("encounter join", name=f"Brann of {channel.id}", stats=PARTY["Brann"])
    await channel.do("init")
    await channel.do("melee", target="Brann", attacker="Ogre", force=True)
    assert "End" in (await channel.do("encounter end")).text


async def report() -> None:
    # Unpaced, or trackers would queue far faster than Discord lets them out.
    async with hosted("bot", "run", tracker_delay=0) as (host, process):
        sizes = []
        for done in range(AT_ONCE, MARKS[-1] + 1, AT_ONCE):
            await asyncio.gather(*(whole_fight(host.channel(done + n)) for n in range(AT_ONCE)))
            host.discord.forget()
            if done in MARKS:
                sizes.append(megabytes(process))
                print(f"after {done:6,} fights {sizes[-1]:6.1f} MB, {sizes[-1] / sizes[0]:.2f}×")

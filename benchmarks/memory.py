"""Memory as fights are started, played and ended, in more channels than the bot keeps in memory."""

import asyncio

from benchmarks.scene import hosted, megabytes
from tests.standin.host import Channel
from tests.standin.limits import UNLIMITED
from tests.support.room import PARTY

AT_ONCE, CHANNELS, MARKS = 50, 1_250, (2_500, 5_000, 7_500, 10_000)


async def whole_fight(channel: Channel) -> None:
    await channel.do("encounter start", monsters="6 goblins, ogre", party="none")
    await channel.do("encounter join", name="Brann", stats=PARTY["Brann"])
    await channel.do("init")
    await channel.do("melee", target="Ogre", attacker="Brann")
    await channel.do("next")
    assert "End" in (await channel.do("encounter end")).text


async def report() -> None:
    async with hosted("bot", "run", limits=UNLIMITED, tracker_delay=0) as (host, process):
        sizes = []
        for done in range(AT_ONCE, MARKS[-1] + 1, AT_ONCE):
            channels = (host.channel(100 + (done + n) % CHANNELS) for n in range(AT_ONCE))
            await asyncio.gather(*map(whole_fight, channels))
            host.discord.forget()
            if done in MARKS:
                sizes.append(megabytes(process))
                print(f"after {done:6,} fights {sizes[-1]:6.1f} MB, {sizes[-1] / sizes[0]:.2f}×")

"""Each command acts exactly once."""

import asyncio

from tests.process.duel import BLOWS, announced, open_duel, stored


async def test_an_interaction_delivered_twice(host, discord):
    process = await host.start()
    channel = await open_duel(host.channel())
    asked = await channel.send("melee", **BLOWS)
    await discord.deliver(asked)
    await asked
    await process.kill()
    process = await host.start()
    await discord.deliver(asked)  # Now only the database remembers it.
    await channel.do("melee", **BLOWS)
    assert process.log.count("/melee in channel") == 2 and asked.answers == 1
    assert len(announced(channel)) == 2 and announced(channel) == await stored(channel)


async def test_a_double_click(host):
    await host.start()
    channel = await open_duel(host.channel())
    tracker = channel.trackers[-1]
    first, second = await asyncio.gather(*[await channel.click(tracker, "Next") for _ in range(2)])
    assert not first.private and second.private and "expired" in second.text
    steps = [each for each in (await channel.log())["events"] if each["type"] == "step"]
    assert len(steps) == 2


async def test_fifty_commands_racing_in_one_channel(host):
    await host.start()
    channel = await open_duel(host.channel())
    await asyncio.gather(*(channel.do("melee", **BLOWS) for _ in range(50)))
    rolls = await stored(channel)
    assert len(rolls) == 50 and sorted(rolls) == sorted(announced(channel))


async def test_fifty_racing_for_a_pair_that_resolves_once(host):
    await host.start()
    channel = await open_duel(host.channel())
    cal_acts = "**Party** to act" in channel.trackers[-1].text
    pair = {"attacker": "Cal", "target": "Andog"} if cal_acts else BLOWS | {"force": False}
    answers = await asyncio.gather(*(channel.do("melee", **pair) for _ in range(50)))
    assert sum("already fought" in each.text for each in answers) == 49
    assert len(await stored(channel)) == 1

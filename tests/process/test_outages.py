"""A stored roll's card arrives once, and the bot can be stopped, whatever the network does."""

import asyncio
import sys

import pytest

from tests.process.duel import BLOWS, announced, locked, open_duel, stored
from tests.standin.server import HANG_UP, until

UNAVAILABLE = (503, 0)


@pytest.mark.parametrize("when", ["faults", "afterwards"])
async def test_a_card_is_posted_late_and_once(host, discord, when):
    await host.start()
    channel = await open_duel(host.channel())
    before = discord.requests["send"]
    discord.faults["answer"] = (404, 10062)
    getattr(discord, when)["send"] = UNAVAILABLE
    await channel.send("melee", **BLOWS)
    await until(lambda: discord.requests["send"] >= before + 2)
    discord.faults.clear()
    discord.afterwards.clear()
    await until(lambda: "⚔️" in channel.trackers[-1].text)
    assert len(announced(channel)) == 1 and announced(channel) == await stored(channel)


async def test_a_slow_acknowledgement_does_not_post_the_card_twice(host, discord):
    await host.start()
    channel = await open_duel(host.channel())
    discord.afterwards["answer"] = asyncio.Event()
    await channel.do("melee", **BLOWS)
    await until(lambda: "⚔️" in channel.trackers[-1].text)
    assert len(channel.roll_cards) == 1


@pytest.mark.parametrize(
    ("when", "fault", "copies"), [("afterwards", HANG_UP, 2), ("faults", (401, 50027), 1)]
)
async def test_a_card_that_may_show_twice_says_so(host, discord, when, fault, copies):
    process = await host.start()
    channel = await open_duel(host.channel())
    await process.kill()
    await host.start(defer_after=0.05, test_lock_seconds=60)
    getattr(discord, when)["follow_up"] = fault
    old, before = channel.trackers[-1], len(discord.public(channel.id))
    with locked(host):
        await (await channel.click(old, "Next"))
    await until(lambda: old not in channel.trackers)
    cards = [each for each in discord.public(channel.id)[before:] if each not in channel.trackers]
    assert ["counts once" in each.text for each in cards] == [False, True][:copies]
    assert not any("counts once" in each.text for each in channel.trackers)


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no SIGTERM to catch")
async def test_sigterm_while_it_is_reconnecting_exits_0(host, discord):
    process = await host.start()
    await host.channel().do("roll", dice="1d6")
    discord.faults["gateway"] = asyncio.Event()
    discord.gateway.drop()
    await until(lambda: discord.requests["gateway"] == 2)
    process.child.terminate()
    assert await process.exit_code() == 0


async def test_commands_that_another_release_gave_discord_are_replaced(host, discord):
    await (await host.start()).kill()
    discord.commands[0]["version"] = "of a later release"
    await host.start()
    assert discord.requests["sync"] == 2

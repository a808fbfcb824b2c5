import asyncio
import sqlite3
import sys
from contextlib import closing

import pytest

from tests.process.duel import BLOWS, announced, open_duel, stored
from tests.standin.server import until


async def keep_fighting(channel):
    while True:
        await channel.do("melee", **BLOWS)


def is_subsequence(part, whole):
    rest = iter(whole)
    return all(each in rest for each in part)


async def test_kill_9_under_load_loses_no_announced_roll_and_half_applies_nothing(host, discord):
    process = await host.start()
    channels = await asyncio.gather(*(open_duel(host.channel(100 + n)) for n in range(20)))
    for replies in (37, 101, 64, 150):
        goal = discord.requests["answer"] + replies
        load = [asyncio.create_task(keep_fighting(channel)) for channel in channels]
        await until(lambda goal=goal: discord.requests["answer"] >= goal)
        await process.kill()
        for task in load:
            task.cancel()
        process = await host.start()
        for channel in channels:
            assert is_subsequence(announced(channel), await stored(channel))
    assert sum(len(announced(channel)) for channel in channels) > 250


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no SIGTERM to catch")
async def test_sigterm_finishes_the_commands_in_hand_and_exits_0(host, tmp_path):
    process = await host.start(test_lock_seconds=60)
    channels = [await open_duel(host.channel(100 + n)) for n in range(5)]
    with closing(sqlite3.connect(tmp_path / "boxcars.db")) as other_program:
        other_program.execute("BEGIN IMMEDIATE")
        in_hand = [await channel.send("melee", **BLOWS) for channel in channels]
        await until(lambda: process.log.count("/melee in channel") == 5)
        process.child.terminate()
        while "restarting" not in (await host.channel().do("roll", dice="1d6")).text:
            pass
        assert not any(asked.answer.done() for asked in in_hand)
    assert await process.exit_code() == 0
    await host.start()
    for channel in channels:
        assert len(announced(channel)) == 1 and announced(channel) == await stored(channel)
        assert "⚔️" in channel.trackers[-1].text


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no SIGTERM to catch")
async def test_sigterm_while_it_is_starting_exits_0(host, discord):
    discord.faults["sync"] = asyncio.Event()
    process = await host.spawn()
    await until(lambda: discord.requests["sync"])
    process.child.terminate()
    assert await process.exit_code() == 0


async def test_a_dropped_gateway_resumes_and_gets_what_it_missed(host, discord):
    await host.start()
    channel = await open_duel(host.channel())
    discord.gateway.drop()
    await channel.do("melee", **BLOWS)
    assert (discord.gateway.identified, discord.gateway.resumed) == (1, 1)
    assert len(announced(channel)) == 1 and announced(channel) == await stored(channel)

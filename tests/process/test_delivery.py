"""Discord fails, or the database is slow, and the roll still reaches the right people."""

import asyncio
import sys

import pytest

from tests.process.duel import (
    BLOWS,
    HP,
    announced,
    locked,
    open_duel,
    open_duel_and_restart,
    stored,
)
from tests.standin.server import until


@pytest.mark.parametrize("fault", [(404, 10062), (401, 50027), (500, 0)], ids=str)
async def test_a_roll_whose_reply_fails_stands_and_reaches_the_channel(host, discord, fault):
    await host.start()
    channel = await open_duel(host.channel())
    discord.faults["answer"] = fault
    await channel.send("melee", **BLOWS)
    await until(lambda: channel.roll_cards)
    discord.faults.clear()
    assert len(announced(channel)) == 1 and announced(channel) == await stored(channel)


async def test_a_private_reply_that_fails_is_never_sent_to_the_channel(host, discord):
    await host.start()
    channel = await open_duel(host.channel())
    discord.faults["answer"] = (404, 10062)
    await channel.send("encounter add", name="Troll", stats="HD 6, hp 31337")
    await until(lambda: "Troll" in channel.trackers[-1].text)
    public = [each.text for each in discord.public(channel.id)]
    assert sum("Troll" in each for each in public) == 2 and "31337" not in "".join(public)
    discord.faults.clear()
    edited = await (await channel.send("encounter edit", who="Troll", stats="AC 4"))
    assert edited.private and "31337" in edited.text


@pytest.mark.parametrize(
    ("route", "fault"),
    [
        ("edit", (429, 30046)),
        ("edit", (403, 50013)),
        ("edit", (404, 10008)),
        ("edit_follow_up", (404, 10008)),
    ],
    ids=str,
)
async def test_a_tracker_that_cannot_be_edited_is_posted_afresh_once(host, discord, route, fault):
    if route == "edit":
        channel, process = await open_duel_and_restart(host)
    else:
        process, channel = await host.start(), await open_duel(host.channel())
    old, before = channel.trackers[-1], discord.requests.copy()
    discord.faults[route] = fault
    await channel.do("melee", **BLOWS)
    await until(lambda: channel.trackers[-1] is not old)
    process.child.terminate()
    await process.exit_code()
    assert ["⚔️" in each.text for each in channel.trackers if each is not old] == [True]
    # The second edit is the one try at shrinking the old tracker.
    assert discord.requests - before == {"answer": 1, route: 2, "follow_up": 1}


async def test_the_tracker_comes_back_after_a_global_rate_limit(host, discord):
    channel, process = await open_duel_and_restart(host)
    discord.faults["edit"] = (429, 0, 3.5, True)  # Longer than an edit is waited for.
    await channel.do("melee", **BLOWS)
    await until(lambda: "Global rate limit" in process.log)
    discord.faults.clear()
    await until(lambda: ["⚔️" in each.text for each in channel.trackers] == [True])


async def test_a_tracker_that_can_go_nowhere_is_not_tried_again(host, discord):
    process = await host.start()
    channel = await open_duel(host.channel())
    before = discord.requests.copy()
    discord.faults |= dict.fromkeys(("edit_follow_up", "send", "follow_up"), (403, 50013))
    await channel.do("melee", **BLOWS)
    await until(lambda: "The tracker in channel 100 failed" in process.log)
    process.child.terminate()
    await process.exit_code()
    # A follow-up is both the first route for a new tracker and the last.
    tries = {"answer": 1, "edit_follow_up": 1, "send": 1, "follow_up": 2}
    assert discord.requests - before == tries


async def test_a_stalled_tracker_delays_no_reply_and_then_catches_up(host, discord):
    await host.start()
    channel = await open_duel(host.channel())
    released = asyncio.Event()
    discord.faults |= dict.fromkeys(("edit", "send", "edit_follow_up", "follow_up"), released)
    for _ in range(10):
        await channel.do("hp", who="Cal", change="-1")
        await channel.do("melee", **BLOWS)
    await channel.do("hp", who="Cal", change="=5")
    released.set()
    await until(lambda: f"5/{HP}" in channel.trackers[-1].text)
    assert len(channel.roll_cards) == 10


async def test_slow_work_is_deferred_privately_and_its_card_follows(host, discord):
    process = await host.start()
    channel = await open_duel(host.channel())
    await process.kill()
    await host.start(defer_after=0.05, test_lock_seconds=60)
    with locked(host):
        melee = await channel.send("melee", **BLOWS)
        add = await channel.send("encounter add", name="Troll", stats="HD 6, hp 31337")
        assert all(each.private for each in await asyncio.gather(melee, add))
        assert melee.deferred and add.deferred
    await until(lambda: channel.roll_cards and "31337" in add.answer.result().text)
    await until(lambda: "Troll" in channel.trackers[-1].text)
    assert not any("31337" in each.text for each in discord.public(channel.id))


async def test_a_locked_database_gives_a_private_error_and_recovers(host):
    await host.start()
    channel = await open_duel(host.channel())
    with locked(host):
        refusal = await channel.do("melee", **BLOWS)
    assert refusal.private and "is locked by another program, so nothing" in refusal.text
    await channel.do("melee", **BLOWS)
    assert len(announced(channel)) == 1 and announced(channel) == await stored(channel)


@pytest.mark.skipif(sys.platform != "linux", reason="Only Linux can limit a running process")
async def test_a_disk_with_no_room_gives_a_private_error_and_recovers(host):
    import resource

    process = await host.start()
    channel = await open_duel(host.channel())
    pid, unlimited = process.child.pid, resource.RLIM_INFINITY
    resource.prlimit(pid, resource.RLIMIT_FSIZE, (20_000, unlimited))
    for _ in range(2):
        refusal = await channel.do("melee", **BLOWS)
        assert refusal.private and "may be full, so nothing was changed" in refusal.text
    resource.prlimit(pid, resource.RLIMIT_FSIZE, (unlimited, unlimited))
    await channel.do("melee", **BLOWS)
    assert len(announced(channel)) == 1 and announced(channel) == await stored(channel)


async def test_a_tracker_whose_token_is_rationed_is_edited_by_the_bot(host, discord):
    await host.start()
    channel = await open_duel(host.channel())
    old = channel.trackers[-1]
    discord.faults["edit_follow_up"] = (429, 0, 600)
    await channel.do("hp", who="Cal", change="=5")
    await until(lambda: f"5/{HP}" in channel.trackers[-1].text)
    assert channel.trackers == [old]

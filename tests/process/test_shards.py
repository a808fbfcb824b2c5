import asyncio

import pytest

from bot.errors import CannotStart
from bot.storage.transfer import copy_database
from tests.process.duel import BLOWS, announced, open_duel, stored


async def test_two_processes_start_together_and_share_one_database(postgres_url, host, discord):
    def start(shard):
        return host.start(shard=shard, database_url=postgres_url, shard_count=2, shard_ids=shard)

    processes = await asyncio.gather(start(0), start(1))
    assert discord.requests["sync"] == 1
    channels = [await open_duel(host.channel(100 + shard, shard)) for shard in (0, 1)]
    await asyncio.gather(*(channel.do("melee", **BLOWS) for channel in channels * 20))
    assert [each.log.count("/melee in channel") for each in processes] == [20, 20]

    await channels[0].do("character save", name="Sera", stats="Cleric 2, hp 8")
    assert "Cleric 2, hp 8" in (await channels[1].do("character show", name="sera")).text

    # Each fight is read through the other process, as it would be after resharding.
    for shard, channel in enumerate(channels):
        rolls = await stored(host.channel(channel.id, 1 - shard))
        assert len(rolls) == 20 and sorted(rolls) == sorted(announced(channel))


async def test_a_copy_is_refused_beside_an_idle_bot_but_not_after_it_is_killed(
    postgres_url, host, sqlite_url
):
    process = await host.start(database_url=postgres_url)
    with pytest.raises(CannotStart, match="Stop every process"):
        await copy_database(postgres_url, sqlite_url)
    await process.kill()
    assert (await copy_database(postgres_url, sqlite_url))["synced"] == 1


async def test_sigterm_on_postgresql_exits_0(postgres_url, host):
    process = await host.start(database_url=postgres_url)
    process.child.terminate()
    assert await process.exit_code() == 0

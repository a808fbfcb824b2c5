import asyncio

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

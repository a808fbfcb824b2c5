from tests.process.duel import BLOWS, open_duel
from tests.standin.server import until


async def test_another_channel_is_answered_while_a_forecast_runs(host):
    """It ends after its thousand runs, and not by the clock, so a slow machine slows both alike."""
    await host.start(forecast_seconds=600)
    busy, other = [await open_duel(host.channel(number)) for number in (100, 101)]
    running = await busy.send("encounter forecast")
    waiting = await busy.do("encounter forecast")
    await until(lambda: "Waiting for a free worker: 1 ahead" in waiting.text)
    assert "Melee" in (await other.do("melee", **BLOWS)).text
    assert not running.answer.done()
    result = await running
    assert result.private and waiting.private and "stalemate" in result.text


async def test_its_own_channel_is_answered_and_its_deferred_result_stays_private(host, discord):
    await host.start(forecast_seconds=600)
    channel = await open_duel(host.channel())
    running = await channel.send("encounter forecast")
    queued = await channel.send("encounter forecast")
    waiting = await queued
    assert "Melee" in (await channel.do("melee", **BLOWS)).text
    assert not running.answer.done()
    await until(lambda: "stalemate" in waiting.text)
    assert queued.deferred and waiting.private
    assert not any("stalemate" in each.text for each in discord.public(channel.id))

from tests.process.duel import BLOWS, open_duel
from tests.standin.server import until


async def test_its_own_channel_and_another_are_answered_while_a_forecast_runs(host):
    """It ends after its thousand runs, and not by the clock, so a slow machine slows both alike."""
    await host.start(forecast_seconds=600)
    busy, other = [await open_duel(host.channel(number)) for number in (100, 101)]
    running = await busy.send("encounter forecast")
    waiting = await busy.do("encounter forecast")
    await until(lambda: "Waiting for a free worker: 1 ahead" in waiting.text)
    for channel in (busy, other):
        assert "Melee" in (await channel.do("melee", **BLOWS)).text
    assert not running.answer.done()
    result = await running
    assert result.private and waiting.private and "stalemate" in result.text


async def test_a_deferred_forecast_stays_private(host, discord):
    process = await host.start()
    channel = await open_duel(host.channel())
    await process.kill()
    await host.start(defer_after=0, forecast_seconds=0.2)
    asked = await channel.send("encounter forecast")
    result = await asked
    await until(lambda: "stalemate" in result.text)
    assert asked.deferred and result.private
    assert not any("stalemate" in each.text for each in discord.public(channel.id))

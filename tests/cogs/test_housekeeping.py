import asyncio
from types import SimpleNamespace

from bot.app import create_bot
from bot.cogs.housekeeping import Housekeeping
from bot.config import Settings


async def test_closing_the_bot_waits_for_the_sweep_that_it_cuts_short(sqlite_url):
    sweeping, steps = asyncio.Event(), []

    async def sweep(is_member, now):
        sweeping.set()
        try:
            await asyncio.Future()
        finally:
            for step in range(100):  # As the driver closes the connection of a cancelled query.
                await asyncio.sleep(0)
                steps.append(step)

    async with create_bot(Settings(database_url=sqlite_url)) as bot:
        bot.services.retention = SimpleNamespace(sweep=sweep)
        housekeeping = Housekeeping(bot, bot.services)
        await bot.add_cog(housekeeping)
        await housekeeping.on_ready()
        await sweeping.wait()
    assert len(steps) == 100

"""Four characters against six goblins, played to the end by the real engine."""

import random
import time

from benchmarks.scene import scratch
from bot.config import Settings
from bot.notation.dice import Dice
from bot.rules import SYSTEMS
from bot.rules.forecast import forecast
from bot.service.forecasts.queue import RUNS
from bot.service.services import Services
from bot.storage.migrate import migrate
from tests.support.calls import caller, join, start
from tests.support.room import PARTY


async def never_waits(ahead: int) -> None:
    raise AssertionError("Only one forecast is asked for at a time")


async def report() -> None:
    with scratch() as folder:
        settings = Settings(database_url=f"sqlite:///{folder}/bench.db", forecast_seconds=3)
        services = Services(settings, random.Random(1))
        await migrate(services.database)
        for channel, system in enumerate(SYSTEMS):
            await start(
                services, caller(channel), monsters="6 goblins", system=system, surprised="nobody"
            )
            for user, (name, stats) in enumerate(PARTY.items(), 100):
                await join(services, caller(channel, user), name, stats)
            access = await services.lookup.access(caller(channel))
            began = time.perf_counter()
            forecast(access.fight.copy, access.rules, Dice(random.Random(1)), RUNS)
            played = time.perf_counter()
            runs = (await services.forecasts.run(access, never_waits)).runs
            print(
                f"{system:4}{RUNS / (played - began):6,.0f} fights/s; through a worker, "
                f"{runs:,} runs in {time.perf_counter() - played:.2f} s (goal 1,000 in 3 s)"
            )
        await services.database.close()

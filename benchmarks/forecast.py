"""Four characters against six goblins, played to the end by the real engine."""

import random
import time

from benchmarks.scene import scratch
from bot.config import Settings
from bot.engine.options import System
from bot.notation.dice import Dice
from bot.rules.forecast import forecast
from bot.service.forecasts import RUNS
from bot.service.muster import Opening
from bot.service.services import Services
from bot.storage.migrate import migrate
from tests.support.calls import caller
from tests.support.room import PARTY

SYSTEMS: tuple[System, ...] = ("2d6", "d6")


async def never_waits(ahead: int) -> None:
    raise AssertionError("Only one forecast is asked for at a time")


async def report() -> None:
    with scratch() as folder:
        settings = Settings(database_url=f"sqlite:///{folder}/bench.db", forecast_seconds=3)
        services = Services(settings, random.Random(1))
        await migrate(services.database)
        for channel, system in enumerate(SYSTEMS):
            opening = Opening(None, "6 goblins", system, surprised="nobody")
            await services.muster.start(caller(channel), opening)
            for user, (name, stats) in enumerate(PARTY.items(), 100):
                await services.muster.join(caller(channel, user), name, stats)
            seat = await services.combat.seat(caller(channel))
            began = time.perf_counter()
            forecast(seat.fight.copy, seat.rules, Dice(random.Random(1)), RUNS)
            played = time.perf_counter()
            runs = (await services.forecasts.run(seat, never_waits)).runs
            print(
                f"{system:4}{RUNS / (played - began):6,.0f} fights/s; through a worker, "
                f"{runs:,} runs in {time.perf_counter() - played:.2f} s (goal 1,000 in 3 s)"
            )
        await services.database.close()

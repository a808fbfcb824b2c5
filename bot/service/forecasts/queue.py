"""Running forecasts, each in a process of its own, a few at a time."""

import asyncio
import sys
from asyncio.subprocess import PIPE
from collections.abc import Awaitable, Callable
from pathlib import Path
from typing import cast

import msgspec

import bot
from bot.errors import OverLimit, Refusal
from bot.rules import Options
from bot.rules.forecast import Forecast, require_contest
from bot.service.access import Access
from bot.service.forecasts.worker import Job

RUNS = 1_000
_MOST_WAITING = 10
# The worker gets this much longer, to start and to finish the step that it is in.
_GRACE_SECONDS = 10


class Forecasts:
    def __init__(self, workers: int, seconds: float) -> None:
        self._workers = workers
        self._seconds = seconds
        self._slots = asyncio.Semaphore(workers)
        self._asked = 0

    async def run(self, access: Access, on_wait: Callable[[int], Awaitable[None]]) -> Forecast:
        """Returns a forecast of the running fight, which only its GM may ask for.

        If every worker is busy, `on_wait` is told how many forecasts are ahead.
        """
        access.require_gm("see the forecast", "Try /odds for one attack.")
        require_contest(access.fight)
        job = Job(access.fight, cast(Options, access.rules.options), RUNS, self._seconds)
        ahead = self._asked
        if ahead >= self._workers + _MOST_WAITING:
            raise OverLimit(f"{ahead} forecasts are in line, which is the limit. Try again soon.")
        self._asked += 1
        try:
            if ahead >= self._workers:
                await on_wait(ahead)
            async with self._slots:
                result = await self._work(job)
        finally:
            self._asked -= 1
        if not result.runs:
            raise OverLimit(
                f"Not one run of this fight finished in {self._seconds:g} seconds. "
                "Try a smaller fight, or boxcars forecast, which has no time limit."
            )
        return result

    async def _work(self, job: Job) -> Forecast:
        worker = await asyncio.create_subprocess_exec(
            *(sys.executable, "-m", Job.__module__),
            stdin=PIPE,
            stdout=PIPE,
            cwd=Path(bot.__file__).parent.parent,
        )
        try:
            async with asyncio.timeout(self._seconds + _GRACE_SECONDS):
                output, _ = await worker.communicate(msgspec.json.encode(job))
        except TimeoutError:
            return Forecast()
        finally:
            if worker.returncode is None:
                worker.kill()
                await worker.wait()
        if worker.returncode:
            raise Refusal("The forecast stopped short. The fight is unchanged; try again.")
        return msgspec.json.decode(output, type=Forecast)

"""Runs the cases at both sizes, and prints them with the worst first."""

import gc
import logging
import tempfile
from collections.abc import Sequence
from pathlib import Path
from statistics import median

from benchmarks.every.cases import CASES
from benchmarks.every.listing import missing, with_autocompletes
from benchmarks.every.steps import Case, do
from benchmarks.every.table import Failed, table_of

USUAL, LARGE = 1, 10
PASSES = 2


async def ratios(cases: Sequence[Case], size: int) -> list[float]:
    """Returns each case's processor time, as a multiple of the baseline's."""
    times: list[list[float]] = [[] for _ in cases]
    baselines: list[list[float]] = [[] for _ in cases]
    # The database is in memory, since waiting for a disk would only make the run longer.
    with tempfile.TemporaryDirectory(dir="/dev/shm") as folder:
        async with table_of(size, Path(folder)) as table:
            # As in the running bot, the collector leaves alone what start-up has made.
            gc.freeze()
            # A case's samples are a whole pass apart, so that no slow moment spoils them all.
            for _ in range(PASSES):
                for case, own, beside in zip(cases, times, baselines, strict=True):
                    own.append(await table.time(case))
                    beside.append(await table.play(do("baseline")))
    baseline = median(map(min, baselines))
    print(f"size {size}: the baseline takes {1000 * baseline:.2f} ms", flush=True)
    return [min(own) / baseline for own in times]


async def report(words: Sequence[str] = ()) -> None:
    if absent := missing(CASES):
        raise Failed(f"benchmarks/every/cases.py has no case for: {', '.join(absent)}")
    # The channel is emptied between samples, and the bot would warn of each card that has gone.
    logging.getLogger("bot").setLevel(logging.ERROR)
    cases = with_autocompletes(CASES)
    if words:
        cases = [case for case in cases if any(word in case.name for word in words)]
    usual, large = await ratios(cases, USUAL), await ratios(cases, LARGE)
    rows = sorted(zip(large, usual, (case.name for case in cases), strict=True), reverse=True)
    print(f"{'times the baseline':48}{'usual':>7}{'tenfold':>9}{'growth':>8}")
    for at_large, at_usual, name in rows:
        print(f"{name:48}{at_usual:7.1f}{at_large:9.1f}{at_large / at_usual:8.1f}")
    print(f"{f'median of {len(cases)}':48}{median(usual):7.1f}{median(large):9.1f}")

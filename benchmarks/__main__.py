"""`python -m benchmarks [NAME...]`"""

import argparse
import asyncio
import os
import platform

from benchmarks import (
    dice,
    flow,
    forecast,
    imports,
    kills,
    load,
    melee,
    memory,
    scaling,
    stall,
    storage,
)

BENCHMARKS = {
    "load": load.report,
    "capacity": load.capacity,
    "shards": load.shards,
    "melee": melee.report,
    "memory": memory.report,
    "scaling": scaling.report,
    "stall": stall.report,
    "imports": imports.report,
    "storage": storage.report,
    "kills": kills.report,
    "dice": dice.report,
    "forecast": forecast.report,
    "flow": flow.report,
}

parser = argparse.ArgumentParser(prog="python -m benchmarks")
parser.add_argument("names", nargs="*", choices=[*BENCHMARKS, "all"], default="all")
chosen = parser.parse_args().names
print(f"Python {platform.python_version()}, {platform.machine()}, {os.cpu_count()} cores")
for name in BENCHMARKS if "all" in chosen else chosen:
    print(f"\n== {name}", flush=True)
    asyncio.run(BENCHMARKS[name]())

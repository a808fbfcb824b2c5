"""The process that plays a forecast: a job on standard input, its result on standard output."""

import random
import sys
import time

import msgspec

from bot.engine.state import Fight
from bot.notation.dice import Dice
from bot.rules import Options, rules_for
from bot.rules.forecast import forecast


class Job(msgspec.Struct):
    fight: Fight
    options: Options
    runs: int
    seconds: float


def main() -> None:
    job = msgspec.json.decode(sys.stdin.buffer.read(), type=Job)
    deadline = time.monotonic() + job.seconds
    result = forecast(
        job.fight.copy,
        rules_for(job.options),
        Dice(random.Random()),
        job.runs,
        out_of_time=lambda: time.monotonic() > deadline,
    )
    sys.stdout.buffer.write(msgspec.json.encode(result))


if __name__ == "__main__":
    main()

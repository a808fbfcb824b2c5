"""Dice expressions read, rolled and formatted, against the d20 library."""

import asyncio
import json
import os
import random
import sys
import timeit
from asyncio.subprocess import PIPE
from collections.abc import Callable
from functools import partial
from itertools import count
from pathlib import Path

EXPRESSIONS = ("1d20+6", "2d6", "4d6kh3", "2d20kl1", "(1d4+1)*2", "8d6+1d4-2", "100d6")
UNSEEN = "never the same twice"
D20 = Path(sys.prefix, "d20")


def boxcars() -> Callable[[str], object]:
    from bot.cogs.dice.cards import dice_lines
    from bot.notation.dice import Dice
    from bot.notation.expression import read_dice

    dice = Dice(random.Random())  # The generator that d20 uses.
    return lambda text: dice_lines(read_dice(text).roll(dice))


def d20() -> Callable[[str], object]:
    import d20  # type: ignore[import-not-found]

    return lambda text: str(d20.roll(text))


def rates(roll: Callable[[str], object]) -> dict[str, float]:
    serial = count()
    work: dict[str, Callable[[], object]] = {text: partial(roll, text) for text in EXPRESSIONS}
    work[UNSEEN] = lambda: roll(f"3d6+{next(serial)}")
    return {name: 1_000 / min(timeit.repeat(each, number=1_000)) for name, each in work.items()}


async def measured(library: str, **env: str) -> dict[str, float]:
    """Each in a process of its own, since d20 is installed apart."""
    child = await asyncio.create_subprocess_exec(
        sys.executable, "-m", __name__, library, stdout=PIPE, env=os.environ | env
    )
    return dict(json.loads((await child.communicate())[0]))


async def report() -> None:
    ours, theirs = await measured("boxcars"), await measured("d20", PYTHONPATH=str(D20))
    for name, rate in ours.items():
        print(f"{name:21}{rate:8,.0f}/s, d20 {theirs[name]:7,.0f}/s, {rate / theirs[name]:.1f}×")


if __name__ == "__main__":
    print(json.dumps(rates({"boxcars": boxcars, "d20": d20}[sys.argv[1]]())))

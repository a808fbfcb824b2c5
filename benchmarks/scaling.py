"""The cost of a command at the usual size and at ten times it, and of input past a limit."""

import random
import time
from collections.abc import Awaitable, Callable
from functools import partial
from operator import truediv
from statistics import median

from benchmarks.scene import scratch
from bot.cogs.encounter.log import markdown_layout
from bot.cogs.encounter.tracker import tracker
from bot.cogs.replies import public_card
from bot.config import Settings
from bot.errors import OverLimit
from bot.notation.expression import read_dice
from bot.service.requests import combat, encounter, rounds
from bot.service.services import Services
from bot.service.views.log_file import log_file
from bot.service.views.logs import read_log
from bot.service.write.combat import Undo
from bot.storage.migrate import migrate
from tests.support.calls import add, caller, join, start
from tests.support.room import PARTY

USUAL = {"combatants": 11, "commands so far": 100, "stored fights": 200}
TIMED = ("/melee", "undo", "an old log")
MELEE = combat.Attack("melee", "Ogre", "Brann", force=True)
Work = Callable[[], Awaitable[object]]


async def table(url: str, combatants: int, commands: int, fights: int) -> Services:
    services = Services(Settings(database_url=url), random.Random(1))
    await migrate(services.database)
    for _ in range(fights):
        await start(services, caller(), monsters="6 goblins, ogre")
        await services.combat.play(caller(), encounter.End())
    monsters = f"{combatants - len(PARTY) - 1} goblins, ogre"
    await start(services, caller(), monsters=monsters, surprised="nobody")
    for name, stats in PARTY.items():
        await join(services, caller(), name, stats)
    await services.combat.play(caller(), encounter.Edit("Party, Monsters", "hp 90000", None, None))
    await services.combat.play(caller(), rounds.Initiative())
    for _ in range(commands // 2):
        await melee(services)
        await services.combat.play(caller(), rounds.Next())
    return services


async def melee(services: Services) -> None:
    """With its commit, its card and its tracker."""
    public_card(await services.combat.play(caller(), MELEE))
    view = await services.lookup.view(caller().channel_id)
    assert view
    tracker(view)


async def costs(services: Services) -> tuple[float, float, float]:
    """Of /melee with the fight loaded from storage, of undoing it, and of the first fight's log."""
    services.channels.expire(caller().channel_id)
    began = time.perf_counter()
    await melee(services)
    rolled = time.perf_counter()
    await services.combat.play(caller(), Undo())
    undone = time.perf_counter()
    log = await read_log(services.channels, caller(), "1")
    await log_file(log, markdown_layout(log), 2**20)
    return rolled - began, undone - rolled, time.perf_counter() - undone


async def past_limits(services: Services) -> dict[str, Work]:
    async def roll(text: str) -> object:
        return read_dice(text).roll(services.dice)

    def adding(name: str, stats: str, count: str = "1") -> Work:
        return lambda: add(services, caller(), name, stats, count, None)

    for side in "CDEFGH":
        await add(services, caller(), side, "HD 1, 20 × bite (1d6)", "30", side)
    rules = await services.lookup.rules(caller())
    horde = combat.Attack("melee", "Party", "C, D, E, F, G, H", force=True)
    rows = "".join(f"Rat {number}: HD 1, AC 7, bite (1d3)\n" for number in range(50_000)).encode()
    return {
        "9,999 combatants": adding("Rat", "HD 1", "9999"),
        "a ninth side": lambda: add(services, caller(), "rat", "HD 1", None, "Ninth"),
        "3,780 attack rolls": lambda: services.combat.play(caller(), horde),
        "999 attacks": adding("Hydra", "HD 1, 999 × bite (1d6)"),
        "a 6,000-letter name": adding("a" * 6_000, "HD 1"),
        "a 6,000-letter stat line": adding("Rat", "HD 1, " * 1_000),
        "a 6,000-letter roll": lambda: roll("1+" * 2_999 + "1"),
        "99999d6": lambda: roll("99999d6"),
        "999d2!": lambda: roll("999d2!"),
        "90 nested brackets": lambda: roll("(" * 90 + "1" + ")" * 90),
        "a 20 MB file": partial(services.library.read_file, rows * 12, None, rules),
        "50,000 monsters": partial(services.library.read_file, rows, None, rules),
    }


async def refusal_cost(work: Work) -> float:
    began = time.perf_counter()
    try:
        await work()
    except OverLimit:
        return time.perf_counter() - began
    raise AssertionError("It was not refused")


async def report() -> None:
    sizes = [USUAL, *(USUAL | {name: 10 * size} for name, size in USUAL.items())]
    with scratch() as folder:
        tables = [
            await table(f"sqlite:///{folder}/{place}.db", *size.values())
            for place, size in enumerate(sizes)
        ]
        samples = [[await costs(each) for each in tables] for _ in range(200)]
        usual, *larger = (
            [median(column) for column in zip(*of_one, strict=True)]
            for of_one in zip(*samples, strict=True)
        )
        print(f"{USUAL}:", ", ".join(map("{} {:.1f} ms".format, TIMED, (1e3 * s for s in usual))))
        for name, taken in zip(USUAL, larger, strict=True):
            ratios = map("{} {:.2f}×".format, TIMED, map(truediv, taken, usual))
            print(f"10× {name:16}", ", ".join(ratios))
        for name, work in (await past_limits(tables[0])).items():
            cost = median([await refusal_cost(work) for _ in range(3)])
            print(f"refusing {name:25}{cost / usual[0]:8.2f}× a usual /melee")
        for each in tables:
            await each.database.close()

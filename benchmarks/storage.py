"""How much the SQLite file grows with each command, in a fight of 11 combatants."""

import random
import sqlite3
import time
from contextlib import closing
from pathlib import Path

from benchmarks.scene import scratch
from bot.config import Settings
from bot.service.requests import combat
from bot.service.requests import rounds as rounds_requests
from bot.service.services import Services
from bot.storage.migrate import migrate
from tests.support.calls import add, caller, join, start

ROUNDS = 100
PARTY = {
    "Brann": "Fighter 3, hp 900, STR 15, plate, shield, sword (1d8)",
    "Sera": "Cleric 2, hp 900, chain, shield, mace",
    "Wick": "Thief 2, hp 900, DEX 16, leather, dagger, bow",
    "Mira": "Magic-User 2, hp 900, dagger",
}


def size_of(path: Path) -> int:
    with closing(sqlite3.connect(path)) as connection:
        connection.execute("PRAGMA wal_checkpoint(TRUNCATE)")
    return path.stat().st_size


async def measure(path: Path, rounds: int) -> tuple[float, float]:
    """Bytes and seconds for each command. One in three is the whole party's melee."""
    services = Services(Settings(database_url=f"sqlite:///{path}"), random.Random(1))
    try:
        await migrate(services.database)
        await start(services, caller(), surprised="nobody", party="none")
        for name, stats in PARTY.items():
            await join(services, caller(), name, stats)
        await add(services, caller(), "Goblin", "HD 1-1, hp 900, AC 6, spear (1d6), ML 12", "6")
        await add(services, caller(), "Ogre", "HD 4+1, hp 900, AC 5, club (1d10), ML 12")
        await services.combat.play(caller(), rounds_requests.Initiative())
        before, began, commands = size_of(path), time.perf_counter(), 0
        for _ in range(rounds):
            fight = (await services.channels.peek(100)).running
            assert fight and len(fight.combatants) == 11
            for request in (
                combat.Attack("melee", "Monsters", "Party"),
                *[rounds_requests.Next()] * 2,
            ):
                await services.combat.play(caller(), request)
                commands += 1
        seconds = time.perf_counter() - began
        return (size_of(path) - before) / commands, seconds / commands
    finally:
        await services.database.close()


async def report() -> None:
    with scratch() as folder:
        size, seconds = await measure(Path(folder) / "boxcars.db", ROUNDS)
    print(f"{size / 1000:.1f} KB on disk and {seconds * 1000:.1f} ms for each command")

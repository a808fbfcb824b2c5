"""SIGKILL at a random moment of play. The next process checks what the last one left."""

import asyncio
import gc
import multiprocessing
import random
import time
from collections import Counter
from contextlib import suppress
from itertools import count
from multiprocessing.connection import Connection
from typing import NamedTuple

from benchmarks.scene import scratch
from bot.config import Settings
from bot.service.caller import Caller
from bot.service.requests import effects, encounter, party
from bot.service.requests.request import Request
from bot.service.services import Services
from bot.storage.migrate import migrate
from tests.support.calls import GM, join

KILLS, LANES, HP = 1_000, 2, 1_000
# The first is stored in the fight and its camp, and the others in the camp alone.
REQUESTS: tuple[Request, ...] = (
    effects.ChangeHp("Cal", "-1"),
    party.ChangeGold("+1", "Cal"),
    party.Award(gold=1_000),
)


class Life(NamedTuple):
    """One process's play, in a channel and a thread of its own."""

    number: int
    answered: int = 0

    def caller(self, command: int) -> Caller:
        channel, interaction = 2 * self.number, self.number * 10_000 + command
        if command >= 0 and command % len(REQUESTS):
            return Caller(GM, channel, interaction, 1_800_000_000, 1)
        return Caller(GM, channel + 1, interaction, 1_800_000_000, 1, parent_id=channel)


async def verdict(services: Services, life: Life) -> str:
    history, thread = services.channels.history, life.caller(0)
    stored = [
        await history.has_acted(life.caller(n).interaction_id) for n in range(life.answered + 1)
    ]
    if not all(stored[:-1]):
        return "lost an answered command"
    wounds, coins, awards = (sum(stored[kind :: len(REQUESTS)]) for kind in range(len(REQUESTS)))
    fight, camp = (
        await history.latest(thread.channel_id),
        await services.channels.parties.history.last_of(thread.family_id, 1),
    )
    assert fight and camp
    (fighter,), (member,) = fight.fight.combatants.values(), camp.fight.combatants.values()
    if fighter.hp != member.hp or fight.fight.party_version > camp.version:
        return "left the camp and the fight apart"
    if (member.hp, member.gold) != (HP - wounds, coins + 1_000 * awards):
        return "stored part of a command"
    return "whole, with an unanswered command stored" if stored[-1] else "whole"


def live(url: str, last: Life | None, life: Life, pipe: Connection) -> None:
    async def run() -> None:
        services = Services(Settings(database_url=url), random.Random(life.number))
        if last is None:
            await migrate(services.database)
        pipe.send(await verdict(services, last) if last else "")
        await services.combat.play(life.caller(-2), encounter.Start({}, party="none"))
        await join(services, life.caller(-1), "Cal", f"Fighter 3, hp {HP}")
        for command in count():
            await services.combat.play(life.caller(command), REQUESTS[command % len(REQUESTS)])
            pipe.send(command + 1)

    gc.disable()  # A collection would copy every page that is shared with the parent.
    asyncio.run(run())


def lane(url: str, kills: int) -> Counter[str]:
    """One process more than there are kills to check, since each checks the one before."""
    context = multiprocessing.get_context("forkserver")
    context.set_forkserver_preload([__name__])
    verdicts, last = Counter[str](), None
    for number in range(1, kills + 2):
        heard, pipe = context.Pipe(duplex=False)
        child = context.Process(target=live, args=(url, last, Life(number), pipe))
        child.start()
        pipe.close()
        with heard:
            try:
                found, answered = heard.recv(), heard.recv()
                time.sleep(random.uniform(0, 0.03))
            finally:
                child.kill()
                child.join()
            with suppress(EOFError):
                while True:
                    answered = heard.recv()
        if last:
            verdicts[found] += 1
        last = Life(number, answered)
    return verdicts


async def report() -> None:
    with scratch() as folder:
        urls = (f"sqlite:///{folder}/{each}.db" for each in range(LANES))
        lanes = await asyncio.gather(
            *(asyncio.to_thread(lane, url, KILLS // LANES) for url in urls)
        )
    verdicts = sum(lanes, Counter[str]())
    for found, times in verdicts.most_common():
        print(f"{times:5,} of {verdicts.total():,} kills: {found}")
    if not all(found.startswith("whole") for found in verdicts):
        raise SystemExit("A kill lost or damaged a command.")

"""Each command at its limits in one channel, while another channel rolls.

`python -m benchmarks.stall SCENE...` plays those scenes alone.
"""

import asyncio
import re
import sys
import time
from collections.abc import Awaitable, Callable, Iterable
from typing import Any

from benchmarks.scene import hosted, megabytes
from benchmarks.worst import DICE, ITEMS, NAMES, SPELLS, STAT_LINES, filled
from bot import limits
from tests.standin import payloads
from tests.standin.host import Channel, Host, Process
from tests.standin.limits import UNLIMITED
from tests.standin.server import Asked, Posted, until

GOAL, HOLD_GOAL = 0.5, 50  # Seconds for a roll, and milliseconds for a hold of the event loop.
MELEES, FIGHTS = 100, 1_000
_BYSTANDER, _VETERAN = 8, 9
_OPTION = 6_000  # Discord allows this many characters in an option.
_CLAWS = "HD 9, hp 99999, AC 5, 5 × claw (1d4+1)"
_WEAPONS = ", ".join(f"claw (83d6-{n})" for n in range(200, 200 + limits.ATTACKS.most))
_MONSTER = "HD 6+3, AC 4, 2 × claw (1d6) and bite (2d8), MV 120, ML 9, undead. " + "It lurks. "


class Bench:
    def __init__(self, host: Host, process: Process) -> None:
        self.host, self.discord = host, host.discord
        self.busy, self._other = host.channel(100), host.channel(101)
        self.slowest, self.longest = 0.0, (0, "")
        self._process = process

    async def measure(self, name: str, work: Awaitable[str]) -> None:
        """Rolls go on a little after the answer, for the cards and the tracker that follow it."""
        logged = len(self._process.log)
        task, waits = asyncio.ensure_future(work), []
        began = answered = time.perf_counter()
        while (sent := time.perf_counter()) < answered + 0.3 or not task.done():
            await self._other.do("roll", user=_BYSTANDER, dice="1d20")
            waits.append(time.perf_counter() - sent)
            answered = answered if task.done() else time.perf_counter()
            await asyncio.sleep(0.01)
        self.slowest = max(self.slowest, *waits)
        holds = re.findall(r"(?m)^held (\d+)", self._process.log[logged:])
        held = max(map(int, holds), default=0)
        self.longest = max(self.longest, (held, name))
        # The reply is shown, so that a refusal cannot pass for a fast command.
        said = " ".join(task.result().split())[:44]
        figures = f"{answered - began:6.2f} s{max(waits):7.2f} s{held:6} ms"
        print(f"{name:48}{figures}  {said}", flush=True)

    async def run(self, command: str, /, **options: Any) -> None:
        label = " ".join(filter(None, (command, options.get("format"))))
        await self.measure(f"/{label}", self.do(command, **options))

    async def type(
        self, command: str, option: str, patterns: Iterable[str], size: int, /, **others: str
    ) -> None:
        """Measures a command once for each pattern, filled to `size` characters."""
        for pattern in patterns:
            work = self.do(command, **others, **{option: filled(pattern, size)})
            await self.measure(f"/{command} {pattern!r}"[:47], work)

    async def do(self, command: str, /, **options: Any) -> str:
        return await _said(await self.busy.send(command, **options))

    async def click(self, label: str) -> str:
        message = await until(lambda: _with_button(self.busy, label))
        cards = len(self.busy.roll_cards)
        answer = await (await self.busy.click(message, label))
        # A click on the tracker is answered silently, and its card is posted apart.
        return await until(
            lambda: answer.text or "".join(each.text for each in self.busy.roll_cards[cards:])
        )

    async def confirm(self, question: Posted, label: str, user: int) -> str:
        """Presses a button on a private question, and waits for the answer to replace it."""
        asked = question.text
        await self.busy.click(question, label, user)
        return await until(lambda: question.text != asked and question.text)

    async def suggest(self, command: str, option: str, typed: str) -> str:
        what = payloads.autocomplete(command, option, typed)
        answer = await (await self.discord.ask(self.busy.id, what))
        return f"{len(answer.body['choices'])} choices"

    async def upload(self, data: bytes) -> str:
        what = payloads.upload("bestiary import", self.discord.attach(data), len(data))
        return await _said(await self.discord.ask(self.busy.id, what))


async def _said(asked: Asked) -> str:
    answer = await asked
    return await until(lambda: answer.text)


def _with_button(channel: Channel, label: str) -> Any:
    for message in reversed(channel.discord.public(channel.id)):
        rows = message.body.get("components") or ()
        if any(label in item.get("label", "") for row in rows for item in row["components"]):
            return message
    return None


async def dice(bench: Bench) -> None:
    await bench.run("roll", dice="1000d10000")
    await bench.do("rules set", option="exploding", value="on")
    line = f"HD 9, {_WEAPONS}"
    await bench.run("odds", attacker=line, target=line)
    await bench.run("melee", attacker=line, target=line)


async def typing(bench: Bench) -> None:
    """Sends each input of `benchmarks.worst` to the commands that read its kind."""
    bench.busy = bench.host.channel(103)
    await bench.do("party start")
    await bench.do("encounter join", name="Mira", stats="Magic-User 9, hp 99, dagger")
    block, title = limits.BLOCK.most, limits.TITLE.most
    await bench.type("roll", "dice", DICE, limits.EXPRESSION.most)
    await bench.type("bestiary save", "stats", STAT_LINES, block, name="Imp")
    await bench.type("pack change", "item", ITEMS, title, who="Mira")
    await bench.type("cast", "spell", SPELLS, title, caster="Mira")
    sheets = [f"Elf 9, gear: {each}" for each in ITEMS]
    sheets += [f"Elf 9, spells: {each}" for each in SPELLS]
    for number, sheet in enumerate(sheets):
        await bench.type("encounter join", "stats", [sheet], block, name=f"Porter {number}")
    await bench.type("bestiary show", "name", NAMES, _OPTION)
    await bench.type("encounter start", "monsters", NAMES, limits.STAT_LINE.most, party="none")
    bench.busy = bench.host.channel(100)


async def library(bench: Bench) -> None:
    names = (f"Lurking horror {n}" for n in range(limits.SHEETS.most))
    data = "".join(f"{name}: {_MONSTER}\n" for name in names).encode()
    await bench.measure("/bestiary import", bench.upload(data))
    await bench.run("bestiary list")
    await bench.run("bestiary export")
    await bench.run("bestiary show", name="Lurkin horor 77")
    await bench.type("encounter start", "monsters", NAMES[:3], limits.STAT_LINE.most, party="none")
    await bench.run("bestiary save", name="Lurking horror 1", stats=_MONSTER)
    await bench.measure("autocomplete, bestiary", bench.suggest("bestiary show", "name", "horror"))
    await bench.measure("/bestiary import, junk", bench.upload(b"A: what is it\n" * 99_999))


async def battle(bench: Bench) -> None:
    half = limits.COMBATANTS.most // 2
    await bench.run("encounter start", surprised="nobody", party="none")
    for name, side in (("Troll", "Monsters"), ("Bear", "Party")):
        await bench.run("encounter add", name=name, stats=_CLAWS, count=str(half), side=side)
    await bench.run("init")
    await bench.run("encounter edit", who="Party, Monsters", stats="AC 4")
    await bench.measure("All attack", bench.click("All attack"))
    await bench.measure("Details", bench.click("Details"))
    await bench.measure("autocomplete, target", bench.suggest("melee", "target", "r"))
    await bench.run("condition add", who="Party, Monsters", name="blessed")
    await bench.run("hp", who="Party, Monsters", change="-100d6")
    await bench.type("hp", "who", NAMES, _OPTION, change="+1")
    await bench.run("save", who="Party, Monsters", vs="breath", damage="100d6")
    await bench.run("cast", spell="Fireball", caster="Bear 1", target="Monsters")
    for command in ("encounter status", "next", "next", "encounter undo", "encounter forecast"):
        await bench.run(command)

    async def melees() -> str:
        for _ in range(MELEES):
            said = await bench.do("melee", attacker="Party", target="Monsters", force=True)
        return said

    await bench.measure(f"{MELEES} × /melee", melees())
    await bench.do("encounter edit", who="Monsters", stats="ML 8")
    await bench.run("morale", who="Monsters")
    await bench.run("encounter log", format="markdown")
    await bench.run("encounter log", format="json")
    await bench.run("encounter end")


async def camp(bench: Bench) -> None:
    bench.busy = bench.host.channel(102)
    await bench.run("party start")
    stats = "Fighter 1, hp 9999, plate, sword"
    for number in range(limits.MEMBERS.most):
        await bench.do("encounter join", name=f"Guard {number + 1}", stats=stats)
    await bench.run("hp", who="Party", change="-100d6")
    await bench.run("party rest", days=limits.REST.most)
    await bench.run("party award", xp=50_000_000, gold=50_000_000)
    await bench.run("party level", who="Party")
    await bench.run("party gold", change="+1000", who="Party")
    await bench.run("party show")
    await bench.run("party show", format="json")
    await bench.run("encounter undo")
    await bench.run("encounter start", surprised="nobody", party="rested")
    await bench.run("encounter end")


async def forgetting(bench: Bench) -> None:
    async def veteran(channel: Channel) -> None:
        for _ in range(FIGHTS // 50):
            await channel.do("encounter start", user=_VETERAN, monsters="6 goblins", party="none")
            for command in ("init", "next", "encounter end"):
                await channel.do(command, user=_VETERAN)

    await asyncio.gather(*(veteran(bench.host.channel(200 + number)) for number in range(50)))
    for user, name in ((_VETERAN, f"{FIGHTS:,} fights"), (payloads.GM, "all above")):
        question = await bench.busy.do("forget", user=user)
        await bench.measure(f"/forget, {name}", bench.confirm(question, "Forget me", user))


SCENES: dict[str, Callable[[Bench], Awaitable[None]]] = {
    scene.__name__: scene for scene in (dice, library, typing, battle, camp, forgetting)
}


async def report(names: Iterable[str] = SCENES) -> None:
    async with hosted("benchmarks.watched", "run", limits=UNLIMITED) as (host, process):
        bench = Bench(host, process)
        print(f"{'':48}{'took':>8}{'roll':>9}{'hold':>9}")
        for name in names:
            await SCENES[name](bench)
        peak = megabytes(process, "VmHWM")
    print(f"slowest roll {bench.slowest:.2f} s (goal under {GOAL} s), peak {peak:.0f} MB")
    held, name = bench.longest
    print(f"longest hold of the event loop {held} ms (goal {HOLD_GOAL} ms), by {name}")


if __name__ == "__main__":
    asyncio.run(report(sys.argv[1:] or SCENES))

"""Two fighters who outlast any test, and checks on the record of their blows."""

import re
import sqlite3
from contextlib import closing, contextmanager

from tests.standin.server import until

HP = 90_000
BLOWS = {"attacker": "Andog", "target": "Cal", "force": True}


async def open_duel(channel):
    await channel.do("encounter start", surprised="nobody", party="none")
    await channel.do("encounter add", name="Andog", stats=f"HD 3, hp {HP}")
    await channel.do("encounter join", name="Cal", stats=f"Fighter 3, hp {HP}")
    await channel.do("init")
    await until(lambda: ["round 1" in each.text for each in channel.trackers] == [True])
    return channel


async def open_duel_and_restart(host):
    """The new process holds no token for the tracker, so it must edit it as the bot."""
    first = await host.start()
    channel = await open_duel(host.channel())
    await first.kill()
    return channel, await host.start()


def announced(channel):
    """The four dice on each roll card."""
    return [tuple(map(int, re.findall(r"`(\d)`", card.text))) for card in channel.roll_cards]


async def stored(channel):
    """The four dice of each stored command, once it is seen that each was applied whole."""
    log = await channel.log()
    attacks = [event for event in log["events"] if event["type"] == "attack"]
    for each in log["combatants"]:
        taken = sum(attack["damage"] for attack in attacks if attack["defender"] == each["name"])
        assert each["hp"] == HP - taken
    pairs = zip(attacks[::2], attacks[1::2], strict=True)
    return [(*first["dice"], *second["dice"]) for first, second in pairs]


@contextmanager
def locked(host):
    with closing(sqlite3.connect(host.folder / "boxcars.db")) as other_program:
        other_program.execute("BEGIN IMMEDIATE")
        yield

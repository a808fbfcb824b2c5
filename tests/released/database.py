"""`python -m tests.released.database NAME` writes a database for later releases to open."""

import asyncio
import json
import sys
import tempfile
from pathlib import Path

import simcord

from bot.config import Settings
from bot.storage.backup import back_up
from tests.support.room import Room, controls_of

RELEASED = Path(__file__).parent
TROLL = "HD 6+3, hp 137, AC 4, 2 × claw (1d6), bite (1d10) or boulder (2d6), ML 12"
PARTY = {
    "Brann": "Fighter 3, hp 40, STR 15, HEART +1, plate +1, shield, sword +2 (1d8, legendary)",
    "Sera": "Cleric 2, hp 40, chain, shield, ring of protection +1, mace",
    "Wick": "Thief 2, hp 40, DEX 16, leather, dagger, bow",
    "Мира": "Magic-User 2, hp 40, dagger",
}

CASTERS = {
    "Brann": "Fighter 3, hp 40, THAC0 18, plate, shield, sword, owes the guild",
    "Sera": "Cleric 4, hp 40, chain, mace",
    "Wick": "Thief 2, hp 40, leather, dagger",
    "Mira": "Magic-User 3, hp 40, spells: sleep, magic missile, web",
}
HIRELING = "HD 2, hp 30, hireling, breath (1d4, fire, 2/day), afraid of water"
GHOUL = "HD 2, hp 30, claw (1d3, paralysis)"


async def play(room):
    """An ended d6 fight and a running 2d6 one, with most kinds of event between them."""
    gm, do = room.gm, room.do
    await room.save_party()
    await do(gm, "bestiary save", name="Bog Troll", stats=TROLL)
    for option, value in {"crits": "advanced", "soak": "on", "magic": "daily-hit"}.items():
        await do(gm, "rules set", option=option, value=value)
    await room.open(PARTY, "goblin, bog troll", system="d6", title="The ford")
    await do(gm, "encounter add", name="goblin", count="2")
    await do(room.brann, "melee", target="Goblin 1", power=True)
    await do(room.sera, "parry")
    await do(room.wick, "shoot", target="Bog Troll", faces=(6, 1, 1))
    await do(room.mira, "cast", spell="sleep")
    await do(gm, "melee", attacker="Goblin 2", target="Wick")
    await do(gm, "melee", attacker="Goblin 3", target="Wick")
    await do(gm, "cancel", who="Goblin 3")
    await do(gm, "hp", who="Goblin 1-2", change="-9d6")
    await do(gm, "condition add", who="Wick", name="prone", rounds=0)
    for _ in range(3):
        await do(gm, "next")
    await do(gm, "encounter edit", who="Goblin 3", side="Rebels")
    await do(gm, "encounter remove", who="Goblin 3")
    await do(gm, "encounter gm", user=room.sera)
    await do(room.sera, "encounter undo")
    await do(gm, "encounter end")

    await room.open({}, "bog troll", title="The cave")
    await do(room.brann, "melee", target="Bog Troll", faces=(2, 1, 3) * 3 + (6, 6))
    await do(room.brann, "shield", faces=(6,))
    await do(room.sera, "melee", target="Bog Troll", faces=(2, 1, 3) * 3 + (6, 6))
    await do(gm, "retreat", who="Brann", how="free")
    await do(room.brann, "melee", target="Bog Troll")
    await do(gm, "condition add", who="Wick", name="high ground")
    await do(gm, "melee", attacker="Bog Troll", target="Wick")


async def keep_a_party(room):
    """In a channel of its own: a party with all that lasts, and a thread whose fight is running.

    Returns what later releases are to find there.
    """
    gm, do = room.gm, room.do
    room.channel = parent = room.guild.create_text_channel("keep")
    thread = await room.thread()
    await do(gm, "rules set", option="trust", value="gm")
    await room.open(CASTERS, {"Wolf": "HD 2, hp 9, XP 300, smells of smoke"}, title="The gate")
    await do(room.mira, "cast", spell="sleep", target="Wolf")
    await do(gm, "encounter add", name="Hob", stats=HIRELING, side="Party")
    await do(gm, "use", power="breath", who="Hob", target="Wolf")
    for _ in range(4):
        await do(gm, "next")
    await do(gm, "condition add", who="Wick", name="poisoned", rounds=5, lasting=True)
    await do(gm, "hp", who="Party", change="-3")
    await do(gm, "hp", who="Wolf", change="=0")
    end = await do(gm, "encounter end")
    await do(gm, "party award", gold=500)
    await do(room.sera, "cast", spell="bless", target="Brann")
    await do(gm, "condition add", who="Sera", name="dizzy", rounds=6)
    await do(room.sera, "cast", spell="cure light wounds")
    at_home = await do(room.brann, "hp", who="Brann", change="=44")

    room.channel = thread
    await room.open({}, {"Ghoul": GHOUL}, title="The crypt", initiative=None)
    await do(gm, "encounter add", name="Wight", stats="HD 3, hp 14, hates light", hidden=True)
    await do(gm, "init", faces=(6, 1))
    await do(gm, "encounter remove", who="Hob")
    await do(gm, "condition add", who="Ghoul", name="prone", rounds=2)
    await do(room.mira, "cast", spell="magic missile", target="Ghoul")
    await do(room.brann, "melee", target="Ghoul", faces=(2, 1, 3, 1, 6, 6))
    in_fight = await do(room.sera, "encounter edit", who="Sera", stats="hp 50")

    # In format 2, these steps left Wick away, though no fight has him.
    room.channel = parent
    await do(gm, "party leave", who="Wick")
    room.channel = thread
    await do(gm, "hp", who="Ghoul", change="-1")
    log = await room.log()
    room.channel = parent
    await do(gm, "encounter undo")
    cards = {"award": end, "at_home": at_home, "in_fight": in_fight}
    return {
        "parent": parent.id,
        "thread": thread.id,
        "players": {each.name: each.id for each in room.players},
        "buttons": {key: controls_of(each.last)[0].custom_id for key, each in cards.items()},
        "members": await room.members(),
        "log": log,
    }


async def write(name):
    with tempfile.TemporaryDirectory() as folder:
        url = f"sqlite:///{folder}/boxcars.db"
        room = Room(
            Settings(database_url=url, tracker_delay=0, defer_after=60, shard_count=1, rate_limit=0)
        )
        async with simcord.run(room.bot) as env:
            room.seat(env)
            await play(room)
            logs = [await room.log(fight=number) for number in "12"]
            seen = {"channel": room.channel.id, "gm": room.gm.id, "sera": room.sera.id}
            seen |= {"logs": logs, "party": await keep_a_party(room)}
        await room.bot.services.database.close()
        back_up(url, RELEASED / f"{name}.sqlite")
    (RELEASED / f"{name}.json").write_text(json.dumps(seen) + "\n")


if __name__ == "__main__":
    asyncio.run(write(sys.argv[1]))

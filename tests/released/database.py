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
DELVERS = {
    "Brann": "Fighter 3, hp 40, plate, two-handed sword, 3 torches, potion of healing, 60 gp",
    "Sera": "Cleric 4, hp 40, chain, mace, lantern, 2 oil, holy water",
    "Wick": "Thief 2, hp 40, DEX 16, leather, dagger, bow, 20 arrows",
    "Mira": "Magic-User 5, hp 40, spells: shield, mirror image, magic missile, haste",
}


def ids_on(*messages):
    """The `custom_id` of each control, by its label or prompt."""
    controls = [control for message in messages for control in controls_of(message)]
    return {getattr(each, "label", None) or each.placeholder: each.custom_id for each in controls}


async def gather(room, channel_name, **options):
    """Opens a party of four with packs, in a new channel with those table options."""
    room.channel = room.guild.create_text_channel(channel_name)
    await room.do(room.gm, "party start")
    for option, value in options.items():
        await room.do(room.gm, "rules set", option=option, value=value)
    for player, (name, stats) in zip(room.players, DELVERS.items(), strict=True):
        await room.do(player, "encounter join", name=name, stats=stats)


async def play(room):
    """An ended d6 fight and a running 2d6 one, with most kinds of event between them.

    Returns the ids on the tracker and on an open hit's card.
    """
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
    hit = await do(room.sera, "melee", target="Bog Troll", faces=(2, 1, 3) * 3 + (6, 6))
    await do(gm, "retreat", who="Brann", how="free")
    await do(room.brann, "melee", target="Bog Troll")
    await do(gm, "condition add", who="Wick", name="high ground")
    await do(gm, "melee", attacker="Bog Troll", target="Wick")
    return ids_on(room.tracker, *hit.messages)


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


async def explore(room):
    """An expedition that has won a fight, earned a level, listened blind and met a wanderer."""
    gm, do = room.gm, room.do
    await gather(room, "delve")
    await do(gm, "party explore", who="Brann, Sera, Mira", wanderers="ogre; 2 goblins")
    await room.open({}, {"Rat": "HD 1, hp 1, XP 300"})
    await do(gm, "hp", who="Rat", change="=0")
    end = await do(gm, "encounter end")
    award = await do(gm, "party award", xp=4000, who="Brann")
    await do(room.brann, "pack give", item="torch", to="Sera")
    await do(gm, "hp", who="Brann", change="-9")
    await do(room.brann, "use", power="potion of healing")
    card = await do(gm, "party show")
    await room.click(room.brann, "Light", card.last)
    await do(room.sera, "cast", spell="bless", target="Brann")
    blind = await do(room.brann, "check", what="listen", faces=(1,))
    await do(room.sera, "roll", dice="1d20", blind=True)
    met = await do(gm, "party explore", turns=1, faces=(1, 1))
    cards = {"end": end, "award": award, "party": card, "blind": blind, "wanderer": met}
    return {
        "channel": room.channel.id,
        "buttons": {key: ids_on(*seen.messages) for key, seen in cards.items()},
        "members": await room.members(),
        "log": await room.log(fight="party"),
    }


async def fight_by_the_book(room):
    """A running bx fight with individual initiative, in which a slow blow is held."""
    gm, do = room.gm, room.do
    await gather(room, "vault", system="bx", initiative="individual")
    await do(room.wick, "pack change", item="silver arrow", count=5)
    await do(room.mira, "cast", spell="shield")
    await do(room.mira, "cast", spell="mirror image")
    await room.open({}, {"Wight": "HD 3, hp 60, AC 5, touch (1d4)"}, initiative=(5, 3, 6, 2, 1))
    await do(room.wick, "shoot", target="Wight", weapon="silver arrow")
    await do(gm, "next")
    await do(room.brann, "melee", target="Wight", faces=())
    await do(gm, "next")
    blind = await do(room.wick, "check", what="hide")
    deeds = await room.click(room.mira, "More…")
    cast = await room.pick(room.mira, "Action", "Cast magic missile", deeds.last)
    return {
        "channel": room.channel.id,
        "buttons": {
            "tracker": ids_on(room.tracker),
            "blind": ids_on(*blind.messages),
            "more": ids_on(deeds.last, cast.last),
        },
        "picks": {
            option.label: option.value
            for message in (deeds.last, cast.last)
            for option in controls_of(message)[0].options
        },
        "members": await room.members(),
        "log": await room.log(),
    }


async def ask_the_gm(room):
    """A strict table with a request of each kind waiting. They can be confirmed in this order."""
    gm, do = room.gm, room.do
    brann, sera, wick, mira = room.players
    await gather(room, "court")
    await do(wick, "encounter join", name="Nib", stats="Thief 1, hp 4")
    await do(wick, "encounter join", name="Odo", stats="Halfling 1, hp 4")
    await do(wick, "encounter join", name="Pike", stats="Dwarf 1, hp 9")
    await do(gm, "hp", who="Nib, Odo", change="=0")
    await do(gm, "condition add", who="Wick", name="paralyzed")
    await do(gm, "party award", xp=4000, who="Brann")
    await do(mira, "pack change", item="scroll of web")
    await do(mira, "cast", spell="shield")
    await do(gm, "rules set", option="trust", value="gm")
    asked = {
        "hp": await do(brann, "hp", who="Brann", change="=44"),
        "condition remove": await do(wick, "condition remove", who="Wick", name="paralyzed"),
        "condition add": await do(
            brann, "condition add", who="Brann", name="keen", rounds=9, effect="attack +1"
        ),
        "encounter join": await do(wick, "encounter join", name="Nib", stats="Elf 1, hp 6, shy"),
        "encounter edit": await do(mira, "encounter edit", who="Mira", stats="hp 50"),
        "party level": await do(brann, "party level", hp=55),
        "party leave": await do(wick, "party leave", who="Odo"),
        "pack change": await do(brann, "pack change", item="rope", count=2),
        "cast": await do(sera, "cast", spell="Zap (3d1)", target="Wick"),
        "use": await do(mira, "use", power="scroll of web", target="Brann"),
        "save": await do(wick, "save", vs="spells", who="Wick", fail="asleep", rounds=2, bonus=-1),
    }
    sheet = await do(mira, "party show", who="Mira")
    menu = next(each for each in controls_of(sheet.last) if ":unlearn:" in each.custom_id)
    asked["memorize"] = await room.pick(mira, menu.placeholder, menu.options[-1].label, sheet.last)
    saved = await do(wick, "character save", name="Pike", stats="Dwarf 2, hp 15")
    offer = next(each for each in saved.messages if "Update the party" in ids_on(each))
    asked["party update"] = await room.click(wick, "Update the party", offer)
    await room.open({}, "orc")
    await do(gm, "condition add", who="Pike", name="paralyzed")
    asked["encounter remove"] = await do(wick, "encounter remove", who="Pike")
    return {
        "channel": room.channel.id,
        "confirm": {kind: ids_on(*seen.messages)["Confirm"] for kind, seen in asked.items()},
        "members": await room.members(),
        "log": await room.log(),
    }


async def write(name):
    with tempfile.TemporaryDirectory() as folder:
        url = f"sqlite:///{folder}/boxcars.db"
        room = Room(
            Settings(database_url=url, tracker_delay=0, defer_after=60, shard_count=1, rate_limit=0)
        )
        async with simcord.run(room.bot) as env:
            room.seat(env)
            buttons = await play(room)
            logs = [await room.log(fight=number) for number in "12"]
            seen = {"channel": room.channel.id, "gm": room.gm.id, "sera": room.sera.id}
            seen |= {"logs": logs, "party": await keep_a_party(room)}
            seen |= {"buttons": buttons, "expedition": await explore(room)}
            seen |= {"bx": await fight_by_the_book(room), "requests": await ask_the_gm(room)}
        await room.bot.services.database.close()
        back_up(url, RELEASED / f"{name}.sqlite")
    (RELEASED / f"{name}.json").write_text(json.dumps(seen) + "\n")


if __name__ == "__main__":
    asyncio.run(write(sys.argv[1]))

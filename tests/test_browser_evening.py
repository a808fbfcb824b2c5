"""A whole evening on a phone, in which only the commands that open things are typed."""

import pytest
from playwright.async_api import expect

from bot import demo
from bot.app import create_bot
from tests.support.browser import CHROMIUM, browse
from tests.support.dice import Scripted

expect.set_options(timeout=30_000)

ROOMS = (
    {"name": "Gatehouse", "monsters": "4 goblins", "notes": "Two can fight abreast in the door."},
    {"name": "Dry well", "notes": "A loose stone hides a potion of healing."},
    {"name": "Shrine", "monsters": "ogre", "notes": "Under the altar: 900 gp, 2,000 sp, a shield."},
)
BARROW = "1-3 A cold wind blows from below; 4-5 1d4 giant rats; 6 2 skeletons"
OPENING = (2, 1, 5, 5, 2, 2)  # The distance, no surprise, and a hostile reaction.


@pytest.fixture
def dice(monkeypatch):
    scripted = Scripted()
    monkeypatch.setattr(demo, "create_bot", lambda settings, _: create_bot(settings, scripted))
    return scripted


@pytest.mark.skipif(not CHROMIUM, reason="No chromium or google-chrome is on PATH")
async def test_an_evening_of_three_rooms(dice):
    """It leaves its screenshots in screenshots/."""
    async with demo.practice_table() as table:
        await prepare(table)
        async with browse(table) as window:
            for part in (set_out, omen, doorway, dry_well, shrine, night):
                await part(window, dice)
        assert not dice.faces
        table.env.raise_errors()


async def prepare(table):
    gm, channel = table.gm, table.channel
    await gm.slash(channel, "rules set", option="system", value="bx")
    await gm.slash(channel, "rules set", option="splinter", value="on")
    for room in ROOMS:
        await gm.slash(channel, "encounter prepare", **room)
    await gm.slash(channel, "table save", name="Barrow", rows=BARROW)


async def sees(window, words):
    await expect(window.channel).to_contain_text(words)


async def set_out(window, dice):
    await window.sit_as("GM")
    await window.command("party start")
    for name in ("Sera", "Wick", "Mira", "Brann"):
        await window.sit_as(name)
        await window.press("Join")
        if name in ("Wick", "Mira"):
            await window.press("My sheet")
            await window.press("Move to the rear")
    await window.press("My sheet")
    await window.press("Add gear…")
    await window.send_form({"What goes into the pack?": "6 torches, rope"})
    await window.sit_as("GM")
    await window.command("party explore", "wanderers", "Barrow")
    await window.sit_as("Brann")
    await window.press("Light")
    await sees(window, "Brann lights a torch")
    await window.screenshot("evening-party")


async def omen(window, dice):
    await window.sit_as("GM")
    await window.press("Next turn")
    dice.load((1, 2))
    await window.press("Next turn")
    await sees(window, "Turn 2: an omen")
    await sees(window, "A cold wind blows from below")
    await window.screenshot("evening-omen")
    await window.sit_as("Sera")
    await sees(window, "Turn 2")
    await expect(window.channel).not_to_contain_text("A cold wind")


async def doorway(window, dice):
    await window.sit_as("GM")
    dice.load((*OPENING, 4, 4, 4, 4))
    await window.command("encounter start", "monsters", "Gatehouse")
    await sees(window, "Two can fight abreast")
    await window.screenshot("evening-room")
    await window.press("GM view")
    await window.pick("Front…", "2")
    dice.load((1, 6))
    await window.press("Initiative")
    dice.load((19, 6, 19, 5))
    await window.press("All attack")
    await sees(window, "Goblin 3, 4 wait behind the front")

    await window.sit_as("Brann")
    await window.press("Shield: Brann")
    await sees(window, "Brann's shield splinters")
    await sees(window, "13/13 hp · now AC 3")
    await window.screenshot("evening-shield")

    await window.sit_as("GM")
    await window.press("Next")
    await window.sit_as("Brann")
    await window.screenshot("evening-doorway")
    await window.press("More…")
    await window.pick("Action", "Try something")
    words = "grapple the chief and pin him to the doorpost"
    await window.send_form({"What do you try?": words}, menus={"Target": "Goblin 1"})
    await window.sit_as("GM")
    await window.press("Rule on it")
    dice.load((17,))
    ruling = {"What follows": "held for 2 rounds"}
    await window.send_form(ruling, "evening-rule-on-it", {"How is it decided?": "An attack roll"})
    await sees(window, "Brann's stunt works on Goblin 1")
    await sees(window, "Goblin 1: held")
    await window.screenshot("evening-ruling")

    await cast_sleep(window, dice, "Monsters", (8, 8, 1, 1, 1, 1))
    await window.press("End")
    await window.press("Award 20 XP")


async def cast_sleep(window, dice, target, faces):
    await window.sit_as("Mira")
    await window.press("More…")
    await window.pick("Action", "Cast sleep")
    await window.pick("Targets", target)
    dice.load(faces)
    await window.press("Apply")
    await window.sit_as("GM")


async def dry_well(window, dice):
    await window.command("encounter start", "monsters", "Dry well")
    await window.press("Treasure…")
    await window.send_form({"Things": "a potion of healing"}, menus={"Who carries": "Wick"})
    await sees(window, "Wick gains potion of healing")

    await window.sit_as("Sera")
    await window.press("My sheet")
    await window.screenshot("evening-sheet")
    await window.pick("Cast…", "Cure light wounds")
    dice.load((3,))
    await window.pick("Targets", "Sera")
    await sees(window, "Sera heals 4")


async def shrine(window, dice):
    await window.sit_as("GM")
    dice.load((*OPENING, 3, 3, 3, 3))
    await window.command("encounter start", "monsters", "Shrine")
    dice.load((6, 1))
    await window.press("Initiative")
    await cast_sleep(window, dice, "Ogre", (1, 1, 1, 1))
    await window.press("End")
    await window.screenshot("evening-end")
    await window.press("Treasure…")
    await expect(window.page.get_by_role("dialog")).to_contain_text("Under the altar")
    hoard = {"Coins": "900 gp, 2,000 sp", "Things": "a shield"}
    await window.send_form(hoard, "evening-hoard", {"Who carries": "Brann"})
    await sees(window, "275 XP and 275 gp")
    await sees(window, "Brann takes up the shield")


async def night(window, dice):
    await window.press("Rest")
    await window.press("A night")
    await sees(window, "The party rests for a night")
    await window.sit_as("Sera")
    await window.press("My sheet")
    sheet = window.channel.get_by_role("article").last
    await expect(sheet).to_contain_text("Spells: 1 first-level")

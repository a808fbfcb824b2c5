import pytest
from playwright.async_api import expect

from bot.demo import play_opening, practice_table
from tests.support.browser import CHROMIUM, DESKTOP, browse

expect.set_options(timeout=30_000)


@pytest.mark.skipif(not CHROMIUM, reason="No chromium or google-chrome is on PATH")
async def test_a_round_at_the_practice_table():
    """It leaves its screenshots in screenshots/."""
    async with practice_table() as table:
        await play_opening(table, "2d6")
        table.rng.seed(4)
        async with browse(table) as window:
            await window.sit_as("GM")
            await window.screenshot("opening")
            await window.sit_as("Sera")
            await window.press("Next")
            await expect(window.channel).to_contain_text("Only the GM can close a step")

            await window.sit_as("GM")
            await expect(window.channel).not_to_contain_text("Only the GM can close a step")
            await window.press("Next")
            await window.press("All attack")
            await window.press("Next")
            await expect(window.channel).to_contain_text("Party to act")
            await window.sit_as("Wick")
            await window.pick("Shoot…", "Ghoul")
            await window.screenshot("phone")
            await window.press("More…")
            await expect(window.channel).to_contain_text("What does Wick do?")
            await window.screenshot("more")

            await window.sit_as("GM")
            await window.command("next")
            await expect(window.channel).to_contain_text("Goblin warren · round 3")
            await window.screenshot("desktop", DESKTOP)
        table.env.raise_errors()


@pytest.mark.skipif(not CHROMIUM, reason="No chromium or google-chrome is on PATH")
async def test_a_d20_fight_from_join_to_end():
    async with practice_table() as table:
        await table.gm.slash(
            table.channel, "encounter start", monsters="orc", system="d20", surprised="nobody"
        )
        async with browse(table) as window:
            await window.sit_as("Brann")
            await window.press("Join")
            await window.press("Initiative")
            await window.pick("Melee…", "Orc")
            await window.sit_as("GM")
            for _ in range(20):
                if "can still fight" in await window.channel.inner_text():
                    break
                await window.press("Next")
            await expect(window.channel).to_contain_text("(THAC0 19, AC 6)")
            await window.screenshot("d20")
            await window.press("End")
            await expect(window.channel).to_contain_text("Encounter ended after")
        table.env.raise_errors()


@pytest.mark.skipif(not CHROMIUM, reason="No chromium or google-chrome is on PATH")
async def test_a_paper_sheet_goes_in_by_the_form_and_its_preview():
    sheet = {
        "Name": "Nix",
        "Class and level": "Thief 3",
        "Hit points": "9",
        "Scores": "STR 13 INT 9 WIS 10 DEX 16 CON 11 CHA 8",
        "Gear, spells and the rest": "leather, sheild, sword, bow\n20 arrows, 6 torches, 30 gp",
    }
    async with practice_table() as table:
        await table.gm.slash(table.channel, "encounter start", monsters="orc", system="bx")
        await table.players["Wick"].slash(table.channel, "character delete", name="Wick")
        async with browse(table) as window:
            await window.sit_as("Wick")
            await window.press("Join")
            await window.press("Type my own")
            await window.send_form(sheet, "form")
            await expect(window.channel).to_contain_text("Nix, as it will be played")
            await window.screenshot("preview")
            await window.press("Edit")
            await window.send_form({}, "edit")
            await window.press("Accept")
            await expect(window.channel).to_contain_text("Nix joins Party")
        table.env.raise_errors()

"""The buttons that a release left in its channels work after the upgrade."""

import re

import pytest

from bot.ui.markup import NO_BREAK
from tests.released.restore import lay, seen_in
from tests.standin import payloads
from tests.standin.server import Posted, until


@pytest.fixture
def upgraded(host, discord, database_url):
    async def upgrade(name):
        """Returns what the release recorded, and a function that uses one of its controls."""
        await lay(name, database_url)
        seen = seen_in(name)
        users = {"GM": seen["gm"], "Sera": seen["sera"]} | seen.get("party", {}).get("players", {})
        await host.start(database_url=database_url)

        async def press(channel, custom_id, user="GM", pick=None, parent=None):
            control = {"type": 2, "style": 1, "label": "Old", "custom_id": custom_id}
            if pick:
                options = [{"label": "Old", "value": pick}]
                control = {"type": 3, "placeholder": "Old", "custom_id": custom_id}
                control["options"] = options
            body = {"components": [{"type": 1, "components": [control]}]}
            card = Posted(payloads.snowflake(), channel, body)
            discord.channels[channel][card.id], message = card, card.payload
            what = payloads.pick(message, "Old", "Old") if pick else payloads.click(message, "Old")
            if parent:
                what["channel"] = payloads.thread(channel, parent)
            asked = await discord.ask(channel, what, users[user], 0)
            await asked
            # A button that is used up is greyed first, and its card follows.
            return (await until(lambda: asked.messages))[0].text

        return seen, press

    return upgrade


@pytest.mark.parametrize("name", ["format-1", "format-2", "format-3"])
async def test_a_running_fights_tracker_and_shield(upgraded, name):
    """Each release left the same fight. The first two did not record these ids, but had them."""
    seen, press = await upgraded(name)
    channel, ids = seen["channel"], seen_in("format-3")["buttons"]
    shield = ids["Shield: Sera (33%) 3 from Bog Troll"]
    assert re.search(r"Sera.*shield.*Bog Troll", await press(channel, shield, "Sera"))
    assert "expired" in await press(channel, ids["Melee…"], "Sera", pick="ahead")
    assert "GM view" in await press(channel, ids["GM view"])
    assert "**Monsters** to act" in await press(channel, ids["Next"])
    assert "expired" in await press(channel, ids["Next"])


@pytest.mark.parametrize("name", ["format-2", "format-3"])
async def test_a_partys_award_and_confirm(upgraded, name):
    seen, press = await upgraded(name)
    parent, thread, ids = (seen["party"][key] for key in ("parent", "thread", "buttons"))
    assert "44/44" in await press(parent, ids["at_home"])
    assert "47/50" in await press(thread, ids["in_fight"], parent=parent)
    assert "300 XP" in await press(parent, ids["award"])


async def test_an_expeditions_cards(upgraded):
    seen, press = await upgraded("format-3")
    channel, ids = seen["expedition"]["channel"], seen["expedition"]["buttons"]
    assert "listen" in await press(channel, ids["blind"]["Result"])
    assert "300 XP" in await press(channel, ids["end"]["Award 300 XP"])
    assert "now level **4**" in await press(channel, ids["award"]["Level up: Brann"], "Brann")
    assert "Turn 2" in await press(channel, ids["end"]["Explore on"], "Sera")
    assert "What does Sera try?" in await press(channel, ids["party"]["Check…"], "Sera")
    assert "Light for 24 turns" in await press(channel, ids["party"]["Light"], "Sera")
    assert "Ogre" in await press(channel, ids["wanderer"]["Start"])


async def test_a_bx_fights_menus_and_its_held_blow(upgraded):
    seen, press = await upgraded("format-3")
    channel, ids, picks = (seen["bx"][key] for key in ("channel", "buttons", "picks"))
    assert "hide" in await press(channel, ids["blind"]["Result"])
    assert "expired" in await press(channel, ids["more"]["Targets"], "Mira", picks["Wight"])
    offer = await press(channel, ids["more"]["Action"], "Mira", picks["Cast magic missile"])
    assert "expired" in offer  # It knew the spell only by its place, which may be another's now.
    assert "What does Mira do?" in await press(channel, ids["tracker"]["More…"], "Mira")
    assert "**Mira** to act" in await press(channel, ids["tracker"]["Next"])
    await press(channel, "bc:next:1:4:")
    assert re.search(r"Brann\W* misses|from Brann", await press(channel, "bc:next:1:5:"))


async def test_a_request_of_each_kind_is_confirmed(upgraded, host):
    seen, press = await upgraded("format-3")
    channel, ids = seen["requests"]["channel"], seen["requests"]["confirm"]
    assert "Removed: **Pike**" in await press(channel, ids.pop("encounter remove"))
    await host.channel(channel).do("encounter end", user=seen["gm"])
    told = {
        "hp": "**Brann** is set to 44/44",
        "condition remove": "**Wick**: no longer paralyzed",
        "condition add": "**Brann**: **keen",
        "encounter join": "**Nib** joins Party · Elf 1, hp 6",
        "encounter edit": "**Mira**: Magic-User 5, hp 50",
        "party level": "55/55 hp",
        "party leave": "Left the party: **Odo**",
        "pack change": "gains 2 × rope",
        "cast": "**Wick** takes **3**",
        "use": "**Brann**: **entangled",
        "save": "−1 bonus",
        "memorize": "**Mira**: spells: shield, mirror image, magic missile",
        "party update": "**Pike**: Dwarf 2, hp 15",
    }
    for kind, custom_id in ids.items():
        assert told[kind] in (await press(channel, custom_id)).replace(NO_BREAK, " "), kind

"""Those who stay at home, and those who only sit out a fight."""

import pytest

from tests.support.tables import BRANN, parent_and_thread

SERA = "Cleric 2, hp 8, potion of healing, 2 torches"


@pytest.fixture
async def parent(room):
    parent, _ = await parent_and_thread(room, Brann=f"{BRANN}, potion of healing", Sera=SERA)
    await parent.gm_does("hp", who="Party", change="-3")
    await parent.gm_does("party explore", who="Brann")
    return parent


@pytest.mark.parametrize(
    ("user", "command", "options"),
    [
        ("sera", "check", {"what": "listen"}),
        ("gm", "check", {"what": "listen", "who": "Brann, Sera"}),
        ("sera", "cast", {"spell": "cure light wounds", "target": "Brann"}),
        ("sera", "use", {"power": "potion of healing", "target": "Brann"}),
        ("brann", "use", {"power": "potion of healing", "target": "Sera"}),
        ("sera", "pack give", {"item": "torch", "to": "Brann"}),
    ],
)
async def test_nothing_passes_between_home_and_the_dungeon(parent, user, command, options):
    user, before = getattr(parent, user), await parent.members()
    assert "Sera is at home" in (await parent.do(user, command, **options)).refusal
    assert await parent.members() == before
    await parent.do(parent.sera, "encounter join")
    assert (await parent.do(user, command, **options)).public


async def test_one_at_home_can_still_heal_herself_and_roll_a_plain_chance(parent):
    await parent.do(parent.sera, "cast", spell="cure light wounds", target="Sera", faces=(6,))
    assert await parent.has("Sera", "hp") == 8
    assert "✅ 2-in-6" in (await parent.do(parent.sera, "check", what="2-in-6", faces=(1,))).public


async def test_one_who_is_removed_from_a_fight_shares_treasure_but_not_its_xp(room):
    parent, _ = await parent_and_thread(room, Brann=BRANN, Sera=BRANN)
    await parent.start()
    removal = await parent.gm_does("encounter remove", who="Sera")
    assert "Still in the party, with no share of this fight's XP: Sera." in removal.public
    await parent.gm_does("hp", who="Ogre", change="-99")
    await parent.click(room.gm, "Award 125 XP", (await parent.gm_does("encounter end")).last)
    await parent.gm_does("party award", gold=100)
    assert await parent.has("Brann", "xp", "gold") == (175, 50)
    assert await parent.has("Sera", "xp", "gold") == (50, 50)
    assert "out of one fight and its XP" in (await parent.gm_does("help", topic="party")).private


@pytest.mark.parametrize("wanderer", ["500 goblins", "200 goblins", "3d100 goblins", "1d4-1 orcs"])
async def test_a_wanderer_that_could_fail_to_open_is_refused(parent, wanderer):
    refusal = (await parent.gm_does("party explore", wanderers=f"ogre; {wanderer}")).refusal
    assert f"The wanderer “{wanderer}” is no use" in refusal
    assert "199 goblins" in (await parent.gm_does("party explore", wanderers="199 goblins")).private

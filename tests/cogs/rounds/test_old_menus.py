"""A menu offers only what can be done, and an old one does what it said or nothing."""

import pytest

from tests.support.room import PARTY, controls_of

SAFE = (6, 6)
MAGE = {"Brann": "Magic-User 5, hp 9, spells: shield, sleep, lightning bolt"}


def entries(message):
    return [each.label for each in controls_of(message)[0].options]


@pytest.mark.parametrize(
    ("label", "reply"), [("Cast sleep", "Brann casts sleep on"), ("Cast shield", "expired")]
)
async def test_an_old_menu_casts_the_spell_that_it_names_or_none(room, label, reply):
    await room.open(MAGE, "ogre")
    menu = (await room.click(room.brann, "More…")).last
    await room.do(room.gm, "encounter edit", who="Brann", stats="spells: sleep, lightning bolt")
    assert reply in (await room.pick(room.brann, "Action", label, menu)).private


@pytest.mark.parametrize("typed", ["lightning", "LIGHTNING B", "bolt"])
async def test_a_part_of_a_spells_name_is_completed(room, typed):
    await room.open(MAGE, "ogre")
    assert "lightning bolt" in (await room.do(room.brann, "cast", spell=typed)).public.lower()


@pytest.mark.parametrize(
    ("typed", "answer", "cast"),
    [
        ("cure", "Cure light wounds", "Cure light wounds"),
        ("slep", "Sleep", "Sleep"),
        ("Ice", "A spell of my own", "Ice"),
    ],
)
async def test_a_name_that_is_not_certain_is_asked_about_first(room, typed, answer, cast):
    await room.open(MAGE, "ogre")
    asked = await room.do(room.brann, "cast", spell=typed)
    assert "Which spell" in asked.private and not asked.public
    assert cast in (await room.click(room.brann, answer, asked.last)).public


async def test_the_engaged_and_the_broken_are_not_offered_as_shooters(room):
    await room.open({"Brann": PARTY["Brann"]}, "4 bandits", initiative=(1, 6))
    await room.do(room.gm, "melee", attacker="Bandit 1", target="Brann", faces=SAFE * 2)
    await room.do(room.gm, "condition add", who="Bandit 2", name="broken")
    asked = await room.pick(room.gm, "GM: Shoot…", "Brann")
    assert entries(asked.last) == ["Bandit 3", "Bandit 4"]


async def test_flee_is_not_offered_after_an_attack(room):
    await room.open({name: PARTY[name] for name in ("Brann", "Sera")}, "ogre")
    assert "Fleeing leaves" in (await room.click(room.brann, "Retreat")).private
    await room.do(room.brann, "melee", target="Ogre", faces=SAFE * 2)
    refused = await room.click(room.brann, "Retreat")
    assert "has attacked in this step" in refused.private and not controls_of(refused.last)


async def test_a_caster_with_no_list_is_asked_among_all_the_spells_of_its_slots(room):
    await room.open({"Brann": "Magic-User 5, hp 9"}, "ogre")
    asked = await room.do(room.brann, "cast", spell="hold")
    assert [each.label for each in controls_of(asked.last)][:2] == ["Hold portal", "Hold person"]


async def test_an_ambusher_strikes_by_clicks_in_the_partys_step(room):
    await room.open({"Brann": PARTY["Brann"]}, "ogre")
    await room.do(room.gm, "encounter add", name="orc", hidden=True)
    await room.do(room.gm, "encounter reveal", who="Orc")
    who = await room.click(room.gm, "More…")
    deeds = await room.pick(room.gm, "Who", "Orc", who.last)
    targets = await room.pick(room.gm, "Action", "Melee from ambush", deeds.last)
    struck = await room.pick(room.gm, "Target", "Brann", targets.last, faces=SAFE * 2)
    assert "safe" in struck.public

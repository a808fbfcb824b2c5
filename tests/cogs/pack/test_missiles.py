"""Ammunition is chosen with a shot, and what is thrown is spent and picked up."""

import pytest

from tests.support.room import controls_of

WIGHT = "HD 3, hp 90, AC 9, harmed only by silver or magic"
ARCHER = "Fighter 2, hp 30, bow, 20 arrows, 2 silver arrows"
HIT = (18, 4)


async def fight(room, line, monsters=None, **options):
    await room.open({"Brann": line}, monsters or {"Wight": WIGHT}, **{"system": "d20"} | options)


async def brann(room):
    return (await room.members())["Brann"]


async def shoot(room, faces=HIT, target="Wight", **options):
    options |= {"attacker": "Brann", "target": target, "force": True}
    return await room.do(room.gm, "shoot", faces=faces, **options)


async def next_round(room):
    await room.click(room.gm, "Next")
    await room.click(room.gm, "Next", faces=(6, 1))


async def test_the_last_silver_arrow_is_the_last(room):
    await fight(room, ARCHER)
    for left in ("1 silver arrow left", "0 silver arrows left"):
        seen = await shoot(room, weapon="silver arrow")
        assert "Wight takes 4" in seen.public and left in seen.public
    assert "no silver arrows left" in (await shoot(room, (), weapon="silver arrow")).refusal
    assert "no harm" in (await shoot(room)).public
    await room.do(room.gm, "encounter join", name="Tom", stats="Fighter 1, hp 4")
    given = await room.do(room.brann, "pack give", item="silver arrow", to="Tom")
    assert "has no silver arrow left" in given.refusal
    member = await brann(room)
    assert member["pack"] == {"arrow": 19, "silver arrow": 0} and member["stats"].endswith("bow")


@pytest.mark.parametrize("typed", ["arrow +1", "+1 arrows"])
async def test_a_magic_arrow_adds_its_plus_and_is_spent(room, typed):
    await fight(room, "Fighter 2, hp 30, bow (1d8), 20 arrows")
    await room.do(room.brann, "pack change", item=typed, count=3)
    seen = await shoot(room, (18, 8), weapon=typed)
    assert "Wight takes 9" in seen.public and "2 arrows +1 left" in seen.public
    assert (await brann(room))["pack"] == {"arrow": 20, "arrow +1": 2}


async def test_one_silver_arrow_among_a_sheets_weapons_is_ammunition(room):
    await fight(room, "Fighter 2, hp 30, bow, silver arrow")
    member = await brann(room)
    assert member["pack"] == {"silver arrow": 1} and member["stats"].endswith("bow")
    assert "Wight takes 4" in (await shoot(room, weapon="silver arrow")).public


async def test_counted_arrows_keep_what_their_brackets_say(room):
    mummy = {"Wight": "HD 5, hp 90, AC 9, harmed only by fire"}
    await fight(room, "Fighter 2, hp 30, bow, 4 flaming arrows (1d8, fire)", mummy)
    seen = await shoot(room, (18, 8), weapon="flaming")
    assert "Wight takes 8" in seen.public and "3 flaming arrows left" in seen.public


async def test_a_second_shot_is_plain_if_the_first_took_the_last_silver_arrow(room):
    await fight(room, "Fighter 2, hp 30, bow, 20 arrows, 1 silver arrow")
    await room.do(room.gm, "condition add", who="Brann", name="quick", effect="double attacks")
    seen = await shoot(room, HIT * 2, weapon="silver arrow")
    assert seen.public.count("takes 4") == seen.public.count("no harm") == 1
    assert (await brann(room))["pack"] == {"arrow": 19, "silver arrow": 0}


async def test_a_click_takes_silver_only_once_a_card_has_shown_the_need(room):
    await fight(room, f"{ARCHER}, 2 arrows +1", {"Wight": WIGHT, "Ogre": "HD 4, hp 90, AC 9"})
    for target, words, left in [
        ("Wight", "no harm", "19 arrows left"),
        ("Wight", "takes 4", "1 silver arrow left"),
        ("Ogre", "takes 4", "18 arrows left"),
    ]:
        seen = await room.pick(room.brann, "Shoot…", target, faces=HIT)
        assert words in seen.public and left in seen.public
        await next_round(room)
    assert "17 arrows left" in (await shoot(room, weapon="arrow")).public


async def test_silver_is_tried_once_on_a_foe_that_only_magic_harms(room):
    await fight(room, f"{ARCHER}, 2 arrows +1", {"Wight": WIGHT.replace("silver or ", "")})
    for left in ("19 arrows left", "1 silver arrow left", "1 arrow +1 left", "0 arrows +1 left"):
        assert left in (await shoot(room)).public


async def test_more_offers_the_ammunition_and_a_held_shot_keeps_it(room):
    await fight(room, ARCHER, initiative=(1, 6))
    menu = await room.click(room.brann, "More…")
    assert "Shoot arrow (20 left)" in [each.label for each in controls_of(menu.last)[0].options]
    asked = await room.pick(room.brann, "Action", "Shoot silver arrow (2 left)", menu.last)
    assert "order held" in (await room.pick(room.brann, "Target", "Wight", asked.last)).public
    await room.restart()
    assert "1 silver arrow left" in (await room.click(room.gm, "Next", faces=HIT)).public
    assert "silver arrow" in await room.suggest(room.brann, "shoot", "weapon", "sil")


async def test_a_slow_crossbow_keeps_its_silver_bolt(room):
    await fight(room, "Fighter 2, hp 30, crossbow, 9 bolts, 2 silver bolts", system="bx")
    await room.do(room.brann, "shoot", target="Wight", weapon="silver bolt", faces=())
    await room.click(room.gm, "Next")
    seen = await room.click(room.gm, "Next", faces=(*HIT, 6, 1))
    assert "Wight takes 4" in seen.public and "1 silver bolt left" in seen.public


@pytest.mark.parametrize(
    ("line", "weapon", "left"),
    [
        ("bow, bowie knife (1d4), 20 arrows", "bowie knife", {"arrow": 20}),
        ("sling, 20 sling stones", "sling", {"sling stone": 19}),
        ("3 javelins", "javelin", {"javelin": 2}),
        ("6 darts (1d4)", "dart", {"dart": 5}),
        ("3 daggers +1", "dagger", {"dagger +1": 2}),
    ],
)
async def test_a_missile_spends_its_own_kind(room, line, weapon, left):
    await fight(room, f"Fighter 2, hp 30, {line}")
    await shoot(room, (2,), weapon=weapon)
    assert (await brann(room))["pack"] == left


@pytest.mark.parametrize("is_won", [True, False])
async def test_what_was_thrown_comes_back_if_the_fight_is_won(room, is_won):
    await fight(room, "Fighter 2, hp 30, 2 daggers, mace, bow, 20 arrows")
    for weapon in ("dagger", "dagger", "bow"):
        await shoot(room, (2,), weapon=weapon)
    assert "had no daggers left" in (await shoot(room, (2,), weapon="dagger")).public
    assert "mace" in (await room.do(room.brann, "odds", target="Wight")).private
    if is_won:
        await room.do(room.gm, "hp", who="Wight", change="=0")
    ended = await room.do(room.gm, "encounter end")
    assert ("Brann picks up 2 daggers · 2 in the pack" in ended.public) == is_won
    assert (await brann(room))["pack"] == {"dagger": 2 if is_won else 0, "arrow": 19}

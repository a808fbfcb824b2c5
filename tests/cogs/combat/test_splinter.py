"""A splintered shield, from its button to the next shield."""

import pytest

from tests.support.room import controls_of

BRANN = "Fighter 1, hp 6, AC 4, chain, shield, sword"
ORC = "HD 1, hp 5, AC 6, shield, axe (1d10)"
BUTTON = "Shield: Brann (breaks it)"


async def fight(room, initiative=(1, 6), **options):
    for option, value in ({"system": "bx", "splinter": "on"} | options).items():
        await room.do(room.gm, "rules set", option=option, value=value)
    await room.open({"Brann": BRANN}, {"Orc": ORC}, initiative)


async def hit(room, damage):
    return await room.do(room.gm, "melee", attacker="Orc", target="Brann", faces=(19, damage))


async def sheet(room):
    return (await room.do(room.brann, "party show", who="Brann")).private


async def test_the_button_breaks_it_for_good_and_undo_mends_it(room):
    await fight(room)
    card = await room.click(room.brann, BUTTON, (await hit(room, 4)).last)
    words = "Brann's shield splinters, and stops Orc's hit: 4 hp back, 6/6 hp · now AC 5"
    assert words in card.public and "shield" not in await sheet(room)
    await room.do(room.gm, "encounter undo")
    assert "shield" in await sheet(room) and "2/6" in room.board


@pytest.mark.parametrize("pace", ["gm", "auto"])
async def test_a_killing_blow_waits_through_a_restart_and_a_change_to_the_party(room, pace):
    await fight(room, pace=pace, trust="gm")
    assert "slain" in (await hit(room, 9)).public
    assert "Waiting for Brann" in room.board and "Done lets it stand" in room.board
    assert room.pings[-1] == f"<@{room.brann.id}>"
    await room.restart()
    await room.do(room.gm, "pack change", item="rope", who="Brann")
    assert "6/6 hp" in (await room.click(room.brann, "Shield (breaks it)")).public
    assert (await room.members())["Brann"]["hp"] == 6


async def test_done_lets_the_blow_stand(room):
    await fight(room, pace="auto")
    await hit(room, 9)
    await room.click(room.brann, "Done")
    assert "Only Monsters can still fight" in room.board


async def test_the_fallen_answers_before_the_players_other_character(room):
    await fight(room)
    await room.do(room.brann, "encounter join", name="Nib", stats="Thief 1, hp 4")
    await hit(room, 9)
    assert "Brann's shield splinters" in (await room.do(room.brann, "shield")).public


async def test_the_gms_own_is_offered_in_private_and_holds_nothing_up(room):
    await fight(room, (6, 1))
    card = await room.do(room.brann, "melee", target="Orc", faces=(19, 8))
    assert not controls_of(card.last) and "Only Party can still fight" in room.board
    assert "🛡️ Orc" not in room.board
    view = await room.click(room.gm, "GM view")
    answer = await room.click(room.gm, "Shield: Orc (breaks it)", view.last)
    assert "Orc's shield splinters" in answer.public and "AC" not in answer.public
    assert "can still fight" not in room.board


@pytest.mark.parametrize("way", ["spare", "bought", "edit"])
async def test_another_shield_takes_its_place(room, way):
    await fight(room)
    await hit(room, 4)
    await room.do(room.brann, "shield")
    if way == "spare":
        await room.do(room.brann, "pack change", item="spare shield")
    assert "AC 5" in await sheet(room)
    ending = await room.do(room.gm, "encounter end")
    assert ("takes up the spare shield" in ending.public) == (way == "spare")
    if way == "bought":
        assert "takes up" in (await room.do(room.brann, "pack change", item="Shield")).public
    if way == "edit":
        await room.do(room.brann, "encounter edit", who="Brann", stats="shield")
    assert "AC 4, chain, shield" in await sheet(room) and "🎒" not in await sheet(room)


async def test_odds_say_what_breaking_it_does(room):
    await fight(room)
    card = (await room.do(room.gm, "odds", attacker="Orc", target="Brann")).private
    assert "hit 30.0% (6/20)" in card and "With the shield broken: hit 35.0% (7/20)" in card
    assert "Brann can break" in card and "Orc can break" in card
    card = (await room.do(room.brann, "odds", target="Orc")).private
    assert "Brann can break" in card and "Orc can break" not in card


async def test_a_quick_roll_breaks_no_saved_shield(room):
    await room.do(room.gm, "rules set", option="system", value="d20")
    await room.do(room.gm, "rules set", option="splinter", value="on")
    await room.do(room.brann, "character save", name="Brann", stats=BRANN)
    card = await room.do(room.brann, "melee", attacker="ogre", target="Brann", faces=(19, 9))
    assert "splinters" in (await room.click(room.brann, BUTTON, card.last)).public
    assert "shield" in (await room.do(room.brann, "character show", name="Brann")).private


@pytest.mark.parametrize("death", ["zero", "save", "-10"])
async def test_it_takes_back_a_blow_that_subdued(room, death):
    await fight(room, death=death)
    order = {"attacker": "Orc", "target": "Brann", "subdue": True}
    card = await room.do(room.gm, "melee", faces=(19, 9), **order)
    assert "unconscious" in card.public
    assert "6/6 hp" in (await room.click(room.brann, BUTTON, card.last)).public
    assert (await room.members())["Brann"]["conditions"] == []

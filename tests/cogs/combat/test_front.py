"""Front…, by clicks."""

from tests.cogs.rounds.test_flow import entries
from tests.support.room import PARTY, controls_of
from tests.support.skirmish import SAFE

LINE = "Front: only 2 can reach the party."


async def set_front(room, label):
    view = await room.click(room.gm, "GM view")
    return await room.pick(room.gm, "Front…", label, view.last)


async def test_it_is_set_before_initiative_shown_logged_lifted_and_undone(room):
    await room.open(monsters="6 orcs", initiative=None)
    assert "Front" not in room.board
    assert LINE in (await set_front(room, "2")).public and LINE in room.board
    await room.restart()
    assert "any number can reach" in (await set_front(room, "Any number")).public
    assert "Front" not in room.board
    assert "took back: Front" in (await room.do(room.gm, "encounter undo")).public
    assert LINE in room.board
    logged = [each for each in (await room.log(room.brann))["events"] if each["type"] == "front"]
    assert [(each.get("width"), each.get("undone")) for each in logged] == [(2, None), (None, True)]
    assert "Front: only **2**" in await room.log(format="markdown")


async def test_all_attack_the_menus_and_the_forecast_keep_to_it(room):
    await room.open(monsters="6 orcs", initiative=(1, 6))
    await set_front(room, "2")
    card = (await room.click(room.gm, "All attack", faces=SAFE * 4)).public
    assert "Orc 3-6 wait behind the front." in card
    assert "All attack" not in [getattr(each, "label", "") for each in controls_of(room.tracker)]
    await room.click(room.gm, "Next")
    melee, shoot = controls_of(room.tracker)[:2]
    assert [each.label for each in melee.options] == ["Orc 1, 2"]
    assert [each.label for each in shoot.options] == ["Orc 1, 2", "Orc 3-6"]
    refused = await room.do(room.wick, "melee", target="Orc 5")
    assert "Orc 5 is behind the front. Fight Orc 1, 2" in refused.refusal
    await room.pick(room.wick, "Melee…", "Orc 1, 2", faces=SAFE * 2)
    assert "a front of 2" in (await room.do(room.gm, "encounter forecast")).private


async def test_the_hidden_take_no_place_and_are_not_named(room):
    await room.open({"Brann": PARTY["Brann"]}, "3 orcs", initiative=(1, 6))
    await room.do(room.gm, "encounter add", name="2 ghouls", hidden=True)
    told = (await set_front(room, "2")).public
    told += (await room.click(room.gm, "All attack", faces=SAFE * 4)).public
    assert "Orc 3 waits" in told and "Ghoul" not in told + room.board
    assert entries((await room.click(room.gm, "GM view")).last) == ["Hidden Ghoul 1, 2"]


async def test_gm_view_has_room_for_it_beside_many_powers_and_the_hidden(room):
    dragons = {f"Wyrm {letter}{letter}": "HD 3, breath (2d6)" for letter in "abcdefghjkmnopqrstuw"}
    await room.open({"Brann": PARTY["Brann"]}, dragons)
    await room.do(room.gm, "encounter add", name="ghoul", hidden=True)
    assert LINE in (await set_front(room, "2")).public

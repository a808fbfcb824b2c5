"""Subduing, from the order to the morning after."""

import pytest

from tests.cogs.rounds.test_flow import act
from tests.support.room import controls_of
from tests.support.skirmish import SAFE

BRANN, ORC = {"Brann": "Fighter 3, hp 4, sword (1d8)"}, {"Orc": "HD 1, hp 3, AC 6"}
HIT = (*SAFE, 1, 2, 6)


async def test_by_clicks_it_shows_on_the_cards_the_tracker_the_summary_and_the_log(room):
    await room.open(BRANN, ORC)
    assert "subduing" not in room.board
    targets = await act(room, room.brann, "Melee to subdue")
    card = await room.pick(room.brann, "Target", "Orc", targets.last, faces=SAFE * 2)
    assert "Brann strikes to subdue, until a plain melee order." in card.public
    assert "subduing" in room.board
    await room.click(room.gm, "Next")
    await room.click(room.gm, "Next", faces=(1, 6))
    card = (await room.click(room.gm, "All attack", faces=(1, 2, 6, *SAFE))).public
    assert "😵 Orc takes 6, unconscious" in card and "to subdue" in card
    assert "Only Party can still fight" in room.board
    blows = [each for each in (await room.log())["events"] if each["type"] == "attack"]
    assert {(each["attacker"], each["subdues"]) for each in blows} == {
        ("Brann", True),
        ("Orc", False),
    }
    summary = (await room.click(room.gm, "End")).public
    assert "Orc: unconscious · subdued" in summary and "10 XP" in summary


async def test_a_plain_order_ends_it_and_undo_brings_it_back(room):
    await room.open(BRANN, ORC)
    await room.do(room.brann, "melee", target="Orc", subdue=True, faces=SAFE * 2)
    assert "Brann strikes to kill again" in (await room.do(room.brann, "melee")).public
    assert "subduing" not in room.board
    await room.do(room.gm, "encounter undo")
    assert "subduing" in room.board


async def test_the_gms_held_order_to_subdue_is_a_secret(room):
    await room.open(BRANN, ORC)
    held = await room.do(room.gm, "melee", attacker="Orc", target="Brann", subdue=True)
    assert "subdue Brann" in held.private and "subdu" not in held.public + room.board
    await room.click(room.gm, "Next", faces=SAFE * 2)
    assert "subduing" in room.board


@pytest.mark.parametrize(("days", "faces", "hp"), [(0, (), 1), (1, (2,), 2)])
async def test_a_subdued_member_comes_round_with_a_rest(room, days, faces, hp):
    await room.open(BRANN, ORC, initiative=(1, 6))
    await room.do(room.gm, "melee", attacker="Orc", target="Brann", subdue=True, faces=HIT)
    await room.do(room.gm, "encounter end")
    assert (await room.members())["Brann"]["conditions"] == ["unconscious"]
    card = (await room.do(room.gm, "party rest", days=days, faces=faces)).public
    brann = (await room.members())["Brann"]
    assert (brann["hp"], brann["conditions"]) == (hp, []) and f"{hp}/4 hp" in card


async def test_a_quick_roll(room):
    fighters = {"attacker": "Fighter 3, sword (1d8)", "target": "Orc: HD 1, hp 3"}
    card = await room.do(room.brann, "melee", **fighters, subdue=True, faces=HIT)
    assert "Orc takes 6, now 0/3 hp, unconscious" in card.public


async def test_the_menu_lists_the_subdued_last(room):
    await room.open(BRANN | {"Sera": "Cleric 2, hp 8"}, ORC | {"Ogre": "HD 4, hp 20"})
    await room.do(room.brann, "melee", target="Orc", subdue=True, faces=HIT)
    assert [each.label for each in controls_of(room.tracker)[0].options] == ["Ogre", "Orc"]


@pytest.mark.parametrize("prompt", ["Melee…", "Shoot…"])
async def test_a_menu_asks_before_anyone_strikes_the_subdued(room, prompt):
    party = BRANN | {"Sera": "Cleric 2, hp 8, mace, sling"}
    await room.open(party, ORC | {"Ogre": "HD 4, hp 20"})
    await room.do(room.brann, "melee", target="Orc", subdue=True, faces=HIT)
    asked = await room.pick(room.sera, prompt, "Orc", faces=())
    assert "Orc: subdued already" in asked.refusal
    struck = await room.click(room.sera, "Strike anyway", asked.last, faces=(1, 2, 3))
    assert "Orc takes 3, slain" in struck.public

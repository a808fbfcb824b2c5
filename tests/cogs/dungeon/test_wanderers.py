"""Wanderers as a table of fights and omens."""

import json
import re

import pytest

from tests.support.room import controls_of

CRYPT = "2-6 1d4 crows; 7-11 2 orcs; 12 Shrine"


@pytest.fixture
async def party(room):
    await room.do(room.gm, "party start")
    await room.do(room.brann, "encounter join", name="Brann", stats="Fighter 3, hp 20, sword")
    await room.do(room.gm, "encounter prepare", name="Shrine", notes="The idol weeps")
    await room.do(room.gm, "table save", name="Crypt", rows=CRYPT)
    return room


async def list_them(party, wanderers):
    return await party.do(party.gm, "party explore", wanderers=wanderers, faces=())


async def meet(party, *faces):
    seen = await party.do(party.gm, "party explore", turns=6, faces=(1, *faces))
    told = next(each for each in seen.messages if each.flags.ephemeral)
    return seen, told, [each.label for each in controls_of(told)]


async def test_an_omen_is_told_to_the_gm_alone_and_stops_the_turns(party):
    await party.do(party.gm, "rules set", option="secrets", value="open")
    assert list(await party.suggest(party.gm, "party explore", "wanderers", "cr")) == ["Crypt"]
    listed = await list_them(party, "crypt")
    assert "Crypt · 2d6\n2-6 📜 Omen: 1d4 crows\n7-11 ⚔️ 2 orcs\n12 ⚔️ Shrine" in listed.private
    await party.restart()
    seen, _, buttons = await meet(party, 2, 3, 4)
    assert "🎲 2d6 (2, 3) = 5 · row 2-6\n📜 1d4 crows\n1d4 (4) = 4 crows" in seen.private
    assert buttons == ["Next turn"] and "Turn 2" in seen.public
    logs = [await party.log(party.brann, format) for format in ("json", "markdown")]
    for secret in ("crows", "Crypt", "Shrine"):
        assert secret not in listed.public + seen.public + json.dumps(logs)
        assert secret in await party.log(party.gm, "markdown")


async def test_monsters_get_start_and_keep_their_dice_for_the_fight(party):
    await list_them(party, "1-5 1d4 orcs; 6 A bell")
    seen, told, buttons = await meet(party, 3)
    assert "🎲 1d6 (3) = 3 · row 1-5" in seen.private and buttons == ["Start", "Next turn"]
    await party.click(party.gm, "Start", told)
    assert "Orc" in party.board


@pytest.mark.parametrize(
    "row", ["2 orcs arguing over a boot", "2 orcs (hungry)", "Orc | 2-8 | 6 | 1", "2 orcs: lost"]
)
async def test_a_row_that_goes_on_after_its_monsters_starts_their_fight(party, row):
    assert "only a note for you" in (await list_them(party, f"1-5 {row}; 6 A bell")).private
    _, told, _ = await meet(party, 3)
    opened = await party.click(party.gm, "Start", told)
    rest = row.split()[-1]
    assert re.search(r"Orc 1(, 2|-[3-8]) ", party.board) and rest in opened.private
    assert rest.isdigit() or rest not in party.board + opened.public


async def test_start_on_a_room_of_notes_shows_them_and_spends_nothing(party):
    await list_them(party, "crypt")
    _, told, _ = await meet(party, 6, 6)
    opened = await party.click(party.gm, "Start", told, faces=())
    assert "The idol weeps" in opened.private and not opened.public and not party.trackers
    assert "took back: Turns 1 to 2" in (await party.do(party.gm, "encounter undo")).public


@pytest.mark.parametrize(
    ("typed", "echo"),
    [
        ("ogre; 2d4 gobins", "2 📜 Omen: 2d4 gobins\n“2d4 gobins” is no monster or room. Did you"),
        ("ogre; 2 some orcs", "2 📜 Omen: 2 some orcs"),
        ("ogre; Wolves howling", "2 📜 Omen: Wolves howling"),
        ("ogre; 1d6 goblin corpses in a heap", "2 📜 Omen: 1d6 goblin corpses in a heap"),
        ("ogre; 500 orcs marching by", "2 📜 Omen: 500 orcs marching by"),
        ("ogre; 2 orcs, 1 bugbaer", "Did you mean Bugbear?"),
        ("ogre; Beetle, Fire (1d8)", "2 ⚔️ Beetle, Fire (1d8)"),
        ("ogre; a shriek", "“a shriek” is read as Shrieker"),
        ("1 ogre; 2 orcs", "1 ⚔️ 1 ogre\n2 ⚔️ 2 orcs\nThe numbers that you typed are read as counts"),
        ("2 orc; 3 goblin", "1 ⚔️ 2 orc\n2 ⚔️ 3 goblin"),
        ("1-4 orcs; 2-8 goblins", "1 ⚔️ 1-4 orcs\n2 ⚔️ 2-8 goblins"),
        ("1-4 orcs; 5-6 goblins", "1-4 ⚔️ orcs\n5-6 ⚔️ goblins"),
        ("ogre; 1-4 orcs; 5-6 goblins", "1 ⚔️ ogre\n2 ⚔️ 1-4 orcs\n3 ⚔️ 5-6 goblins"),
        ("1. ogre; 2. some orcs", "1 ⚔️ ogre\n2 ⚔️ some orcs"),
        ("2-8 goblins", "1 ⚔️ 2-8 goblins"),
        ("none", "Wanderers: none."),
    ],
)
async def test_a_typed_list_is_echoed(party, typed, echo):
    assert echo in (await list_them(party, typed)).private


async def test_a_gap_or_a_name_that_is_nothing_is_refused(party):
    assert "no row has 3" in (await list_them(party, "1-2 ogre; 4-6 A bell")).refusal
    assert "no table, monster or room" in (await list_them(party, "Crpyt")).refusal
    refusal = (await party.do(party.brann, "party explore", wanderers="Crpyt")).refusal
    assert "Only the GM" in refusal


async def test_undo_brings_the_last_table_back_though_it_has_been_deleted(party):
    await list_them(party, "crypt")
    await party.do(party.gm, "table delete", name="crypt")
    await list_them(party, "ogre; troll")
    await party.do(party.gm, "encounter undo")
    assert "2 orcs" in (await meet(party, 4, 4))[0].private


async def test_a_co_gm_lists_the_gms_table_and_it_outlasts_a_hand_over(party):
    await party.do(party.gm, "encounter gm", user=party.brann, role="co-gm")
    assert "Crypt" in await party.suggest(party.brann, "party explore", "wanderers")
    assert "Shrine" in (await party.do(party.brann, "party explore", wanderers="crypt")).private
    await party.do(party.gm, "encounter gm", user=party.sera)
    party.gm = party.sera
    _, told, _ = await meet(party, 6, 6)
    assert "The idol weeps" in (await party.click(party.sera, "Start", told)).private

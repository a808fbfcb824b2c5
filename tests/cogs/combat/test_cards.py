"""How a card reads: what happened first, then the roll, with damage told of whoever took it."""

import re

import pytest

from tests.support.room import PARTY, is_tracker, raw_text, shown
from tests.support.tables import BRANN

BRANN_3 = {"Brann": PARTY["Brann"]}
GOBLIN = "HD 1, hp 5, AC 6, weapon (1d6)"


def lines(seen):
    return seen.public.splitlines()


async def test_a_pair_in_2d6_adds_a_prowess_up_the_first_time_and_when_it_changes(room):
    await room.open(BRANN_3, {"Goblin": GOBLIN, "Ogre": "HD 4, hp 30"})
    first = await room.do(room.brann, "melee", target="Goblin", faces=(6, 2, 2, 2, 6))
    assert lines(first)[:4] == [
        "Melee · round 1",
        "Brann ⚔️ Goblin · prowess 4 v 1 (Brann: base 3 +1 STR)",
        "💨 Brann is safe · 6 2 +1 prowess +3 plate = 12 v 8",
        "💀 Goblin takes 6, slain · 2 2 −1 prowess +1 AC 6 = 4 v 8 · sword 1d8: 6",
    ]
    again = {"attacker": "Brann", "target": "Ogre", "force": True, "faces": (6, 5, 6, 5)}
    assert lines(await room.do(room.gm, "melee", **again))[1] == "Brann ⚔️ Ogre · prowess 4 v 4"
    await room.do(room.gm, "condition add", who="Brann", name="high ground")
    assert (
        "(Brann: base 3 +1 STR +1 high ground)" in (await room.do(room.gm, "melee", **again)).public
    )


@pytest.mark.parametrize(
    ("system", "faces", "hit", "miss"),
    [
        ("d20", (17, 4, 4), "17 v 14 (THAC0 19, AC 5)", "4 v 14 (THAC0 19, AC 5)"),
        ("d6", (4, 4, 3), "4 v 4", "3 v 4"),
    ],
)
async def test_a_hit_and_a_miss_where_the_attacker_rolls(room, system, faces, hit, miss):
    await room.open({"Wick": "Thief 1, hp 7, chain"}, {"2 Goblin": GOBLIN}, (1, 6), system=system)
    seen = await room.do(room.gm, "melee", attacker="Goblin", target="Wick", faces=faces)
    assert lines(seen)[1:4] == [
        f"💥 Wick takes 4 from Goblin 1, now 3/7 hp · {hit} · 1d6: 4",
        "",
        f"💨 Goblin 2 misses Wick · {miss}",
    ]
    assert "In all" not in seen.public


async def test_a_long_card_ends_with_what_changed_and_the_tracker_follows_it(room):
    await room.open(BRANN_3, {"5 Goblin": GOBLIN}, (1, 6))
    wounded, slain, safe, hit = (2, 2, 1), (2, 2, 8), (6, 5), (1, 2, 2)
    faces = (*wounded, *safe, *slain, *hit, *safe, *hit, *slain, *safe, *safe, *safe)
    seen = await room.click(room.gm, "All attack", faces=faces)
    foot = shown(seen.last.embeds[0].description).splitlines()[-4:]
    assert foot == [
        "In all",
        "💀 Goblin 2, 4 slain",
        "💥 Goblin 1 takes 1 · wounded",
        "💥 Brann takes 4 · 9/13 hp",
    ]
    assert is_tracker(room.channel.history()[-1])


async def test_what_a_save_leads_to_comes_first_on_its_line(room):
    await room.open({"Brann": BRANN, "Sera": "Cleric 1, hp 6"}, "orc")
    trap = {"vs": "poison", "who": "Party", "damage": "1d6", "fail": "asleep"}
    assert lines(await room.do(room.gm, "save", **trap, faces=(5, 20, 1)))[1:] == [
        "🎲 1d6: 5",
        "💥 Brann takes 2 (half of 5), now 5/7 hp · saves against poison 20 v 12",
        "💥 Sera takes 5, now 1/6 hp · fails to save against poison 1 v 11",
        "🌀 Sera: asleep",
    ]


async def test_spare_missiles_are_not_rolled_and_one_target_is_singular(room):
    await room.open({"Mira": "Magic-User 6"}, {"Rat": "HD 1, hp 1", "2 Man": "HD 1, person"})
    await room.do(room.brann, "cast", spell="magic missile", target="Rat")
    await room.do(room.gm, "next")
    missile = await room.do(room.gm, "next", faces=(3,))
    assert lines(missile)[0] == "Spells · round 1"
    assert lines(missile)[-1] == "💀 Rat takes 4, slain · 1d6+1: 3 + 1 = 4"
    assert lines(await room.do(room.gm, "next", faces=(6, 1)))[0] == "Initiative · round 2"
    await room.do(room.brann, "cast", spell="hold person", target="Man")
    await room.do(room.gm, "next")
    assert "1d4: 1 target\n" in (await room.do(room.gm, "next", faces=(1, 20))).public


async def test_a_power_has_the_sign_of_its_damage_and_shows_its_uses_left(room):
    await room.open({"Brann": "Fighter 5, hp 30, breath (1d6, cold, 2/day)"}, "ogre")
    assert "❄️ Brann uses breath" in (await room.do(room.brann, "use", power="b", target="O")).public
    assert "breath: 1 left" in room.board
    assert "breath: 1 left" in (await room.do(room.gm, "party show")).public


async def test_the_free_round_is_never_round_0(room):
    await room.open({"Brann": BRANN}, "orc", (), surprised="monsters")
    told = [await room.do(room.gm, "init"), await room.do(room.gm, "next")]
    told.append(await room.do(room.gm, "encounter undo"))
    assert "free round" in told[0].private.lower() and "free round" in told[2].public
    assert "ound 1" in told[1].public
    assert not any("ound 0" in each.public + each.private for each in told)


async def test_the_tracker_names_conditions_and_suggests_no_wrong_pairs(room):
    await room.open(PARTY, {"3 Archer": "HD 1, hp 40"}, (1, 6), system="d20")
    await room.do(room.gm, "condition add", who="Brann", name="prone", rounds=1)
    await room.do(room.gm, "melee", attacker="Archer 1-2", target="Brann, Sera", faces=(1, 1))
    assert "Archer 1, 2 unhurt · engaged" in room.board
    assert "⚔️ Archer 1 · prone through round 2" in room.board
    assert "to act" in room.board and "▶️" in room.board
    await room.do(room.gm, "hp", who="Archer", change="=0")
    assert "can still fight" in room.board and "to act" not in room.board and "▶️" not in room.board


async def test_the_unconscious_are_said_to_be_so_once(room):
    await room.do(room.gm, "rules set", option="death", value="-10")
    await room.open({"Brann": BRANN}, "orc")
    await room.do(room.gm, "encounter add", name="Hob", stats="Fighter 1, hp 4", side="Party")
    await room.do(room.gm, "hp", who="Party", change="-7")
    for card in (room.board, (await room.do(room.gm, "party show")).public):
        assert card.count("unconscious") == 2


async def test_the_opening_names_the_party_and_the_party_card_spells_slots_out(room):
    await room.open({"Brann": BRANN, "Mira": "Magic-User 3"}, "orc")
    await room.do(room.gm, "encounter end")
    opening = (await room.do(room.gm, "encounter start", monsters="orc")).public
    assert "Brann, Mira join Party\n" in opening and "Fighter" not in opening
    card = (await room.do(room.gm, "party show")).public
    assert "Fighter" in card
    assert "gp\n\n" in card and "Spells: 2 first-level, 1 second" in card


async def test_neither_xp_nor_healing_gives_away_a_hirelings_numbers(room):
    await room.open({"Brann": BRANN}, "orc")
    await room.do(room.gm, "encounter add", name="Hob", stats="Fighter 4, hp 12/29", side="Party")
    told = [await room.do(room.brann, "hp", who="Hob", change="+50")]
    await room.do(room.gm, "encounter end")
    await room.do(room.gm, "hp", who="Hob", change="=12")
    told += [await room.do(room.gm, "party rest", full=True)]
    told += [await room.do(room.gm, "party award", xp=2), await room.do(room.gm, "party show")]
    log = await room.log(room.brann)
    hobs = [each for event in log["events"] for each in event.get("shares", ())[1:]]
    assert all("Hob heals, unhurt" in each.public for each in told[:2])
    assert "8,001" in (await room.do(room.gm, "party show", who="Hob")).private
    assert (await room.members())["Hob"]["xp"] == 8001
    assert "8,001" not in told[-1].public and "xp" not in (await room.members(room.brann))["Hob"]
    assert hobs and "total_xp" not in hobs[0]
    assert 17 not in [event.get("change") for event in log["events"]]
    gms = (await room.log())["events"]
    assert [each["total_xp"] for event in gms for each in event.get("shares", ())[1:]] == [8001]
    assert 17 in [event.get("change") for event in gms]


async def test_at_an_ascending_table_every_card_and_prompt_is_ascending(room):
    for option, value in (("system", "d20"), ("armor-class", "ascending")):
        await room.do(room.gm, "rules set", option=option, value=value)
    line = "Fighter 1, hp 7, AC 14, AB +2"
    told = [await room.do(room.brann, "character save", name="Brann", stats=line)]
    await room.open({}, "orc", None)
    told += [
        await room.click(room.brann, "Join"),
        await room.click(room.gm, "GM view"),
        await room.do(room.gm, "encounter edit", who="Brann", stats="sword"),
        await room.do(room.brann, "party show", who="Brann"),
        await room.do(room.brann, "character show", name="Brann"),
        await room.do(room.brann, "character list"),
    ]
    texts = [each.public + each.private for each in told]
    texts += [await room.log(format="markdown")]
    texts += (await room.suggest(room.brann, "character show", "name")).values()
    assert all("AAC 14" in each and "AB +2" in each for each in texts)
    texts += [(await room.do(room.brann, "odds", target="Orc")).private]
    assert not any(re.search(r"\bAC \d\b|THAC0", each) for each in texts)
    await room.do(room.gm, "rules set", option="armor-class", value="descending")
    sheet = (await room.do(room.brann, "character show", name="Brann")).private
    assert re.search(r"\bAC \d\b", sheet) and "THAC0" in sheet


async def test_no_card_calls_on_a_side_once_the_fight_is_decided(room):
    await room.open({"Brann": BRANN}, "orc")
    assert "to act" in (await room.do(room.gm, "next")).public
    await room.do(room.gm, "encounter undo")
    await room.do(room.gm, "hp", who="Orc", change="=0")
    told = (await room.do(room.gm, "next")).public
    assert "decided" in told and "to act" not in told


async def test_the_gm_sees_the_hidden_under_names_of_their_own(room):
    await room.open({"Brann": BRANN}, "2 kobolds", None)
    await room.do(room.gm, "encounter add", name="kobold", count="2", hidden=True)
    assert "Kobold 1, 2, Hidden Kobold 1, 2: HD" in (await room.click(room.gm, "GM view")).private
    assert "Wait" in raw_text(room.tracker)
    await room.click(room.brann, "Wait")
    assert "Wait" not in raw_text(room.tracker)

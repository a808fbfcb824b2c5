"""The flow of a round: who is awaited, what closes a step, and what the menus offer."""

import pytest

from tests.support.room import PARTY, controls_of, rolls_in

SAFE = (6, 6)
DUO = {name: PARTY[name] for name in ("Brann", "Sera")}


def labels(message):
    return [each.label for each in controls_of(message) if hasattr(each, "label")]


def entries(message):
    return [each.label for each in controls_of(message)[0].options]


async def act(room, user, label, **more):
    menu = await room.click(user, "More…")
    return await room.pick(user, "Action", label, menu.last, **more)


async def test_the_legend_is_on_a_fights_first_card_only(room):
    await room.open(monsters="2 ogres")
    first = await room.do(room.brann, "melee", target="Ogre 1", faces=SAFE * 2)
    second = await room.do(room.sera, "melee", target="Ogre 2", faces=SAFE * 2)
    assert "8 or more is safe" in first.public and "8 or more" not in second.public


async def test_each_roll_of_a_group_states_its_own_modifiers(room):
    await room.open({"Brann": "Fighter 3, hp 13, plate"}, "5 orcs", initiative=(1, 6))
    card = (await room.click(room.gm, "All attack", faces=SAFE * 10)).public
    assert rolls_in(card) == 10 and card.count("6 6 +1 prowess +3 plate = 16") == 5


async def test_the_tracker_moves_down_once_several_cards_have_followed_it(room):
    await room.open(monsters="4 ogres")
    first = room.tracker.id
    for player in room.players[:2]:
        await room.pick(player, "Melee…", "Ogre 1-4", faces=SAFE * 2)
    assert room.tracker.id == first
    await room.pick(room.wick, "Melee…", "Ogre 1-4", faces=SAFE * 2)
    assert room.trackers == [room.channel.last_message]


async def test_menus_hold_foes_only_and_a_group_gives_its_least_engaged(room):
    await room.open(DUO, "ogre, 2 goblins", None)
    await room.do(room.wick, "encounter join", name="Wick", stats=PARTY["Wick"])
    await room.do(room.gm, "init", faces=(6, 1))
    assert entries(room.tracker) == ["Ogre", "Goblin 1, 2"]
    cards = [await room.pick(e, "Melee…", "Goblin 1, 2", faces=SAFE * 2) for e in room.players[:2]]
    assert "Goblin 1" in cards[0].public and "Goblin 2" in cards[1].public
    assert entries(room.tracker) == ["Goblin 1, 2", "Ogre"]


async def test_a_menu_is_reset_after_a_pick_that_changes_nothing(room):
    await room.open(monsters="3 goblins", initiative=(1, 6))
    before = len(room.env.http_requests)
    await room.pick(room.gm, "GM: Melee…", "Mira")
    sent = [each.json or {} for each in room.env.http_requests[before:]]
    assert any("Shoot…" in str(each) for each in sent)


async def test_a_player_with_two_characters_is_asked_who_acts(room):
    await room.open(DUO, "ogre", None)
    await room.do(room.brann, "encounter join", name="Hob", stats="Fighter 1, hp 5")
    await room.do(room.gm, "init", faces=(6, 1))
    question = await room.pick(room.brann, "Melee…", "Ogre")
    seen = await room.pick(room.brann, "Attacker", "Hob", question.last, faces=SAFE * 2)
    assert "Hob is safe, and Ogre fumbles · 6 6" in seen.public


async def test_done_passes_quietly_and_the_gm_still_closes_the_step(room):
    await room.open(DUO, "ogre")
    assert "Brann, Sera" in room.board
    assert not (await room.click(room.brann, "Done")).public
    assert "Brann, Sera" not in room.board
    await room.click(room.sera, "Done")
    assert "Party to act" in room.board


async def test_at_auto_pace_the_gm_clicks_once_a_round(room):
    await room.do(room.gm, "rules set", option="pace", value="auto")
    await room.open(DUO, "ogre, orc")  # The orc has yet to fight, so its step waits for the GM.
    await room.pick(room.brann, "Melee…", "Ogre", faces=SAFE * 2)
    await room.click(room.sera, "Done")
    assert "Monsters to act" in room.board
    await room.click(room.gm, "All attack", faces=(*SAFE * 2, 6, 1))
    assert "round 2" in room.board
    await room.do(room.gm, "encounter undo")
    assert "round 1" in room.board and "Monsters to act" in room.board


async def test_more_casts_changes_weapon_and_attacks_with_advantage(room):
    party = {"Brann": "Fighter 3, hp 13, sword, spear", "Sera": "MU 1, hp 4"}
    await room.open(party, "3 goblins", system="d6")
    await act(room, room.brann, "Change to spear")
    targets = await act(room, room.brann, "Melee with advantage")
    seen = await room.pick(room.brann, "Target", "Goblin 1-3", targets.last, faces=(1,))
    assert "Brann misses Goblin 1 · 1 " in seen.public and "+1 advantage" in seen.public
    blows = [each for each in (await room.log())["events"] if each["type"] == "attack"]
    assert [each["weapon"] for each in blows] == ["spear"]
    targets = await act(room, room.sera, "Cast sleep")
    await room.pick(room.sera, "Targets", "Monsters (all 3)", targets.last)
    await room.click(room.gm, "Next")
    assert "asleep" in (await room.click(room.gm, "Next")).public


async def test_flee_rolls_initiative_and_holds_the_order(room):
    await room.open(DUO, "ogre", None)
    asked = await room.click(room.brann, "Flee", faces=())
    await room.click(room.brann, "All have agreed", asked.last, faces=(1, 6))
    assert room.board.count("held: flee") >= 1
    await room.click(room.gm, "Next")
    assert "fled" in room.board


async def test_parley_rolls_the_reaction_again_for_the_gm_alone(room):
    await room.open({"Brann": "Fighter 1, hp 5, CHA 16"}, "ogre", None)
    seen = await room.click(room.brann, "Parley", faces=(4, 4))
    assert "parley" in seen.public.lower() and "will talk" not in seen.public + seen.private
    assert "will talk" in (await room.click(room.gm, "GM view")).private
    assert "wait" in (await room.click(room.brann, "Wait", faces=())).public.lower()


async def test_with_declare_first_a_late_spell_waits_for_the_next_round(room):
    await room.do(room.gm, "rules set", option="declare", value="first")
    await room.open({"Brann": "MU 1, hp 4", "Sera": "MU 1, hp 4"}, "ogre")
    assert "declare" in room.board.lower()
    await room.do(room.brann, "cast", spell="magic missile", target="Ogre")
    await room.click(room.gm, "Next")
    late = await room.do(room.sera, "cast", spell="sleep", target="Ogre")
    assert "Party to act" in room.board and "next round" in late.public + late.private


async def test_a_stumbler_is_easier_to_hit_until_the_end_of_the_next_round(room):
    await room.do(room.gm, "rules set", option="fumbles", value="stumble")
    await room.open({"Brann": "Fighter 3, hp 13"}, "ogre")
    await room.pick(room.brann, "Melee…", "Ogre", faces=(6, 6, 5, 6))
    for is_fought_again in (False, True):
        assert "stumbl" in room.board
        await room.click(room.gm, "Next", faces=(5, 6) * 2 * is_fought_again)
        await room.click(room.gm, "Next", faces=(6, 1))
    assert "stumbl" not in room.board


@pytest.mark.parametrize(
    ("damage", "faces", "dealt"), [("2d6", (6, 3, 4), "takes 7"), ("x2", (6, 4), "takes 8")]
)
async def test_a_charge_with_a_one_off_damage(room, damage, faces, dealt):
    await room.open(DUO, "ogre", system="d6")
    await room.do(room.brann, "condition add", who="Brann", name="charge")
    seen = await room.do(room.brann, "melee", target="Ogre", damage=damage, faces=faces)
    assert "+1 charging" in seen.public and dealt in seen.public


async def test_a_quick_roll_takes_a_group_and_offers_the_shield(room):
    faces = (1, 5, 2, *SAFE * 5)
    seen = await room.do(
        room.gm, "melee", attacker="Fighter 1, hp 9, shield", target="3 orcs", faces=faces
    )
    assert rolls_in(seen.public) == 6
    shielded = await room.click(room.gm, labels(seen.last)[0], seen.last, faces=(6,))
    assert "2 hp back" in shielded.public


async def test_only_ways_of_leaving_that_can_work_are_offered(room):
    await room.open(DUO, "ogre")
    assert labels((await room.click(room.brann, "Retreat")).last) == ["Flee"]
    await room.do(room.gm, "hp", who="Sera", change="=0")
    assert "can't retreat" in (await room.click(room.sera, "Retreat")).refusal


async def test_end_is_offered_after_a_surrender_and_undo_names_the_condition(room):
    await room.open(DUO, "ogre, orc")
    assert "End" not in labels(room.tracker)
    await room.do(room.gm, "condition add", who="Ogre", name="surrendered")
    assert "End" in labels(room.tracker)
    assert "surrendered" in (await room.click(room.gm, "Undo")).private


async def test_a_hit_stays_open_until_its_victims_side_has_had_a_step(room):
    await room.open(DUO, "ogre")
    await room.click(room.gm, "Next")
    await room.do(room.gm, "melee", target="Brann", faces=(*SAFE, 1, 3, 2))
    await room.click(room.gm, "Next", faces=(1, 6))
    await room.click(room.gm, "Next", faces=SAFE * 2)
    assert "2 hp back" in (await room.do(room.brann, "shield", faces=(6,))).public


async def test_no_round_opens_when_the_last_foe_falls_on_next(room):
    await room.open({"Brann": "Fighter 3, hp 13"}, {"Rat": "HD 1, hp 1"})
    await room.pick(room.brann, "Melee…", "Rat", faces=SAFE * 2)
    await room.click(room.gm, "Next")
    await room.click(room.gm, "Next", faces=(1, 6))
    await room.click(room.gm, "Next", faces=(2, 2, 1, *SAFE))
    await room.click(room.gm, "Next", faces=())
    assert "after 2 rounds" in (await room.click(room.gm, "End")).public


async def test_a_tie_for_initiative_shows_the_roll_that_broke_it(room):
    await room.open(DUO, "ogre", None)
    await room.do(room.gm, "init", faces=(3, 3, 5, 2))
    assert "3, then 5" in room.board and "3, then 2" in room.board


async def test_option_values_are_explained_where_they_are_chosen(room):
    values = await room.suggest(room.gm, "rules set", "value", option="magic")
    assert "power" in values["daily-hit"]
    seen = await room.do(room.gm, "rules set", option="crit-tier-bonus", value="on")
    assert "crits" in seen.public


async def test_each_magic_weapon_has_uses_of_its_own(room):
    await room.do(room.gm, "rules set", option="magic", value="daily-hit")
    await room.open({"Brann": "Fighter 3, hp 13, sword +1, axe +1"}, "troll", system="d6")
    for weapon in ("sword", "axe"):
        seen = await room.do(
            room.gm,
            "melee",
            attacker="Brann",
            target="Troll",
            weapon=weapon,
            power=True,
            force=True,
        )
        assert "no roll" in seen.public


async def test_the_markdown_log_has_no_stray_backslashes(room):
    await room.open(
        {"Brann": "Magic-User 3, hp 9, dagger +1 (1d4)"}, "2 goblins", title="Hall (east)"
    )
    await room.do(room.brann, "melee", target="Goblin 1")
    page = await room.log(format="markdown")
    assert "Hall (east)" in page and "dagger +1 (1d4)" in page and "\\" not in page


async def test_the_engaged_of_a_group_are_listed_apart_from_the_free(room):
    await room.open(DUO, "4 ogres")
    await room.pick(room.brann, "Melee…", "Ogre 1-4", faces=SAFE * 2)
    assert "Ogre 1 unhurt · ⚔️ Brann\nOgre 2-4 unhurt" in room.board


async def test_a_slain_trolls_note_stays_in_the_gm_view(room):
    await room.open(DUO, "troll")
    await room.do(room.gm, "hp", who="Troll", change="=0")
    assert "2d6 rounds" in (await room.click(room.gm, "GM view")).private

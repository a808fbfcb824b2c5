"""Whole fights, through real commands and controls."""

import pytest

from tests.support.room import PARTY, controls_of, raw_text, rolls_in, shown

SAFE = (6, 6)


async def test_andog_charges_cal_and_the_pair_rolls_once(room):
    andog, cal = "Fighter 3, hp 12, STR 15", "Fighter 3, hp 10, leather, shield"
    await room.open({"Cal": cal}, {"Andog": andog}, initiative=(1, 6))
    seen = await room.do(room.gm, "melee", target="Cal", faces=(4, 4, 5, 2, 5))
    assert seen.public.splitlines()[:4] == [
        "Melee · round 1",
        "Andog ⚔️ Cal · prowess 4 v 3 (Andog: base 3 +1 STR)",
        "💨 Andog is safe · 4 4 +1 prowess = 9 v 8",
        "💥 Cal takes 5, now 5/10 hp · 5 2 −1 prowess +1 leather = 7 v 8 · 1d6: 5",
    ]
    await room.do(room.gm, "next", faces=())
    again = await room.do(room.brann, "melee", target="Andog", faces=())
    assert "already fought this round" in again.refusal

    log = await room.log(room.brann)
    assert (log["format"], log["system"]) == (1, "2d6")
    assert log["combatants"][0].items() >= {
        ("name", "Cal"),
        ("side", "Party"),
        ("hp", 5),
        ("max_hp", 10),
        ("stats", "Fighter 3, hp 5/10, leather, shield"),
    }
    promised = {
        "type": "attack",
        "round": 1,
        "kind": "melee",
        "attacker": "Andog",
        "defender": "Cal",
        "dice": [5, 2],
        "modifiers": [{"label": "prowess", "value": -1}, {"label": "leather", "value": 1}],
        "total": 7,
        "outcome": "hit",
        "damage": 5,
    }
    assert promised in [{key: each.get(key) for key in promised} for each in log["events"]]


async def test_elruk_rolls_three_times_and_each_assassin_once(room):
    assassins = {f"Assassin {n}": f"HD {dice}, hp 9" for n, dice in enumerate((2, 4, 6), 1)}
    await room.open({"Elruk": "Fighter 5, hp 20"}, assassins, initiative=(1, 6))
    seen = await room.do(room.gm, "melee", target="elruk", attacker="assassins", faces=(4, 5) * 6)
    rolls = [line for line in seen.public.splitlines() if line.startswith(("Assassin", "💨"))]
    assert rolls == [
        "Assassin 1 ⚔️ Elruk · prowess 2 v 4",
        "💨 Assassin 1 is safe · 4 5 −1 prowess = 8 v 8",
        "💨 Elruk is safe · 4 5 +1 prowess = 10 v 8",
        "Assassin 2 ⚔️ Elruk · prowess 4 v 4",
        "💨 Assassin 2 is safe · 4 5 = 9 v 8",
        "💨 Elruk is safe · 4 5 = 9 v 8",
        "Assassin 3 ⚔️ Elruk · prowess 6 v 4",
        "💨 Assassin 3 is safe · 4 5 +1 prowess = 10 v 8",
        "💨 Elruk is safe · 4 5 −1 prowess = 8 v 8",
    ]
    assert "⚔️ Assassin 1-3" in room.board


async def test_one_command_and_twelve_clicks_play_a_round_and_two_play_the_next(room):
    await room.save_party()
    room.interactions.clear()
    await room.do(room.gm, "encounter start", monsters="6 goblins", surprised="nobody")
    for player in room.players:
        await room.click(player, "Join")
    await room.click(room.brann, "Initiative", faces=(6, 1))
    for player in room.players:
        await room.pick(player, "Melee…", "Goblin 1-6", faces=SAFE * 2)
    await room.click(room.gm, "Next", faces=())
    await room.click(room.gm, "All attack", faces=SAFE * 4)
    await room.click(room.gm, "Next", faces=(6, 1))
    assert room.interactions == ["command"] + ["click"] * 12
    assert "round 2" in room.board

    await room.click(room.gm, "Next", faces=SAFE * 12)
    await room.click(room.gm, "Next", faces=(6, 1))
    assert "round 3" in room.board
    assert len(room.trackers) == 1


D6_OPTIONS = {
    "weapon-vs-armor": "on",
    "shield-parry": "ally",
    "heart-opportunity": "on",
    "leather-dodge": "on",
    "soak": "on",
    "crits": "advanced-5",
    "crit-tier-bonus": "on",
    "magic": "encounter-bonus",
}


@pytest.mark.parametrize(("system", "options"), [("2d6", {}), ("d6", D6_OPTIONS), ("d20", {})])
async def test_four_characters_against_six_goblins_and_an_ogre_to_the_end(room, system, options):
    for option, value in options.items():
        await room.do(room.gm, "rules set", option=option, value=value)
    await room.open(monsters="6 goblins, ogre", system=system)
    start = {each["name"]: each["hp"] for each in (await room.log())["combatants"]}
    await room.do(room.mira, "cast", spell="sleep")
    await room.do(room.wick, "shoot", target="Goblin 1")
    if system == "d6":
        assert "covering Mira" in (await room.do(room.sera, "parry", ally="Mira")).public
    for _ in range(60):
        if "🏁" in room.board:
            break
        if "Party to act" in room.board:
            for player in room.players:
                await room.do(player, "melee", target="Monsters")
        elif "All attack" in raw_text(room.tracker):
            await room.click(room.gm, "All attack")
        await room.click(room.gm, "Next")
    summary = (await room.click(room.gm, "End")).public
    assert "ended after" in summary and all(name in summary for name in PARTY)
    assert not room.trackers

    log = await room.log()
    attacks = [each for each in log["events"] if each["type"] == "attack"]
    told = "\n".join(shown(raw_text(each)) for each in room.channel.history())
    assert len(attacks) == rolls_in(told) > 10
    for each in log["combatants"]:
        taken = [event for event in log["events"] if event.get("defender") == each["name"]]
        lost = sum(event.get("damage", 0) - event.get("restored", 0) for event in taken)
        assert each["hp"] == start[each["name"]] - lost


async def test_the_d6_card_shows_the_die_the_modifiers_the_confirming_roll_and_soak(room):
    for option, value in D6_OPTIONS.items():
        await room.do(room.gm, "rules set", option=option, value=value)
    party = {"Sera": "Cleric 4, hp 9, HEART +1, mace +1"}
    await room.open(party, {"Knight": "HD 2, hp 20, plate"}, system="d6")
    seen = await room.do(room.brann, "melee", target="kn", power=True, faces=(6, 2, 4))
    assert seen.public.splitlines()[1] == (
        "💥 Knight takes 5 (critical) from Sera, wounded · "
        "6 −1 against heavy armor +1 tier +1 suited weapon +2 power = 9 v 4, "
        "threat 2 4 needs 6 or less (HEART +1): confirmed · mace 1d6: maximum +2 tier −3 soak"
    )


async def test_a_restart_in_mid_fight_keeps_the_fight_its_options_and_its_buttons(room):
    await room.do(room.gm, "rules set", option="exploding", value="on")
    await room.open(monsters="ogre")
    card = await room.do(room.brann, "melee", target="Ogre", faces=(1, 3, 7, *SAFE))
    board = room.board
    await room.restart()
    assert room.board == board
    seen = await room.click(room.brann, "Shield: Brann (83%)", card.last, faces=(2,))
    assert "stops Ogre's hit: 7 hp back, 13/13 hp · 1 3 → 2 3 +3 plate = 8" in seen.public
    await room.pick(room.wick, "Shoot…", "Ogre", faces=(1, 2, 6, 1))
    assert "Monsters to act" in (await room.click(room.gm, "Next")).public
    assert len(room.trackers) == 1


@pytest.mark.parametrize("kind", ["channel", "thread"])
async def test_two_places_keep_separate_fights(room, kind):
    first = room.channel
    second = await room.thread() if kind == "thread" else room.guild.create_text_channel("crypt")
    await room.open(monsters="ogre")
    room.channel = second
    await room.open({"Brann": "Dwarf 1, hp 7"}, "ghoul", initiative=(1, 6), party="none")
    await room.do(room.gm, "hp", who="Brann", change="-2")
    assert "Brann 5/7" in room.board and "Ghoul" in room.board and "Ogre" not in room.board
    room.channel = first
    assert "Brann 13/13" in room.board and "Ogre" in room.board and "Ghoul" not in room.board
    assert "Party to act" in room.board


async def test_the_party_carries_its_wounds_and_daily_powers_but_not_its_dead_or_conditions(room):
    await room.do(room.gm, "rules set", option="magic", value="daily-hit")
    await room.open(PARTY | {"Brann": "Fighter 3, hp 13, sword +1"}, "ogre", system="d6")
    await room.do(room.brann, "melee", target="Ogre", power=True, faces=(1,))
    await room.do(room.gm, "hp", who="Brann, Mira", change="-5")
    await room.do(room.wick, "retreat", how="flee")
    assert "Mira" in room.board and "fled" in room.board
    await room.do(room.gm, "encounter end")
    await room.do(room.gm, "encounter start", party="none")
    await room.do(room.gm, "encounter end")

    room.channel = await room.thread()
    await room.open({}, "ogre", system="d6")
    assert "Brann 8/13" in room.board and "Wick 6/6" in room.board
    assert "Mira" not in room.board and "fled" not in room.board
    assert "rested" in (await room.do(room.brann, "melee", target="Ogre", power=True)).refusal
    await room.do(room.gm, "encounter end")
    await room.open({}, "ogre", system="d6", party="rested")
    assert "Brann 13/13" in room.board
    assert "no roll" in (await room.do(room.brann, "melee", target="Ogre", power=True)).public


async def test_play_by_post_holds_orders_pings_and_survives_weeks(room):
    await room.open(monsters="ogre", initiative=(1, 6))
    assert not room.tracker.content
    ahead = await room.click(room.wick, "Order ahead")
    await room.pick(room.wick, "Shoot…", "Ogre", ahead.last, faces=())
    await room.do(room.brann, "melee", target="Ogre", faces=())
    await room.do(room.brann, "cancel")
    await room.do(room.gm, "condition add", who="Mira", name="asleep")
    assert room.board.count("held: shoot Ogre") == room.board.count("held") == 1

    await room.env.advance_time(21 * 24 * 3600)
    assert "Wick shoots Ogre" in (await room.click(room.gm, "Next", faces=SAFE)).public
    assert set(room.tracker.raw_mentions) == {room.brann.id, room.sera.id}
    assert room.pings == [f"{room.gm.mention} The fight is waiting for you.", room.tracker.content]


async def test_undo_goes_twenty_deep_takes_back_the_end_and_rolls_afresh(room):
    await room.open({"Brann": "Fighter 3, hp 30"}, "ogre")
    boards = []
    for _ in range(20):
        boards.append(room.board)
        await room.do(room.gm, "hp", who="Brann", change="-1")
    boards.append(room.board)
    await room.do(room.gm, "encounter end")
    for board in reversed(boards):
        assert "took back" in (await room.do(room.gm, "encounter undo")).public
        assert room.board == board

    await room.do(room.brann, "melee", target="Ogre", faces=SAFE * 2)
    question = await room.click(room.gm, "Undo")
    assert "Take back Melee (Brann)" in question.private
    await room.click(room.gm, "Undo it", question.last)
    await room.do(room.brann, "melee", target="Ogre", faces=(5, 6, 5, 6))
    attacks = [each for each in (await room.log())["events"] if each["type"] == "attack"]
    assert [each.get("undone") for each in attacks] == [True, True, None, None]


async def test_a_killing_blow_spends_the_shield_and_offers_no_button(room):
    await room.open({"Brann": "Fighter 1, hp 3, shield"}, {"Orc": "HD 2"})
    seen = await room.do(room.brann, "melee", target="Orc", faces=(2, 4, 6, *SAFE, 5))
    assert "Brann's shield stops Orc's hit: 6 hp back, 3/3 hp" in seen.public
    assert "used against a killing blow" in seen.public
    assert not controls_of(seen.last)


async def test_a_quick_roll_needs_no_fight_and_stores_nothing(room):
    await room.save_party()
    seen = await room.do(
        room.gm, "melee", attacker="Fighter 1, Note: plaet", target="ogres", faces=SAFE * 2
    )
    assert "Attacker is safe, and Ogre fumbles · 6 6 −1 prowess = 11" in seen.public
    assert "prowess 2 v 4" in seen.public
    assert "did you mean plate?" in seen.public
    seen = await room.do(room.wick, "shoot", target="HD 2, hp 4, AC 6", faces=(2, 2, 5))
    assert "Wick shoots Target" in seen.public and "slain" in seen.public
    assert "No fight has been run" in (await room.do(room.gm, "encounter log")).refusal

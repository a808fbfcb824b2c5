"""What a member keeps from fight to fight, and what it does not."""

import pytest

from tests.support.tables import BRANN, labels, parent_and_thread


async def to_round(where, number):
    while f"round {number}\n" not in where.board:
        await where.gm_does("next")


async def test_an_older_sheet_offers_to_catch_up_and_asks_before_it_takes_a_level(room):
    await room.do(room.brann, "character save", name="Brann", stats=BRANN)
    parent, _ = await parent_and_thread(room, Brann=BRANN)
    await parent.gm_does("party level", who="Brann", hp=12)
    shown = await parent.do(room.brann, "character show", name="Brann")
    assert labels(shown) == ["Update my sheet", "Update the party"]
    asked = await parent.click(room.brann, "Update the party", shown.last)
    assert "Fighter 2 becomes Fighter 1, 12 hp becomes 7" in asked.refusal
    assert await parent.has("Brann", "level") == 2
    await parent.click(room.brann, "Update anyway", asked.last)
    assert await parent.has("Brann", "level", "max_hp") == (1, 7)


async def test_updating_a_sheet_from_another_channel_asks_before_it_loses_anything(room):
    await parent_and_thread(room, Brann="Fighter 2, hp 12")
    room.channel = room.guild.create_text_channel("sheets")
    saved = await room.do(room.brann, "character save", name="Brann", stats="F1, hp 7, sword +1")
    asked = await room.click(room.brann, "Update my sheet", saved.last)
    assert "the sword +1 is lost" in asked.refusal
    assert "Fighter 2" in (await room.click(room.brann, "Update anyway", asked.last)).private


async def test_joining_with_older_stats_asks_and_restores_no_spell(room):
    parent, _ = await parent_and_thread(room, Mira="Magic-User 2, hp 5")
    await parent.do(room.mira, "cast", spell="sleep", target="Mira")
    await parent.start(party="none")
    line = "Magic-User 1, hp 5, spells: sleep"
    asked = await parent.do(room.mira, "encounter join", name="Mira", stats=line)
    assert "Magic-User 2 becomes Magic-User 1" in asked.refusal
    await parent.click(room.mira, "Join anyway", asked.last)
    assert "Spells: none" in await parent.sheet("Mira")


async def test_a_typed_thac0_and_saves_keep_their_distance_from_the_table(room):
    line = "Fighter 3, hp 30, THAC0 18, SV D11 W12 P13 B14 S15"
    parent, _ = await parent_and_thread(room, Brann=line)
    await parent.gm_does("party level", who="Brann", hp=40)
    assert "THAC0 16, SV D9 W10 P11 B12 S13" in await parent.has("Brann", "stats")
    await parent.gm_does("cast", spell="Touch (drain 1)", caster="Brann", target="Brann")
    assert await parent.has("Brann", "stats") == line


async def test_a_condition_has_the_same_time_left_in_any_fight(room):
    parent, _ = await parent_and_thread(room, Brann=BRANN, Sera="Cleric 1")
    await parent.gm_does("condition add", who="Sera", name="blessed", rounds=6)
    await parent.start(party="none")
    await parent.do(room.brann, "encounter join")
    await parent.gm_does("init")
    await to_round(parent, 7)
    await parent.do(room.sera, "encounter join")
    assert "blessed through round 13" in parent.board
    await parent.gm_does("condition add", who="Brann", name="poisoned", rounds=2, lasting=True)
    await parent.gm_does("encounter remove", who="Brann")
    await parent.gm_does("encounter end")
    assert "poisoned for 2 rounds" in await parent.sheet("Brann")
    await parent.start()
    await parent.gm_does("init")
    await to_round(parent, 2)
    assert "poisoned" in parent.board
    await to_round(parent, 3)
    assert "poisoned" not in parent.board


async def test_a_rest_outlasts_a_traps_sleep_and_any_timed_condition(room):
    parent, _ = await parent_and_thread(room, Brann=BRANN)
    trap = await parent.gm_does("save", vs="spells", who="Brann", fail="sleep", faces=(1,))
    assert "until a rest" in trap.public
    await parent.gm_does("condition add", who="Brann", name="poisoned", rounds=900, lasting=True)
    assert "lasting" in (await parent.gm_does("condition add", who="Brann", name="prone")).public
    await parent.gm_does("party rest")
    assert await parent.has("Brann", "conditions") == ["prone"]


async def test_a_spell_that_waits_between_fights_is_never_lost(room):
    parent, _ = await parent_and_thread(room, Sera="Cleric 3, hp 9")
    await parent.do(room.sera, "cast", spell="darkness")
    assert "still waits" in (await parent.do(room.sera, "cast", spell="bless")).refusal
    await parent.do(room.sera, "cancel")
    assert "Spells: 2 first-level" in await parent.sheet("Sera")
    cast = await parent.do(room.sera, "cast", spell="darkness")
    await parent.pick(
        room.sera, "Sera casts darkness on…", "No target: the GM applies it", cast.last
    )
    assert "Spells left: none" in (await parent.do(room.sera, "cast", spell="darkness")).public


async def test_notes_go_with_whoever_they_are_on(room):
    await room.open({}, {"Wolf": "HD 2, Note: a werewolf in truth", "Orc": "HD 1"}, None)
    assert "werewolf" in (await room.click(room.gm, "GM view")).private
    await room.do(room.gm, "encounter remove", who="Wolf")
    await room.do(room.brann, "encounter join", name="Wolf", stats="Thief 1, Note: owes money")
    sheet = (await room.do(room.brann, "party show", who="Wolf")).private
    assert "owes money" in sheet and "werewolf" not in sheet
    await room.do(room.brann, "party leave", who="Wolf")
    await room.do(room.sera, "encounter join", name="Wolf", stats="Thief 1")
    assert "owes money" not in (await room.do(room.sera, "party show", who="Wolf")).private


async def test_one_who_left_dead_does_not_come_back_unasked(room):
    await room.do(room.brann, "character save", name="Brann", stats=BRANN)
    parent, _ = await parent_and_thread(room, Brann=BRANN)
    await parent.gm_does("hp", who="Brann", change="-9")
    await parent.do(room.brann, "party leave", who="Brann")
    await parent.start()
    assert (await parent.join_form(room.brann)).result.modal
    asked = await parent.do(room.brann, "encounter join", name="Brann")
    assert "died in this party" in asked.refusal and not await parent.members()
    await parent.click(room.brann, "Join as a new Brann", asked.last)
    assert await parent.has("Brann", "hp") == 7


@pytest.mark.parametrize("in_fight", [False, True])
async def test_the_dead_are_replaced_under_their_name(room, in_fight):
    parent, _ = await parent_and_thread(room, Brann="Fighter 2, hp 7")
    if in_fight:
        await parent.start()
    await parent.gm_does("hp", who="Brann", change="-9")
    heir = {"name": "Brann", "stats": "Thief 1, hp 4"}
    assert (await parent.do(room.wick, "encounter join", **heir)).refusal
    await parent.do(room.brann, "encounter join", **heir)
    assert await parent.has("Brann", "stats", "xp") == ("Thief 1, hp 4", 0)
    await parent.undo()
    assert await parent.has("Brann", "hp", "xp") == (-2, 2_000)


async def test_a_threads_tracker_and_log_follow_a_change_in_the_parent(room):
    parent, thread = await parent_and_thread(room, Brann=BRANN)
    await thread.start()
    await parent.gm_does("hp", who="Brann", change="-3")
    assert "Brann 4/7" in thread.board and len(thread.trackers) == 1
    assert (await thread.log())["combatants"][0]["hp"] == 4


async def test_a_player_in_two_parties_is_asked_unless_a_name_says_which(room):
    parent, _ = await parent_and_thread(room, Brann=BRANN)
    card = await parent.do(room.mira, "party start")
    form = await parent.join_form(room.brann, card.last)
    await parent.submit(room.brann, form, name="Tolla", **{"class": "Thief 1"})
    named = await parent.do(room.brann, "party gold", change="+3", who="Brann")
    assert f"Party 1, whose GM is <@{room.gm.id}>" in named.public
    asked = await parent.do(room.brann, "party gold", change="+5")
    assert labels(asked) == ["Party 2: Tolla", "Party 1: Brann"]
    told = await parent.click(room.brann, "Party 2: Tolla", asked.last)
    assert "Tolla +5 gp" in told.public and "Party 2, whose GM" in told.public
    assert await parent.has("Brann", "gold") == 3


async def test_the_petrified_take_no_share_and_neither_heal_nor_level(room):
    parent, _ = await parent_and_thread(room, Brann="F1, hp 2/7, XP 2000", Sera="Cleric 2")
    await parent.gm_does("condition add", who="Brann", name="petrified")
    await parent.gm_does("party award", gold=10)
    await parent.gm_does("party rest", full=True)
    await parent.do(room.sera, "cast", spell="cure light wounds", target="Brann")
    await parent.do(room.sera, "hp", who="Brann", change="+3")
    assert "petrified" in (await parent.do(room.brann, "party level")).refusal
    assert await parent.has("Brann", "hp", "gold", "level") == (2, 0, 1)


async def test_the_dead_are_replaced_though_they_lie_in_another_fight(room):
    parent, thread = await parent_and_thread(room, Brann=BRANN)
    await parent.start()
    await thread.start()
    assert "Brann" in parent.board
    await thread.gm_does("hp", who="Brann", change="-9")
    await thread.do(room.brann, "encounter join", name="Brann", stats="Thief 1, hp 4")
    assert await thread.has("Brann", "stats") == "Thief 1, hp 4" and "Brann" not in parent.board


async def test_a_timed_poison_outlasts_the_fight(room):
    await room.open({"Brann": BRANN}, "orc")
    await room.do(room.gm, "save", vs="poison", who="Brann", fail="poisoned", rounds=5, faces=(1,))
    await room.do(room.gm, "encounter end")
    assert "poisoned for 5 rounds" in (await room.do(room.gm, "party show")).public


async def test_a_shield_gives_back_no_level_that_has_been_won_again(room):
    await room.open({"Brann": "Fighter 3, hp 20, shield"}, {"Wight": "HD 3, touch (drain 1)"})
    await room.do(room.brann, "melee", target="Wight", faces=(1, 2, 6, 6))
    await room.do(room.gm, "party level", who="Brann")
    assert "no such hit" in (await room.do(room.brann, "shield")).refusal


async def test_updating_the_party_keeps_memorized_spells_or_asks(room):
    parent, _ = await parent_and_thread(room, Mira="Magic-User 2, hp 5, spells: sleep, shield")

    async def save(stats):
        return await parent.do(room.mira, "character save", name="Mira", stats=stats)

    assert "Update the party" not in labels(await save("Magic-User 2, hp 5"))
    await parent.click(room.mira, "Update the party", (await save("MU 2, hp 5, dagger")).last)
    assert "dagger" in (line := await parent.has("Mira", "stats")) and "sleep, shield" in line
    saved = await save("MU 2, hp 5, spells: sleep, light")
    asked = await parent.click(room.mira, "Update the party", saved.last)
    assert "Mira forgets shield" in asked.refusal and await parent.has("Mira", "stats") == line
    await parent.click(room.mira, "Update anyway", asked.last)
    assert "sleep, light" in await parent.has("Mira", "stats")


async def test_joining_with_typed_stats_keeps_memorized_spells(room):
    parent, _ = await parent_and_thread(room, Mira="Magic-User 2, hp 5, spells: sleep, shield")
    await parent.start(party="none")
    await parent.do(room.mira, "encounter join", name="Mira", stats="Magic-User 2, hp 6")
    assert await parent.has("Mira", "stats") == "Magic-User 2, hp 6, spells: sleep, shield"

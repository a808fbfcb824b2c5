"""The dungeon turn: one typed command, and the rest by clicks."""

import json

import pytest

from tests.support.room import controls_of, raw_text, shown

QUIET = (6,)


@pytest.fixture
async def party(room):
    await room.do(room.gm, "party start")
    for user, name, stats in (
        (room.brann, "Brann", "Fighter 3, hp 20, sword, 2 torches"),
        (room.sera, "Sera", "Cleric 4, hp 15, mace, lantern, 1 oil"),
    ):
        await room.do(user, "encounter join", name=name, stats=stats)
    return room


async def state(room):
    file = (await room.do(room.gm, "party show", format="json")).last.attachments[0]
    return json.loads(await file.read())


async def set_out(room, **options):
    seen = await room.do(room.gm, "party explore", **options)
    return next(each for each in seen.messages if not each.flags.ephemeral)


def now(room, card):
    return next(each for each in room.channel.history() if each.id == card.id)


async def turn(room, card, faces=()):
    return await room.click(room.gm, "Next turn", now(room, card), faces=faces)


async def test_the_card_has_no_new_button_until_the_party_explores(party):
    labels = [each.label for each in controls_of((await party.do(party.gm, "party show")).last)]
    assert "Next turn" not in labels and "Light" not in labels
    assert {"Next turn", "Light"} <= {each.label for each in controls_of(await set_out(party))}


async def test_turns_burn_a_torch_down_on_the_one_card(party):
    card = await set_out(party)
    await party.click(party.brann, "Light", card)
    assert "Brann lights a torch" in shown(raw_text(now(party, card)))
    assert "light already" in (await party.click(party.brann, "Light", now(party, card))).refusal
    posted = len(party.channel.history())
    for faces in ((), QUIET, (), QUIET, ()):
        await turn(party, card, faces)
    assert "last turn" in raw_text(now(party, card))
    await turn(party, card, QUIET)
    text = shown(raw_text(now(party, card)))
    assert "Turn 6 · 1 h 00 min" in text and "dark" in text and "should rest" in text
    assert len([each for each in party.channel.history()[posted:] if not each.flags.ephemeral]) == 0
    assert (await state(party))["members"][0]["pack"] == {"torch": 1}


async def test_a_lantern_burns_oil_and_then_says_who_has_a_torch(party):
    card = await set_out(party)
    await party.click(party.sera, "Light", card)
    assert (await state(party))["light"] == 24
    assert "Ask Brann" in (await party.click(party.sera, "Light", now(party, card))).refusal


async def test_only_the_gm_keeps_the_turns_and_undo_takes_one_back(party):
    card = await set_out(party)
    assert "GM" in (await party.click(party.brann, "Next turn", card)).refusal
    await turn(party, card)
    await party.do(party.gm, "encounter undo")
    assert (await state(party))["turn"] == 0


async def test_a_wanderer_is_the_gms_secret_and_start_opens_its_fight(party):
    await party.do(party.gm, "rules set", option="secrets", value="open")
    await party.do(party.gm, "encounter prepare", name="guard post", monsters="2 orcs")
    opening = await party.do(party.gm, "party explore", wanderers="ogre; Guard Post")
    assert "ogre" in opening.private and "ogre" not in opening.public
    met = await party.do(party.gm, "party explore", turns=10, faces=(3, 1, 2))
    assert "Guard Post" in met.private and "Guard" not in met.public and "Turn 4" in met.public
    assert "wander" in json.dumps(await party.log())
    assert "wander" not in json.dumps(await party.log(party.brann))
    await party.click(party.gm, "Start", next(e for e in met.messages if e.flags.ephemeral))
    assert "Orc" in party.board
    ended = await party.do(party.gm, "encounter end")
    assert "Turn 5" in (await party.click(party.brann, "Explore on", ended.last)).public
    await party.click(party.gm, "Undo", ended.last)


async def test_a_bad_wanderer_and_too_many_turns_are_refused_and_nothing_starts(party):
    assert "“gobbin”" in (await party.do(party.gm, "party explore", wanderers="gobbin")).refusal
    assert "144" in (await party.do(party.gm, "party explore", turns=145)).refusal
    assert "not exploring" in (await party.do(party.gm, "party return")).refusal


async def test_those_at_home_neither_fight_nor_share_even_after_the_return(party):
    await set_out(party, who="Brann")
    await party.do(party.gm, "encounter start", monsters="ogre")
    assert "Sera" not in party.board
    await party.do(party.gm, "encounter end")
    await party.do(party.gm, "party award", gold=100)
    assert "1 turn · 1 fight · 100 XP · 100 gp" in (await party.do(party.gm, "party return")).public
    await party.do(party.gm, "party award", gold=50)
    await party.do(party.gm, "party rest")
    await party.do(party.gm, "party award", gold=10)
    assert [each["gold"] for each in (await state(party))["members"]] == [155, 5]


@pytest.mark.parametrize("in_a_fight", [False, True])
async def test_join_brings_in_a_latecomer(party, in_a_fight):
    card = await set_out(party, who="Brann")
    assert "At home: Sera" in shown(raw_text(card))
    if in_a_fight:
        await party.do(party.gm, "encounter start", monsters="ogre")
    await party.click(party.sera, "Join", None if in_a_fight else card)
    await party.do(party.gm, "party award", gold=10)
    assert [each["gold"] for each in (await state(party))["members"]] == [5, 5]


async def test_a_timed_condition_outlasts_a_fight_and_ends_by_the_turn(party):
    card = await set_out(party)
    await party.do(party.gm, "encounter start", monsters="ogre")
    await party.do(party.gm, "condition add", who="Brann", name="blessed", rounds=100)
    await party.do(party.gm, "condition add", who="Brann", name="prone")
    await party.do(party.gm, "encounter end")
    assert (await state(party))["members"][0]["conditions"] == ["blessed"]
    await turn(party, card, QUIET)
    assert (await state(party))["members"][0]["conditions"] == []
    assert "blessed" in raw_text(now(party, card))


async def test_a_nights_sleep_brings_spells_back_and_heals_nothing(party):
    await party.do(party.gm, "hp", who="Sera", change="-5")
    assert "for a night" in (await party.do(party.gm, "party rest", days=0, faces=())).public
    assert (await state(party))["members"][1]["hp"] == 10


def labels(message):
    return [each.label for each in controls_of(message)]


async def test_each_card_between_fights_has_the_turns_buttons_until_the_return(party):
    await set_out(party)
    for command, options in (
        ("check", {"what": "open doors", "who": "Brann"}),
        ("party award", {"gold": 10}),
        ("encounter undo", {}),
    ):
        card = (await party.do(party.gm, command, **options)).last
        assert labels(card) == ["Next turn", "Light", "Check…", "My sheet", "Rest", "Treasure…"]
        assert [len(row.children) for row in card.components] == [3, 3]
    assert "Turn 1" in (await party.click(party.gm, "Next turn", card)).public
    assert "took back" in raw_text(now(party, card))
    home = (await party.do(party.gm, "party return")).last
    assert labels(home) == ["The party"]
    assert "Rest" in labels((await party.click(party.brann, "The party", home)).last)


async def test_undo_says_which_turns_it_takes_back(party):
    await set_out(party)
    await party.do(party.gm, "party explore")
    await party.do(party.gm, "party explore", turns=3)
    await party.do(party.gm, "party explore", wanderers="ogre")
    for label in ("A change to the expedition", "Turns 2 to 4", "Turn 1", "Setting out"):
        assert f"took back: {label}" in (await party.do(party.gm, "encounter undo")).public


@pytest.mark.parametrize(("turns", "reminders"), [(5, 0), (6, 1), (7, 1)])
async def test_several_turns_at_once_do_not_skip_the_reminder_to_rest(party, turns, reminders):
    seen = await party.do(party.gm, "party explore", turns=turns)
    assert seen.public.count("should rest") == reminders


async def test_one_at_home_is_told_to_join_by_light_and_check(party):
    card = await set_out(party, who="Brann")
    for label in ("Light", "Check…"):
        assert "Press Join" in (await party.click(party.sera, label, card)).refusal


async def test_the_return_offers_xp_that_was_never_awarded(party):
    await set_out(party)
    await party.do(party.gm, "encounter start", monsters="orc")
    await party.do(party.gm, "hp", who="Orc", change="-20")
    await party.do(party.gm, "encounter end")
    home = await party.do(party.gm, "party return")
    award = await party.click(party.gm, "Award 10 XP: Encounter (Orc)", home.last)
    assert "Sera: 5 XP" in award.public


async def test_help_leads_from_its_first_page_to_an_evening_in_the_dungeon(room):
    first = await room.do(room.gm, "help")
    page = (await room.click(room.gm, "dungeon", first.last)).private
    steps = ("/party start", "/party explore", "Check…", "Explore on", "/party return")
    assert sorted(steps, key=page.index) == list(steps)


async def test_the_gms_note_of_a_wandering_check_brings_the_card_back_down(party):
    seen = await party.do(party.gm, "party explore", turns=2, faces=QUIET)
    told = next(each for each in seen.messages if each.flags.ephemeral)
    moved = await party.click(party.gm, "Next turn", told)
    assert "wanderer" in raw_text(told)
    assert "Turn 3" in moved.public and "wanderer" not in moved.public


async def test_no_turn_passes_while_the_whole_party_fights_in_a_thread(party):
    card, parent = await set_out(party), party.channel
    party.channel = await party.thread()
    await party.do(party.gm, "encounter start", monsters="ogre")
    party.channel = parent
    assert "in a fight" in (await turn(party, card)).refusal


async def test_start_opens_only_the_wanderer_that_its_message_names(party):
    await set_out(party, wanderers="ogre; 2 orcs")
    ogre, _ = (await party.do(party.gm, "party explore", turns=2, faces=(1, 1))).messages
    await party.do(party.gm, "encounter undo")
    orcs, _ = (await party.do(party.gm, "party explore", turns=2, faces=(1, 2))).messages
    assert "gone by" in (await party.click(party.gm, "Start", ogre)).refusal
    await party.click(party.gm, "Start", orcs)
    assert "Orc" in party.board


async def test_the_dead_are_not_said_to_be_at_home(party):
    assert "At home: Brann" in shown(raw_text(await set_out(party, who="Sera")))
    await party.do(party.gm, "encounter undo")
    await party.do(party.gm, "hp", who="Brann", change="-40")
    assert "At home" not in raw_text(await set_out(party, who="Party"))


async def test_a_spell_in_the_dungeon_does_not_reach_those_at_home(party):
    await party.do(party.wick, "encounter join", name="Odo", stats="Fighter 1, hp 5")
    await set_out(party, who="Sera, Odo")
    asked = await party.do(party.sera, "cast", spell="bless")
    offered = [
        option.label for each in controls_of(asked.last) for option in getattr(each, "options", ())
    ]
    assert offered == ["Party (all 2)", "Sera", "Odo", "No target: the GM applies it"]
    blessed = (
        await party.pick(party.sera, "Sera casts bless on…", "Party (all 2)", asked.last)
    ).public
    assert "Odo" in blessed and "Brann" not in blessed
    assert [each["name"] for each in (await state(party))["members"] if each.get("conditions")] == [
        "Sera",
        "Odo",
    ]


async def test_party_means_those_who_went_until_the_gm_takes_them_all(party):
    assert "At home: Sera" in shown(raw_text(await set_out(party, who="Brann")))
    await party.do(party.gm, "party award", gold=10, who="Party")
    await party.do(party.gm, "hp", who="Party", change="-1")
    assert [(each["gold"], each["hp"]) for each in (await state(party))["members"]] == [
        (10, 19),
        (0, 15),
    ]
    assert "At home" not in raw_text(await set_out(party, who="Party"))


@pytest.mark.parametrize(("rounds", "left"), [(59, []), (60, ["blessed"])])
async def test_what_lasts_a_turn_from_round_1_ends_with_the_fights_turn(party, rounds, left):
    await set_out(party)
    await party.do(party.gm, "encounter start", monsters="ogre", surprised="nobody")
    await party.do(party.gm, "init", faces=(6, 1))
    await party.do(party.gm, "condition add", who="Brann", name="blessed", rounds=rounds)
    await party.do(party.gm, "encounter end")
    assert (await state(party))["members"][0]["conditions"] == left


async def test_a_rest_says_who_wakes(party):
    await party.do(party.gm, "save", vs="poison", who="Brann", fail="asleep", faces=(1,))
    assert "no longer asleep" in (await party.do(party.gm, "party rest")).public


async def test_a_search_is_asked_what_it_is_for(party):
    refusal = (await party.do(party.brann, "check", what="search")).refusal
    assert "secret doors or traps or find traps" in refusal


async def test_one_who_is_raised_at_home_stays_there(party):
    await party.do(party.gm, "hp", who="Brann", change="-40")
    await set_out(party, who="Sera")
    await party.do(party.gm, "hp", who="Brann", change="+40")
    await party.do(party.gm, "party award", gold=10)
    assert [each["gold"] for each in (await state(party))["members"]] == [0, 10]


@pytest.mark.parametrize("target", [{}, {"target": "Brann"}])
async def test_a_light_spell_lights_the_way_and_blinds_no_friend(party, target):
    card = await set_out(party)
    await party.do(party.sera, "cast", spell="light", faces=(), **target)
    assert (await state(party))["light"] == 12
    assert "Light for 11 turns" in (await turn(party, card)).public


async def test_continual_light_never_goes_out(party):
    card = await set_out(party)
    await party.do(party.sera, "cast", spell="continual light", faces=())
    assert "Continual light" in (await turn(party, card)).public

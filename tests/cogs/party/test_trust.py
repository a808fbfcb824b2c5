import pytest

from tests.support.room import PARTY, disabled_on
from tests.support.tables import BRANN, parent_and_thread

PAIR = {name: PARTY[name] for name in ("Brann", "Sera")}


async def strict(room, in_fight=True):
    await room.do(room.gm, "rules set", option="trust", value="gm")
    await room.open(PAIR, {"Orc": "HD 1, hp 5"})
    if not in_fight:
        await room.do(room.gm, "encounter end")


async def confirm(room, asked):
    return await room.click(room.gm, "Confirm", asked.last)


async def loosen(room, user):
    return await room.do(user, "rules set", option="trust", value="players")


@pytest.mark.parametrize("in_thread", [False, True])
async def test_a_party_s_rules_are_for_its_gm(room, in_thread):
    await room.do(room.gm, "party start")
    await room.do(room.brann, "encounter join", name="Brann", stats=PARTY["Brann"])
    if in_thread:
        room.channel = await room.thread()
    for user in (room.brann, room.mira):
        assert "Rules here are set by" in (await loosen(room, user)).refusal
    for user in (room.gm, room.member("Mod", manage_channels=True)):
        assert (await loosen(room, user)).public


async def test_rules_are_open_with_no_party_and_then_pass_on_with_it(room):
    assert (await loosen(room, room.brann)).public
    await strict(room, in_fight=False)
    await room.do(room.gm, "encounter gm", user=room.mira)
    assert "Rules here are set by" in (await loosen(room, room.gm)).refusal
    assert (await loosen(room, room.mira)).public


@pytest.mark.parametrize(
    ("spell", "key", "value"),
    [
        ("Fix (lifts cursed)", "conditions", []),
        ("Oops (gives petrified)", "conditions", ["cursed", "petrified"]),
        ("Bless (gives petrified)", "conditions", ["cursed", "petrified"]),
        ("Zap (10d1)", "hp", 3),
        ("web", "conditions", ["cursed", "entangled"]),
    ],
)
async def test_a_home_made_or_hostile_spell_waits_between_fights(room, spell, key, value):
    await strict(room, in_fight=False)
    await room.do(room.gm, "condition add", who="Brann", name="cursed")
    before = await room.members()
    asked = await room.do(room.sera, "cast", spell=spell, target="Brann", faces=())
    assert await room.members() == before
    assert "Sera" in (await confirm(room, asked)).public
    assert (await room.members())["Brann"][key] == value


async def test_a_home_made_spell_waits_with_no_target_and_from_the_sheet(room):
    await strict(room, in_fight=False)
    await room.do(room.sera, "encounter edit", who="Sera", stats="spells: Zap (10d6)")
    asked = await room.do(room.sera, "cast", spell="zap")
    assert "home-made" in asked.public and "zap (10d6)" in asked.public


async def test_a_cure_and_a_spell_in_a_fight_do_not_wait(room):
    await strict(room)
    assert "Confirm" not in (await room.do(room.sera, "cast", spell="Zap (1d6)")).public
    await room.do(room.gm, "hp", who="Brann", change="-5")
    await room.do(room.gm, "encounter end")
    await room.do(room.sera, "cast", spell="cure light wounds", target="Brann", faces=(2,))
    assert (await room.members())["Brann"]["hp"] == 11
    assert "Confirm" in (await room.do(room.brann, "hp", who="Brann", change="=50")).public


async def test_leaving_from_a_thread_waits_while_the_member_is_in_a_fight(room):
    await strict(room)
    await room.do(room.gm, "condition add", who="Brann", name="paralyzed")
    room.channel = await room.thread()
    asked = await room.do(room.brann, "party leave", who="Brann")
    assert "Brann" in await room.members()
    await confirm(room, asked)
    assert "Brann" not in await room.members()


@pytest.mark.parametrize("condition", ["fled", "surrendered", "charmed", "broken"])
async def test_a_removal_that_would_shed_a_deciding_condition_waits(room, condition):
    await strict(room)
    await room.do(room.gm, "condition add", who="Brann", name=condition)
    assert "Confirm" in (await room.do(room.brann, "encounter remove", who="Brann")).public
    assert "Brann" in room.board


@pytest.mark.parametrize("in_fight", [True, False])
@pytest.mark.parametrize(
    ("stats", "key", "value"),
    [("XP 900000", "xp", 900_000), ("Fighter 14", "level", 14), ("Fighter 1", "level", 1)],
)
async def test_typed_xp_or_a_typed_level_waits(room, in_fight, stats, key, value):
    await strict(room, in_fight)
    before = await room.members()
    asked = await room.do(room.brann, "encounter edit", who="Brann", stats=stats)
    assert await room.members() == before
    await confirm(room, asked)
    assert (await room.members())["Brann"][key] == value


async def test_an_edit_that_repeats_the_level_and_xp_goes_through(room):
    await strict(room)
    await room.do(room.brann, "encounter edit", who="Brann", stats="Fighter 3, XP 4000, axe")
    assert "axe" in (await room.members())["Brann"]["stats"]


async def test_a_save_that_names_nobody_is_confirmed_for_its_player(room):
    await strict(room)
    asked = await room.do(room.brann, "save", vs="spells", fail="asleep")
    assert "Brann" in (await confirm(room, asked)).public


@pytest.mark.parametrize("in_thread", [False, True])
async def test_a_fight_of_ones_own_gives_no_say_over_anothers_trust(room, in_thread):
    await strict(room, in_fight=False)
    if in_thread:
        room.channel = await room.thread()
    await room.do(room.brann, "encounter start")
    assert (await loosen(room, room.brann)).public
    await room.do(room.brann, "encounter end")
    assert "Your own party's rules" in (await loosen(room, room.brann)).private
    assert "Confirm" in (await room.do(room.brann, "hp", who="Brann", change="=99")).public


async def test_an_empty_fight_does_not_take_the_rules_from_the_partys_gm(room):
    await room.open(PAIR, "orc")
    await room.do(room.gm, "encounter end")
    await room.do(room.brann, "encounter start")
    await room.do(room.brann, "encounter end")
    assert (await loosen(room, room.brann)).refusal
    assert (await room.do(room.gm, "rules set", option="trust", value="gm")).public


@pytest.mark.parametrize("in_fight", [True, False])
async def test_leaving_and_rejoining_healed_waits(room, in_fight):
    await room.save_party()
    await strict(room, in_fight=False)
    await room.do(room.gm, "hp", who="Brann", change="-5")
    await room.do(room.brann, "party leave", who="Brann")
    if in_fight:
        await room.open({}, "orc")
    asked = await room.do(room.brann, "encounter join")
    assert "brings back Brann" in asked.public and "Brann" not in await room.members()
    await confirm(room, asked)
    assert "Brann" in (await room.do(room.brann, "party show", who="Brann")).private


@pytest.mark.parametrize("in_fight", [True, False])
async def test_a_request_is_confirmed_after_the_next_fight_has_opened(room, in_fight):
    await strict(room, in_fight)
    await room.do(room.gm, "hp", who="Brann", change="-20")
    asked = await room.do(room.brann, "hp", who="Brann", change="=3")
    if in_fight:
        await room.do(room.gm, "encounter end")
    await room.open({}, "orc")
    await confirm(room, asked)
    assert (await room.members())["Brann"]["hp"] == 3


async def test_a_stale_request_is_refused_and_can_be_declined(room):
    await strict(room, in_fight=False)
    await room.do(room.gm, "party award", xp=99_000, who="Brann")
    first, second = [await room.do(room.brann, "party level", hp=20) for _ in range(2)]
    await confirm(room, first)
    assert "out of date" in (await confirm(room, second)).refusal
    assert (await room.members())["Brann"]["level"] == 4
    assert "Only the GM" in (await room.click(room.sera, "Decline", second.last)).refusal
    assert "Declined: /party level" in (await room.click(room.gm, "Decline", second.last)).public
    assert await disabled_on(second.last) == ["Confirm", "Decline"]


async def test_a_request_to_leave_a_fight_expires_with_it(room):
    await strict(room)
    await room.do(room.gm, "condition add", who="Brann", name="paralyzed")
    asked = await room.do(room.brann, "encounter remove", who="Brann")
    await room.do(room.gm, "encounter end")
    assert "out of date" in (await confirm(room, asked)).refusal
    assert "Brann" in await room.members()


@pytest.mark.parametrize("is_set_in_thread", [False, True])
async def test_trust_follows_the_party_into_a_channel_with_rules_of_its_own(room, is_set_in_thread):
    parent, thread = await parent_and_thread(room, Brann=BRANN)
    await thread.start()
    await thread.gm_does("encounter end")
    here, there = (thread, parent) if is_set_in_thread else (parent, thread)
    await here.gm_does("rules set", option="trust", value="gm")
    assert "Confirm" in (await there.do(room.brann, "hp", who="Brann", change="=50")).public
    await here.gm_does("rules set", option="trust", value="players")
    assert "Confirm" not in (await there.do(room.brann, "hp", who="Brann", change="=50")).public


async def test_a_spell_from_outside_the_casters_fight_waits(room):
    await strict(room)
    room.channel = await room.thread()
    asked = await room.do(room.sera, "cast", spell="cure light wounds", target="Sera")
    assert "out of turn" in asked.public


@pytest.mark.parametrize("has_ended", [False, True])
async def test_a_former_gm_has_no_power_through_an_old_fight(room, has_ended):
    parent, thread = await parent_and_thread(room, Brann=BRANN)
    await thread.start()
    await thread.gm_does("encounter end" if has_ended else "init")
    await parent.gm_does("encounter gm", user=room.mira)
    await parent.do(room.mira, "encounter start")
    await parent.do(room.mira, "encounter end")
    assert "Only the GM" in (await thread.undo()).refusal
    assert "Only the GM" in (await thread.gm_does("encounter gm", user=room.wick)).refusal
    assert "took back" in (await thread.do(room.mira, "encounter undo")).public

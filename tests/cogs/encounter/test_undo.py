"""Undo takes back all that a command did, or says what stands in its way."""

import pytest

from tests.support.tables import BRANN, parent_and_thread


def points_to(seen, label, where):
    return f"First undo {label}" in seen.refusal and f"<#{where.channel.id}>" in seen.refusal


async def test_an_arrival_stays_once_the_member_has_been_in_a_fight(room):
    parent, thread = await parent_and_thread(room, Brann=BRANN)
    await thread.start()
    await thread.gm_does("party award", gold=500)
    assert "past undoing" in (await parent.undo()).refusal
    assert await parent.has("Brann", "gold") == 500


async def test_a_join_stays_while_what_it_earned_elsewhere_stands(room):
    parent, thread = await parent_and_thread(room)
    await thread.start()
    await thread.do(room.brann, "encounter join", name="Brann", stats=BRANN)
    await parent.gm_does("party award", gold=500)
    assert points_to(await thread.undo(), "Award (Brann)", parent)
    await parent.undo()
    await thread.undo()
    assert not await parent.members()


@pytest.mark.parametrize(
    ("command", "options", "label"),
    [("party gold", {"change": "-2000"}, "Gold"), ("party level", {}, "New level")],
)
async def test_an_award_stays_while_it_is_spent(room, command, options, label):
    parent, thread = await parent_and_thread(room, Brann=BRANN)
    await thread.start()
    await thread.gm_does("party award", gold=2_000)
    await parent.do(room.brann, command, **options)
    assert points_to(await thread.undo(), label, parent)
    await parent.undo()
    await thread.undo()
    assert await parent.has("Brann", "level", "xp", "gold", "max_hp") == (1, 0, 0, 7)


async def test_counts_come_back_by_their_difference(room):
    parent, thread = await parent_and_thread(room, Brann=BRANN)
    await thread.start()
    await thread.gm_does("party award", gold=100)
    await parent.gm_does("party award", gold=50)
    await parent.do(room.brann, "party gold", change="-30")
    await parent.gm_does("condition add", who="Brann", name="cursed")
    assert "took back" in (await thread.undo()).public
    assert await parent.has("Brann", "xp", "gold", "conditions") == (50, 20, ["cursed"])


async def test_an_undone_rest_slays_nobody(room):
    parent, thread = await parent_and_thread(room, Brann="Fighter 1, hp 2/7")
    await parent.gm_does("party rest", full=True)
    await thread.start()
    await thread.gm_does("hp", who="Brann", change="-5")
    assert points_to(await parent.undo(), "Hit points (Brann)", thread)
    await thread.undo()
    await parent.undo()
    assert await parent.has("Brann", "hp") == 2 and "Brann 2/7" in thread.board


async def test_an_undone_wound_is_not_clamped(room):
    parent, thread = await parent_and_thread(room, Brann=BRANN)
    await thread.start()
    await thread.gm_does("hp", who="Brann", change="-5")
    await parent.gm_does("hp", who="Brann", change="+3")
    assert points_to(await thread.undo(), "Hit points (Brann)", parent)


async def test_a_level_is_not_taken_back_by_half(room):
    parent, thread = await parent_and_thread(room, Brann=BRANN)
    await thread.start()
    await thread.gm_does("party level", who="Brann", hp=12)
    await parent.gm_does("encounter edit", who="Brann", stats="shield")
    assert points_to(await thread.undo(), "Edit (Brann)", parent)
    assert await parent.has("Brann", "level", "max_hp") == (2, 12)


async def test_a_spell_between_fights_is_undone_whole_and_its_aim_alone(room):
    parent, _ = await parent_and_thread(room, Sera="Cleric 2, hp 3/8")
    await parent.do(room.sera, "cast", spell="cure light wounds")
    await parent.undo()
    assert "Spells: 1 first-level" in await parent.sheet("Sera")
    cast = await parent.do(room.sera, "cast", spell="cure light wounds")
    aim = (room.sera, "Sera casts cure light wounds on…", "Sera", cast.last)
    await parent.pick(*aim, faces=(1,))
    await parent.undo()
    assert await parent.has("Sera", "hp") == 3
    await parent.pick(*aim, faces=(2,))
    assert await parent.has("Sera", "hp") == 6 and "Spells: none" in await parent.sheet("Sera")


async def test_a_slot_that_was_rested_and_spent_again_is_not_given_back(room):
    parent, thread = await parent_and_thread(room, Sera="Cleric 2, hp 8")
    cure = {"spell": "cure light wounds", "target": "Sera"}
    await thread.start()
    await thread.gm_does("init", faces=(6, 1))
    await thread.do(room.sera, "cast", **cure)
    await thread.gm_does("next")
    await thread.gm_does("next")
    await thread.gm_does("encounter remove", who="Sera")
    await parent.gm_does("party rest")
    await parent.do(room.sera, "cast", **cure)
    await thread.undo()
    assert points_to(await thread.undo(), "Spell (Sera)", parent)


async def test_a_member_whose_leaving_is_undone_is_away_in_no_fight(room):
    parent, thread = await parent_and_thread(room, Brann="Fighter 1, hp 2/7")
    await thread.start()
    rest = await parent.gm_does("party rest", full=True)
    assert "Left out" in rest.public
    await parent.do(room.brann, "party leave", who="Brann")
    await thread.gm_does("hp", who="Ogre", change="-1")
    await parent.undo()
    assert "Left out" not in (await parent.gm_does("party rest", full=True)).public
    assert await parent.has("Brann", "hp") == 7


async def test_an_undone_end_opens_the_partys_undo_again(room):
    parent, thread = await parent_and_thread(room, Brann=BRANN)
    await parent.gm_does("party award", gold=5)
    await thread.start()
    await thread.gm_does("encounter end")
    await thread.undo()
    assert "Award" in (await parent.undo()).public


async def test_an_undone_reveal_names_those_who_were_revealed(room):
    await room.open({"Brann": BRANN}, "orc")
    await room.do(room.gm, "encounter add", name="wolf", hidden=True)
    await room.do(room.gm, "encounter reveal", who="Wolf")
    assert "took back: Arrival (Wolf)" in (await room.do(room.gm, "encounter undo")).public


@pytest.mark.parametrize("in_fight", [False, True])
async def test_a_request_takes_up_no_undo_and_outlasts_one(room, in_fight):
    parent, _ = await parent_and_thread(room, Brann=BRANN)
    await parent.gm_does("rules set", option="trust", value="gm")
    if in_fight:
        await parent.start()
    await parent.gm_does("party award", gold=5)
    asked = await parent.do(room.brann, "hp", who="Brann", change="=9")
    assert "took back: Award" in (await parent.undo()).public
    await parent.click(room.gm, "Confirm", asked.last)
    assert await parent.has("Brann", "gold", "max_hp") == (0, 9)


async def test_a_removal_stays_once_the_member_has_left(room):
    parent, thread = await parent_and_thread(room, Brann=BRANN)
    await thread.start()
    await thread.gm_does("encounter remove", who="Brann")
    await parent.gm_does("party leave", who="Brann")
    assert points_to(await thread.undo(), "Leaving (Brann)", parent)


async def test_a_gm_with_two_parties_is_asked_which_to_undo_in(room):
    parent, _ = await parent_and_thread(room, Brann=BRANN)
    await parent.do(room.mira, "party start")
    await parent.do(room.mira, "encounter join", name="Bob", stats="Thief 1")
    await room.hand_over(room.mira, room.gm)
    await parent.gm_does("hp", who="Brann", change="-20")
    asked = await parent.undo()
    await parent.click(room.gm, "Party 1: Hit points (Brann)", asked.last)
    assert "7/7" in await parent.sheet("Brann")


async def test_an_undone_award_or_level_is_offered_again(room):
    await room.open({"Brann": BRANN}, {"Lich": "HD 9, hp 1, XP 2000"})
    await room.do(room.gm, "hp", who="Lich", change="-1")
    await room.click(room.gm, "Award 2,000 XP", (await room.do(room.gm, "encounter end")).last)
    again = await room.do(room.gm, "encounter undo")
    award = await room.click(room.gm, "Award 2,000 XP", again.last)
    await room.click(room.brann, "Level up: Brann", award.last)
    await room.click(room.brann, "Level up: Brann", (await room.do(room.gm, "encounter undo")).last)
    assert (await room.members())["Brann"]["level"] == 2

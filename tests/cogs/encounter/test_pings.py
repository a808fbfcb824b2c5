"""A slow table: who is mentioned above the tracker, and who is notified."""

import re

import discord
import pytest

from bot.rules import SYSTEMS
from tests.support.room import PARTY, is_old_tracker, is_tracker
from tests.support.skirmish import SAFE

DUO = {"Brann": PARTY["Brann"], "Sera": PARTY["Sera"]}
OGRE = {"Ogre": "HD 4, hp 40, 1 × club (1d6)"}
MINUTE = 60


def mentioned(room):
    return names_in(room, room.tracker.content)


def names_in(room, content):
    users = {str(each.id): each.name for each in (room.gm, *room.players)}
    return [users[each] for each in re.findall(r"<@(\d+)>", content)]


def notified(room):
    """Everyone whom a new message has notified since this was last asked."""
    fresh, room.pings_read = room.pings[getattr(room, "pings_read", 0) :], len(room.pings)
    return names_in(room, " ".join(fresh))


async def rule(room, option, value):
    await room.do(room.gm, "rules set", option=option, value=value)


async def wait(room, minutes):
    await room.env.advance_time(minutes * MINUTE)


async def opened(room, characters=DUO, monsters=OGRE, initiative=(6, 1), **options):
    await room.open(characters, monsters, initiative, **options)
    notified(room)


async def both_pass(room):
    await room.click(room.brann, "Done")
    await room.click(room.sera, "Done")


@pytest.mark.parametrize("pace", ["gm", "auto"])
@pytest.mark.parametrize("system", SYSTEMS)
async def test_a_mention_stays_until_its_player_acts_and_undo_brings_it_back(room, system, pace):
    await rule(room, "pace", pace)
    await room.open(PARTY, OGRE, system=system)
    assert notified(room) == mentioned(room) == list(PARTY)
    await room.pick(room.brann, "Melee…", "Ogre")
    await room.pick(room.wick, "Shoot…", "Ogre")
    await room.click(room.sera, "Done")
    assert mentioned(room) == ["Mira"]
    await room.do(room.gm, "encounter undo")
    assert mentioned(room) == ["Sera", "Mira"] and not notified(room)


async def test_a_player_with_two_characters_is_mentioned_once_until_both_have_acted(room):
    await room.open(DUO, OGRE, None)
    await room.do(room.brann, "encounter join", name="Tolla", stats="Fighter 1, hp 9")
    await room.do(room.gm, "init", faces=(6, 1))
    await room.do(room.brann, "melee", attacker="Brann", target="Ogre", faces=SAFE * 2)
    assert sorted(mentioned(room)) == ["Brann", "Sera"]
    await room.do(room.brann, "melee", attacker="Tolla", target="Ogre", faces=SAFE * 2)
    assert mentioned(room) == ["Sera"]


async def test_individual_initiative_mentions_one_at_a_time(room):
    await rule(room, "initiative", "individual")
    await room.open(DUO, OGRE, (6, 4, 1))
    assert notified(room) == ["Brann"]
    await room.click(room.brann, "Done")
    assert not mentioned(room)
    await room.click(room.gm, "Next")
    assert notified(room) == mentioned(room) == ["Sera"]


async def test_declarations_and_aims_mention_only_the_casters_who_are_awaited(room):
    await rule(room, "declare", "first")
    await rule(room, "initiative", "individual")
    casters = {"Brann": "MU 1, hp 4", "Sera": "MU 1, hp 4", "Wick": PARTY["Wick"]}
    await room.open(casters, {"Witch": "MU 3, hp 30"}, (6, 5, 2, 1))
    assert mentioned(room) == ["Brann", "Sera"]
    await room.do(room.brann, "cast", spell="magic missile")
    assert mentioned(room) == ["Sera"]
    await room.do(room.sera, "cast", spell="magic missile")
    assert not mentioned(room)
    for _ in range(4):
        await room.click(room.gm, "Next")
    notified(room)
    await room.click(room.gm, "Next")
    assert notified(room) == mentioned(room) == ["Brann"]
    await room.do(room.brann, "cast", spell="magic missile", target="Witch")
    assert notified(room) == mentioned(room) == ["Sera"]
    await room.do(room.sera, "cast", spell="magic missile", target="Witch")
    assert not mentioned(room)


@pytest.mark.parametrize("witch", ["MU 3, hp 30", "Fighter 3, hp 30"])
async def test_the_gms_ping_does_not_tell_whether_a_monster_has_spells(room, witch):
    await rule(room, "declare", "first")
    await opened(room, {"Brann": "MU 1, hp 4"}, {"Witch": witch})
    await wait(room, 11)
    assert mentioned(room) == ["Brann"] and not notified(room)
    await room.click(room.brann, "Done")
    assert notified(room) == mentioned(room) == ["GM"]


@pytest.mark.parametrize("pace", ["gm", "auto"])
async def test_the_hurt_are_pinged_while_their_shield_can_work(room, pace):
    await rule(room, "pace", pace)
    await opened(room, {"Brann": PARTY["Brann"]}, initiative=(1, 6))
    hit = await room.click(room.gm, "All attack", faces=(*SAFE, 1, 3, 3))
    if pace == "gm":
        await room.click(room.gm, "Next")
        assert "all done" in room.board
    assert notified(room) == ["Brann"]
    await wait(room, 24 * 60)
    label = hit.last.components[0].children[0].label
    assert "3 hp back" in (await room.click(room.brann, label, hit.last, faces=(6,))).public


@pytest.mark.parametrize("pace", ["gm", "auto"])
async def test_a_gm_who_is_away_is_pinged_once_and_mentioned_until_they_act(room, pace):
    await rule(room, "pace", pace)
    await opened(room)
    await wait(room, 11)
    await room.click(room.brann, "Done")
    assert not notified(room)
    await room.click(room.sera, "Done")
    assert notified(room) == mentioned(room) == ["GM"]
    await room.restart()
    await room.do(room.brann, "hp", who="Brann", change="+1")
    await room.do(room.brann, "encounter status")
    await room.click(room.gm, "GM view")
    await wait(room, 60)
    assert mentioned(room) == ["GM"] and not notified(room)
    await room.do(room.gm, "encounter add", name="Goblin", hidden=True)
    await wait(room, 9)
    assert not mentioned(room) and not notified(room)


async def test_a_gm_who_attacks_and_forgets_next_is_pinged_again(room):
    await opened(room, initiative=(1, 6))
    await wait(room, 600)
    assert notified(room) == ["GM"]
    await room.click(room.gm, "All attack")
    await wait(room, 600)
    assert notified(room) == mentioned(room) == ["GM"]


async def test_a_gm_who_has_just_left_is_pinged_when_the_ten_minutes_are_up(room):
    await opened(room)
    await wait(room, 5)
    await both_pass(room)
    await wait(room, 4.9)
    assert not notified(room)
    await wait(room, 0.2)
    assert notified(room) == mentioned(room) == ["GM"]
    await room.restart()
    await wait(room, 60)
    assert not notified(room)
    assert "Done" in (await room.do(room.gm, "encounter undo")).public
    assert mentioned(room) == ["Sera"]
    assert await room.log() and await room.log(format="markdown")


async def test_that_ping_outlasts_a_restart_and_reaches_a_thread(room, monkeypatch):
    monkeypatch.setattr(discord.utils, "utcnow", room.env.now)
    room.channel = await room.thread()
    await opened(room)
    await both_pass(room)
    await wait(room, 5)
    await room.restart()
    await wait(room, 4.9)
    assert not notified(room)
    await wait(room, 0.2)
    assert notified(room) == mentioned(room) == ["GM"]


async def test_each_command_of_the_gms_puts_the_ping_off(room):
    await opened(room)
    await both_pass(room)
    await wait(room, 8)
    await room.click(room.gm, "Next")
    await wait(room, 8)
    assert not notified(room)
    await wait(room, 3)
    assert notified(room) == ["GM"]


@pytest.mark.parametrize(("slayer", "pinged"), [("brann", ["GM"]), ("gm", [])])
async def test_a_decided_fight_pings_a_gm_who_has_not_seen_it(room, slayer, pinged):
    await opened(room, monsters={"Rat": "HD 1, hp 1"}, system="d6")
    await wait(room, 2)
    await room.do(getattr(room, slayer), "melee", attacker="Brann", target="Rat", faces=(6, 3))
    await wait(room, 60)
    assert notified(room) == pinged


@pytest.mark.parametrize("why", ["ended", "forgotten", "alone"])
async def test_no_ping_comes_when_nobody_is_kept_waiting_by_a_gm(room, why):
    await opened(room, initiative=(1, 6))
    if why == "ended":
        await room.do(room.gm, "encounter end")
    elif why == "alone":
        await room.do(room.gm, "encounter edit", who="Party", player=room.gm)
    else:
        await room.click(room.gm, "Forget me", (await room.do(room.gm, "forget")).last)
    await wait(room, 60)
    assert not notified(room)


async def test_no_timer_outlives_the_bot(room):
    await opened(room, initiative=(1, 6))
    await room.bot.remove_cog("GmPings")
    await wait(room, 60)
    assert not notified(room)


async def test_the_gms_status_pings_the_awaited_and_a_players_pings_nobody(room):
    await opened(room)
    since = f"Waiting for Sera since <t:{int(room.env.now().timestamp())}:R>."
    await wait(room, 600)
    await room.click(room.brann, "Done")
    assert since in (await room.do(room.brann, "encounter status")).refusal
    assert mentioned(room) == ["Sera"] and not notified(room)
    assert since in (await room.do(room.gm, "encounter status")).public
    assert notified(room) == ["Sera"] and is_tracker(room.channel.history()[-1])
    await room.click(room.sera, "Done")
    notified(room)
    since = f"Waiting for the GM since <t:{int(room.env.now().timestamp())}:R>."
    assert since in (await room.do(room.gm, "encounter status")).refusal
    assert not notified(room)


async def appoint_wick(room):
    offer = await room.do(room.gm, "encounter gm", user=room.wick, role="co-gm")
    assert notified(room) == ["Wick"]
    await room.click(room.wick, "Accept", offer.last)


@pytest.mark.parametrize("minutes", [5, 600])
@pytest.mark.parametrize("gms", [["GM", "Wick"], ["Wick"]])
async def test_a_co_gm_is_pinged_too_even_if_the_gm_is_forgotten(room, gms, minutes):
    await opened(room)
    await appoint_wick(room)
    if "GM" not in gms:
        await room.click(room.gm, "Forget me", (await room.do(room.gm, "forget")).last)
    await wait(room, minutes)
    await both_pass(room)
    await wait(room, 60)
    assert notified(room) == mentioned(room) == gms
    await room.do(room.wick, "encounter add", name="Goblin", hidden=True)
    assert not mentioned(room)


async def test_a_new_gm_is_pinged_for_a_wait_that_the_old_one_was(room):
    await opened(room, initiative=(1, 6))
    await wait(room, 60)
    assert notified(room) == ["GM"]
    await room.do(room.gm, "encounter gm", user=room.wick)
    await wait(room, 60)
    assert notified(room) == mentioned(room) == ["Wick"]


@pytest.mark.parametrize("minutes", [5, 600])
@pytest.mark.parametrize("initiative", [(6, 1), None])
async def test_a_request_in_a_fight_pings_the_gm_alone_and_once(room, initiative, minutes):
    await rule(room, "trust", "gm")
    await opened(room, initiative=initiative)
    await wait(room, minutes)
    asked = await room.do(room.brann, "encounter join", name="Tolla", stats="Fighter 1, hp 9")
    await wait(room, 4)
    assert notified(room) == (["GM"] if minutes > 10 else [])
    await room.do(room.sera, "encounter join", name="Odo", stats="Fighter 1, hp 9")
    await wait(room, 60)
    assert notified(room) == ([] if minutes > 10 else ["GM"]) and "GM" in mentioned(room)
    await room.click(room.gm, "Confirm", asked.messages[0])
    assert "GM" not in mentioned(room)


@pytest.mark.parametrize(("answerer", "pinged"), [(None, ["GM"]), ("gm", []), ("wick", [])])
async def test_a_newcomer_who_is_answered_in_time_pings_nobody(room, answerer, pinged):
    await opened(room)
    asked = await room.do(room.wick, "encounter join", name="Wick", stats=PARTY["Wick"])
    if answerer:
        await room.click(getattr(room, answerer), "Decline", asked.last)
    await wait(room, 60)
    assert notified(room) == pinged


async def test_a_request_between_fights_notifies_the_gms_on_its_card(room):
    await opened(room)
    await appoint_wick(room)
    await room.do(room.gm, "encounter end")
    await room.do(room.mira, "encounter join", name="Mira", stats=PARTY["Mira"])
    assert notified(room) == ["Mira", "GM", "Wick"]


async def test_an_option_that_leaves_only_the_gm_awaited_starts_the_ten_minutes(room, monkeypatch):
    monkeypatch.setattr(discord.utils, "utcnow", room.env.now)
    await rule(room, "pace", "auto")
    await opened(room, {"Brann": PARTY["Brann"]}, initiative=(1, 6))
    await room.click(room.gm, "All attack", faces=(*SAFE, 1, 3, 3))
    await wait(room, 600)
    notified(room)
    await rule(room, "pace", "gm")
    await wait(room, 5)
    await room.restart()
    assert not notified(room)
    await wait(room, 6)
    assert notified(room) == ["GM"]


async def test_a_change_from_a_thread_that_leaves_only_the_gm_awaited_pings_them(room):
    await opened(room)
    await room.click(room.brann, "Done")
    await wait(room, 600)
    parent, room.channel = room.channel, await room.thread()
    await room.do(room.sera, "hp", who="Sera", change="-8")
    room.channel = parent
    await wait(room, 1)
    assert notified(room) == mentioned(room) == ["GM"]


async def test_a_ping_that_fell_due_while_the_bot_was_down_is_given(room, monkeypatch):
    monkeypatch.setattr(discord.utils, "utcnow", room.env.now)
    await opened(room, initiative=(1, 6))
    await room.bot.remove_cog("GmPings")
    await wait(room, 600)
    await room.restart()
    await wait(room, 1)
    assert notified(room) == ["GM"]


@pytest.mark.parametrize("restarts", [False, True])
async def test_a_tracker_that_is_hours_old_still_shrinks(room, restarts):
    await opened(room)
    old = room.tracker
    await wait(room, 600)
    if restarts:
        await room.restart()
    await room.click(room.gm, "Next")
    assert len(room.trackers) == 1 and is_old_tracker(await old.fetch())


async def test_an_undo_hours_later_calls_back_the_player_who_must_act_again(room):
    await opened(room)
    await both_pass(room)
    await wait(room, 600)
    notified(room)
    await room.do(room.gm, "encounter undo")
    assert notified(room) == mentioned(room) == ["Sera"]


async def test_the_gms_ping_does_not_notify_a_hurt_player_again(room):
    await opened(room, initiative=(1, 6))
    await room.do(room.gm, "melee", attacker="Ogre", target="Brann", faces=(*SAFE, 1, 3, 3))
    await room.click(room.gm, "Next")
    await wait(room, 600)
    assert sorted(notified(room)) == ["Brann", "Sera"]
    await room.click(room.sera, "Done")
    await wait(room, 1)
    assert notified(room) == ["GM"] and mentioned(room) == ["Brann", "GM"]

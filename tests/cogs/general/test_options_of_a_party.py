"""A table's rules are its GM's: what one user sets governs no other GM's fight or party."""

import pytest

from bot import limits
from tests.support.room import PARTY

OGRE = {"Ogre": "HD 4, hp 137"}
BRANN = {"Brann": PARTY["Brann"]}


async def set_rule(room, user, option="secrets", value="open"):
    return await room.do(user, "rules set", option=option, value=value)


async def sees_secrets(room):
    return "137" in str(await room.log(room.sera))


async def shown(room, option):
    card = (await room.do(room.gm, "rules show")).private
    return next(line.split()[1] for line in card.splitlines() if line.startswith(f"{option} "))


async def test_the_gm_opens_their_own_secrets(room):
    await set_rule(room, room.gm)
    await room.open(BRANN, OGRE)
    assert await sees_secrets(room)


@pytest.mark.parametrize("in_thread", [False, True])
@pytest.mark.parametrize("way", ["before any party", "in a fight", "by a hand-over"])
async def test_a_player_cannot(room, in_thread, way):
    if in_thread:
        room.channel = await room.thread()
    if way != "before any party":
        await room.do(room.brann, "encounter start")
    assert "is now open" in (await set_rule(room, room.brann)).public
    if way == "by a hand-over":
        handed = await room.do(room.brann, "encounter gm", user=room.gm)
        assert "Secrets are hidden again" in handed.public
    if way != "before any party":
        await room.do(room.gm if way == "by a hand-over" else room.brann, "encounter end")
    await room.open(BRANN, OGRE)
    assert not await sees_secrets(room)


async def test_nor_read_the_pack_of_one_whom_the_gm_runs(room):
    await room.open(BRANN, OGRE)
    await room.do(room.gm, "encounter add", name="Hob", stats="Fighter 1, 7 torches", side="Party")
    await room.do(room.gm, "encounter end")
    await room.do(room.brann, "encounter start")
    await set_rule(room, room.brann)
    await room.do(room.brann, "encounter end")
    assert "GM's secret" in (await room.do(room.brann, "pack show", who="Hob")).refusal
    await set_rule(room, room.gm)
    assert "7 torches" in (await room.do(room.brann, "pack show", who="Hob")).private


async def test_manage_channels_sets_the_table_in_play_or_else_what_new_parties_start_with(room):
    moderator = room.member("Mod", manage_channels=True)
    await set_rule(room, moderator, "system", "bx")
    await room.open(BRANN, OGRE)
    assert (await room.log())["system"] == "bx" and not await sees_secrets(room)
    await set_rule(room, moderator)
    assert await sees_secrets(room)


async def test_a_thread_has_rules_of_its_own_over_the_partys(room):
    await room.do(room.gm, "party start")
    parent, thread = room.channel, await room.thread()
    room.channel = thread
    await set_rule(room, room.gm, "death", "save")
    await set_rule(room, room.gm, "trust", "gm")
    room.channel = parent
    await set_rule(room, room.gm, "pace", "auto")
    await room.restart()
    assert [await shown(room, each) for each in ("death", "trust")] == ["zero", "gm"]
    room.channel = thread
    assert [await shown(room, each) for each in ("death", "pace")] == ["save", "auto"]


async def test_threads_with_rules_are_limited_and_a_deleted_one_frees_its_place(room, monkeypatch):
    monkeypatch.setattr(limits, "THREADS", limits.THREADS._replace(most=1))
    await room.do(room.gm, "party start")
    first, second = await room.thread(), await room.thread()
    room.channel = first
    await set_rule(room, room.gm)
    room.channel = second
    assert "The limit is 1 threads" in (await set_rule(room, room.gm)).refusal
    await room.bot.services.retention.delete_channel(first.id)
    assert "is now open" in (await set_rule(room, room.gm)).public


async def test_setting_a_rule_opens_no_party(room):
    await set_rule(room, room.gm, "system", "d20")
    await room.do(room.gm, "character save", name="Hob", stats="Fighter 1, STR 18")
    assert "5 in 6" in (await room.do(room.gm, "check", what="open doors")).public
    assert "no party here" in (await room.do(room.brann, "party show")).refusal


async def test_a_gm_who_is_handed_a_second_party_is_asked_which_one_fights(room):
    await room.open(BRANN, OGRE)
    await room.do(room.gm, "encounter end")
    await room.do(room.wick, "encounter start")
    await room.do(room.wick, "encounter join", name="Vex", stats="Magic-User 36")
    await set_rule(room, room.wick, "exploding", "on")
    await room.do(room.wick, "encounter end")
    assert "exploding on" in (await room.hand_over(room.wick, room.gm)).public
    question = await room.do(room.gm, "encounter start", monsters="orc")
    await room.click(room.gm, "Party 1: Brann", question.last)
    assert "Brann" in room.board and await shown(room, "exploding") == "off"


async def test_undo_asks_a_gm_with_two_parties(room):
    await room.open(BRANN, OGRE)
    await room.do(room.gm, "encounter end")
    await room.do(room.gm, "party award", xp=100)
    await room.do(room.wick, "encounter start")
    await room.do(room.sera, "encounter join", name="Sera", stats=PARTY["Sera"])
    await room.hand_over(room.wick, room.gm)
    await room.do(room.gm, "encounter end")
    question = await room.do(room.gm, "encounter undo")
    assert "Party 1: Award (Brann)" in question.refusal
    assert "took back: End" in (await room.click(room.gm, "Party 2: End", question.last)).public

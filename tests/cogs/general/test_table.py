"""/roll, /rules and /forget."""

import pytest
from sqlalchemy import select

from bot.rules import OPTIONS, SYSTEMS
from bot.storage.tables import metadata


@pytest.mark.parametrize("secret", [False, True])
async def test_roll(room, secret):
    seen = await room.do(room.mira, "roll", dice="2D6+1 reaction", secret=secret, faces=(3, 4))
    assert (seen.refusal if secret else seen.public).endswith("2d6+1 reaction\n(3, 4) + 1 = 8")


async def test_every_value_of_every_option_is_offered_set_and_shown(room):
    for option in OPTIONS:
        assert option.name in await room.suggest(room.gm, "rules set", "option", option.name[:5])
        offered = await room.suggest(room.gm, "rules set", "value", option=option.name)
        assert tuple(offered) == option.values
        for value in option.values:
            assert (await room.do(room.gm, "rules set", option=option.name, value=value)).public
    await room.restart()
    for system in SYSTEMS:
        await room.do(room.gm, "rules set", option="system", value=system)
        card = (await room.do(room.mira, "rules show")).private
        own = [each for each in OPTIONS if each.system in (None, system) and each.name != "system"]
        assert all(f"{each.name} {each.values[-1]} (" in card for each in own)


async def test_rules_show_counts_the_options_of_other_systems(room):
    card = (await room.do(room.mira, "rules show")).private
    others = [each for each in OPTIONS if each.system not in (None, "2d6")]
    assert f"Other systems have {len(others)} more options" in card
    assert not any(f"\n{each.name} " in card for each in others)
    for option in others:
        await room.do(room.gm, "rules set", option="system", value=option.system)
        assert f"\n{option.name} " in (await room.do(room.mira, "rules show")).private


async def test_a_running_fight_keeps_its_system(room):
    await room.open(monsters="ogre")
    seen = await room.do(room.gm, "rules set", option="system", value="d6")
    assert "running fight keeps 2d6" in seen.public
    seen = await room.do(room.gm, "rules set", option="soak", value="on")
    assert "counts in d6 fights only" in seen.public
    assert (await room.do(room.brann, "parry")).refusal
    await room.do(room.gm, "encounter end")
    await room.open({}, "ogre")
    assert "Brann parries" in (await room.do(room.brann, "parry")).public


async def test_a_thread_starts_from_its_parents_options(room):
    parent = room.channel
    await room.do(room.gm, "rules set", option="damage", value="d6")
    room.channel = await room.thread()
    await room.do(room.gm, "rules set", option="exploding", value="on")
    assert "damage d6" in (await room.do(room.gm, "rules show")).private
    room.channel = parent
    assert "exploding off" in (await room.do(room.gm, "rules show")).private


async def stored_text(room):
    database = room.bot.services.database
    return str([await database.read(select(table)) for table in metadata.tables.values()])


@pytest.mark.parametrize("who", ["brann", "gm"])
async def test_forget_leaves_no_trace_of_the_id_even_after_an_undo(room, who):
    user = getattr(room, who)
    await room.do(user, "character save", name="Nib", stats="F1")
    await room.open(monsters="ogre")
    await room.do(room.gm, "encounter end")
    await room.open({}, "ogre")
    await room.do(room.gm, "encounter gm", user=room.sera)
    question = await room.do(user, "forget")
    assert str(user.id) in await stored_text(room)

    await room.click(user, "Forget me", question.last)
    await room.do(room.sera, "encounter undo")
    assert str(user.id) not in await stored_text(room)
    assert str(room.wick.id) in await stored_text(room)
    assert "Brann" in room.board
    assert (await room.do(room.mira if who == "gm" else room.gm, "encounter end")).public


@pytest.mark.parametrize("comes_back", [False, True])
async def test_a_servers_data_goes_thirty_days_after_it_removes_the_bot(room, comes_back):
    await room.do(room.brann, "character save", name="Nib", stats="F1")
    await room.open(monsters="ogre", title="Lost halls")
    retention, day = room.bot.services.retention, 24 * 3600
    left = (await room.bot.services.channels.peek(room.channel.id)).head.at
    await retention.departed(room.guild.id, left)
    await retention.sweep(lambda guild: False, left + 29 * day)
    assert "Lost halls" in await stored_text(room)
    await retention.sweep(lambda guild: comes_back, left + 30 * day)
    stored = await stored_text(room)
    assert ("Lost halls" in stored, str(room.channel.id) in stored) == (comes_back, comes_back)
    assert "Nib" in stored
    assert bool((await room.do(room.gm, "next")).public) == comes_back


async def test_the_bot_notices_its_removal_and_sweeps_by_itself(room):
    await room.open(monsters="ogre", title="Lost halls")
    await room.bot.get_guild(room.guild.id).leave()
    await room.env.settle()
    for days, kept in ((29, True), (2, False)):
        await room.env.advance_time(days * 24 * 3600)
        assert ("Lost halls" in await stored_text(room)) == kept

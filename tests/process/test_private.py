"""A private message has only its token, and is sent for as long as that lives."""

import asyncio

import pytest

from tests.process.duel import open_duel
from tests.standin.server import HANG_UP, until


async def open_meeting(host):
    """Returns a channel whose tracker has Parley, which tells the GM of a reaction roll."""
    await host.start()
    channel = host.channel()
    await channel.do("encounter start", monsters="ogre", surprised="nobody", party="none")
    await channel.do("encounter join", name="Cal", stats="Fighter 3")
    await until(lambda: ["Cal" in each.text for each in channel.trackers] == [True])
    return channel


def private_messages(asked):
    return [each for each in asked.messages if each.private]


@pytest.mark.parametrize("fault", [(429, 0, 3), HANG_UP], ids=["rationed", "hung up"])
async def test_it_is_tried_again_and_holds_up_no_tracker(host, discord, fault):
    channel = await open_meeting(host)
    discord.faults["follow_up"] = fault
    asked = await channel.click(channel.trackers[-1], "Parley")
    await until(lambda: "Parley" not in str(channel.trackers[-1].controls))
    assert not private_messages(asked)
    discord.faults.clear()
    (told,) = await until(lambda: private_messages(asked))
    assert "eaction" in told.text and ("counts once" in told.text) == (fault is HANG_UP)


async def test_it_is_sent_though_the_card_before_it_was_refused(host, discord):
    channel = await open_meeting(host)
    discord.faults["answer"] = (400, 200_000)
    discord.faults["send"] = blocked = asyncio.Event()
    before = discord.requests["send"]
    asked = await channel.click(channel.trackers[-1], "Parley")
    await until(lambda: discord.requests["send"] > before)
    discord.faults.clear()
    blocked.set()
    assert "eaction" in (await asked).text and (await asked).private


@pytest.mark.parametrize("fault", [(404, 10015), (404, 10062), (401, 50027)], ids=str)
async def test_a_dead_token_is_tried_once(host, discord, fault):
    channel = await open_meeting(host)
    discord.faults["follow_up"], before = fault, discord.requests["follow_up"]
    await channel.click(channel.trackers[-1], "Parley")
    await until(lambda: "Parley" not in str(channel.trackers[-1].controls))
    host.processes[0].child.terminate()
    await host.processes[0].exit_code()
    assert discord.requests["follow_up"] == before + 1


async def test_a_first_answer_that_was_lost_on_the_way_is_made_again(host, discord):
    await host.start()
    channel = await open_duel(host.channel())
    discord.faults["answer"] = HANG_UP
    asked = await channel.click(channel.trackers[-1], "GM view")
    await until(lambda: discord.requests["get_answer"])
    discord.faults.clear()
    answer = await asked
    assert answer.private and "Andog" in answer.text and "counts once" not in answer.text


async def test_a_card_after_a_private_prompt_is_posted_apart(host, discord):
    await host.start()
    channel = await open_duel(host.channel())
    prompt = await (await channel.click(channel.trackers[-1], "Undo"))
    label = next(each["label"] for each in prompt.controls if each["label"].startswith("Undo"))
    asked = await channel.click(prompt, label)
    await until(lambda: ["round 1" in each.text for each in channel.trackers] == [False])
    assert any("Undo" in each.text for each in discord.public(channel.id))
    assert prompt.private and not asked.messages and not discord.orphans(channel.id)


async def test_it_is_sent_though_the_card_before_it_stays_in_doubt(host, discord):
    channel = await open_meeting(host)
    discord.afterwards["answer"], discord.faults["get_answer"] = HANG_UP, (403, 0)
    asked = await channel.click(channel.trackers[-1], "Parley")
    await until(lambda: any("counts once" in each.text for each in discord.public(channel.id)))
    (told,) = await until(lambda: private_messages(asked))
    assert "eaction" in told.text and "counts once" not in told.text


async def test_one_that_may_show_twice_after_a_deferred_click_says_so(host, discord):
    process = await host.start()
    channel = await open_duel(host.channel())
    await process.kill()
    await host.start(defer_after=0)
    discord.afterwards["follow_up"] = HANG_UP
    asked = await channel.click(channel.trackers[-1], "GM view")
    await until(lambda: len(asked.messages) > 1)
    assert ["counts once" in each.text for each in private_messages(asked)[:2]] == [False, True]


async def test_a_rationed_edit_leaves_the_channels_follow_ups_open(host, discord):
    await host.start()
    channel = await open_duel(host.channel())
    discord.faults["edit_follow_up"] = (429, 30046, 600)
    before = discord.requests["edit_follow_up"]
    for _ in range(2):
        old = channel.trackers[-1]
        asked = await channel.click(old, "Next")
        await until(lambda old=old: old not in channel.trackers)
    assert discord.requests["edit_follow_up"] > before and asked.follow_ups == 1


async def test_a_tracker_after_a_private_prompt_is_no_counted_request(host, discord):
    await host.start()
    channel = await open_duel(host.channel())
    prompt = await (await channel.click(channel.trackers[-1], "Undo"))
    before = discord.requests["send"]
    await channel.click(prompt, "Undo it")
    await until(lambda: ["round 1" in each.text for each in channel.trackers] == [False])
    assert discord.requests["send"] == before + 1  # That one is the card.
    assert channel.trackers[0].hangs_on and not discord.orphans(channel.id)


async def test_a_form_that_is_too_slow_to_open_is_offered_by_a_button(host):
    await host.start(defer_after=0)
    asked = await host.channel().send("character save", name="Cal")
    await until(lambda: any("in a form" in each.text for each in private_messages(asked)))
    assert len(asked.messages) == 1 and "New character" in str(asked.messages[0].controls)

"""Play under Discord's rate limits. How long it takes is for the benchmarks."""

import asyncio

import pytest

from tests.standin.limits import DISCORDS, Limiter, Rate
from tests.standin.server import until
from tests.standin.table import NEXT, Table


@pytest.fixture
async def table(host):
    await host.start()
    table = await Table(host.channel()).seat()
    await until(lambda: len(table.channel.trackers) == 1)
    host.discord.limiter.limits = DISCORDS
    return table


async def play_round(table):
    """With each card in hand before the next click, and then until the bot has done."""
    for _ in range(2):
        for what in table.moves:
            click = await table.click(what)
            await until(lambda click=click: click.card)
    await until(lambda: len(table.channel.trackers) == 1)


async def test_a_round_by_clicks_makes_no_counted_request(table, host, discord):
    before = discord.limiter.counted
    await play_round(table)
    host.processes[0].child.terminate()
    await host.processes[0].exit_code()
    assert len(table.clicks) == 8 and discord.limiter.counted == before


async def test_no_card_hangs_on_a_deleted_message(table, discord):
    await play_round(table)
    await table.channel.do("encounter end")
    await until(lambda: not table.channel.trackers)
    assert all(each.card.hangs_on for each in table.clicks)
    assert not discord.orphans(table.channel.id)
    for each in table.clicks:
        old = discord.channels[table.channel.id][each.card.hangs_on]
        assert "round 1" in old.text and not (old.body["embeds"] or old.controls)


async def test_the_cards_of_a_burst_of_clicks_are_shown_in_commit_order(table):
    for _ in range(6):
        *attacks, last = table.moves
        clicks = [await table.click(what) for what in attacks]
        await until(lambda clicks=clicks: all(each.card for each in clicks))
        await table.click(last)
    await until(lambda: table.clicks[-1].card)
    assert await table.is_in_order()


async def test_sixty_channels_starting_fights_at_once_draw_no_global_429(host, discord):
    discord.limiter.limits = DISCORDS
    await host.start()
    channels = [host.channel(100 + number) for number in range(60)]
    start = {"monsters": "ogre", "party": "none"}
    await asyncio.gather(*(each.do("encounter start", **start) for each in channels))
    await until(lambda: all(each.trackers for each in channels))
    assert discord.limiter.counted > 100 and not discord.limiter.refused["global"]


async def test_every_card_of_a_round_is_its_clicks_first_answer(table, discord):
    await play_round(table)
    assert all(click.card is click.asked.answer.result() for click in table.clicks)


async def test_the_bot_posts_for_itself_before_a_channels_follow_ups_run_out(table, discord):
    discord.limiter.limits = DISCORDS._replace(channel=None)
    sends = discord.requests["send"]
    for _ in range(35):
        await table.click(NEXT)
    assert discord.requests["send"] > sends and not discord.limiter.refused["follow_ups"]
    assert all(click.card for click in table.clicks)


async def test_a_limit_that_is_lower_than_was_thought_is_met_once_and_gone_round(table, discord):
    discord.limiter = Limiter(DISCORDS._replace(channel=None, follow_ups=Rate(2, 600)))
    for _ in range(6):
        await table.click(NEXT)
    assert discord.limiter.refused["follow_ups"] == 1
    await until(lambda: len(table.channel.trackers) == 1)

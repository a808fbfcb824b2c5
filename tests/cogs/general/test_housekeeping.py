import asyncio
from types import SimpleNamespace

import pytest

from bot.app import create_bot
from bot.cogs.general.housekeeping import Housekeeping
from bot.config import Settings
from bot.service.write.retention import DAY
from bot.storage.guilds import departed_guilds


async def test_closing_the_bot_waits_for_the_sweep_that_it_cuts_short(sqlite_url):
    sweeping, steps = asyncio.Event(), []

    async def sweep(is_member, now):
        sweeping.set()
        try:
            await asyncio.Future()
        finally:
            for step in range(100):  # As the driver closes the connection of a cancelled query.
                await asyncio.sleep(0)
                steps.append(step)

    async with create_bot(Settings(database_url=sqlite_url)) as bot:
        bot.services.retention = SimpleNamespace(sweep=sweep)
        housekeeping = Housekeeping(bot, bot.services, bot.dispatcher.trackers)
        await bot.add_cog(housekeeping)
        await housekeeping.on_ready()
        await sweeping.wait()
    assert len(steps) == 100


async def test_a_deleted_channel_is_purged(room):
    await room.open(monsters="ogre")
    history = room.bot.services.channels.history
    assert await history.titles(room.channel.id)
    await room.bot.get_channel(room.channel.id).delete()
    await room.env.settle()
    assert not await history.titles(room.channel.id)


@pytest.mark.parametrize("fate", ["deleted", "archived", "hidden", "lost"])
async def test_a_thread_that_left_the_list_unseen_is_purged_only_if_deleted(room, fate):
    room.channel = await room.thread()
    await room.open(monsters="ogre")
    housekeeping, thread = room.bot.get_cog("Housekeeping"), room.bot.get_channel(room.channel.id)
    room.bot.remove_listener(housekeeping.on_raw_thread_delete)  # As if the bot were offline.
    await (thread.delete() if fate == "deleted" else thread.edit(archived=True))
    if refusal := {"hidden": (403, 50001), "lost": (404, 0)}.get(fate):
        status, code = refusal
        room.env.inject_error("GET", "/channels/*", status=status, code=code, times=None)
    await room.env.settle()
    for days, is_asked in ((29, False), (2.5, True)):
        await room.env.advance_time(days * DAY)
        asked = [each.path for each in room.env.http_requests if each.method == "GET"]
        assert (f"/channels/{thread.id}" in asked) == is_asked
        is_kept = bool(await room.bot.services.channels.history.titles(thread.id))
        assert is_kept == (fate != "deleted" or not is_asked)


async def test_forget_takes_the_ping_off_the_tracker(room):
    def is_pinged():
        return any(str(room.brann.id) in each.content for each in room.channel.history())

    await room.open(monsters="ogre")
    for _ in range(4):
        if not is_pinged():
            await room.do(room.gm, "next")
    assert is_pinged()
    await room.click(room.brann, "Forget me", (await room.do(room.brann, "forget")).last)
    assert not is_pinged() and "Brann" in room.board


async def test_any_command_shows_that_a_departed_server_is_still_in_use(room):
    services = room.bot.services
    await services.retention.departed(room.guild.id, 1)
    assert await departed_guilds(services.database) == {room.guild.id: 1}
    await room.do(room.gm, "roll", dice="1")
    assert await departed_guilds(services.database) == {}

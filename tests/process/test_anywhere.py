"""A user's own install, in servers and direct messages that have not added the bot."""

import sqlite3
from contextlib import closing
from functools import partial

import aiohttp
import pytest
from discord import Interaction

from bot import limits
from bot.cogs.general.help.catalog import all_topics
from bot.delivery.origin import may_post
from tests.standin import payloads
from tests.standin.payloads import command, user_installed
from tests.standin.server import until

CHANNEL = 100
PLACES = {
    "server": user_installed,
    "direct message": partial(payloads.among_friends, CHANNEL),
    "group": partial(payloads.among_friends, CHANNEL, is_group=True),
}
DEPARTURE = 'INSERT INTO "departures"'
ABSENT = "needs the bot to be in this server"


@pytest.fixture
def stored(tmp_path):
    def dump():
        with closing(sqlite3.connect(tmp_path / "boxcars.db")) as database:
            return "\n".join(database.iterdump())

    return dump


@pytest.fixture(params=PLACES)
def ask(request, discord):
    return lambda what: discord.ask(CHANNEL, PLACES[request.param](what))


async def said(asking):
    return await (await asking)


async def remove_the_bot(discord, stored):
    """Returns what makes an interaction come from that server by the GM's own install."""
    guild_id = payloads.guild_on(0)
    await discord.gateway.sessions[0].dispatch("GUILD_DELETE", {"id": str(guild_id)})
    await until(lambda: DEPARTURE in stored())
    return partial(user_installed, guild_id=guild_id)


def choices(answer):
    return [each["value"] for each in answer.body["choices"]]


def offered(discord, key, value):
    return {each["name"] for each in discord.commands if value in each[key]}


async def test_only_what_works_anywhere_is_offered_and_only_if_user_install_is_on(host, discord):
    both = discord.application["integration_types_config"]
    discord.application["integration_types_config"] = {payloads.GUILD_INSTALL: {}}
    await (await host.start()).kill()
    everything = offered(discord, "integration_types", 0)
    assert {"encounter", "roll"} < everything
    assert not offered(discord, "integration_types", 1) | offered(discord, "contexts", 2)
    discord.application["integration_types_config"] = both
    await host.start()
    assert offered(discord, "integration_types", 1) == {"roll", "macro", "table", "help", "forget"}
    assert offered(discord, "contexts", 2) == offered(discord, "integration_types", 1)
    for key, value in (("integration_types", 0), ("contexts", 0), ("contexts", 1)):
        assert offered(discord, key, value) == everything


async def test_rolls_macros_help_and_forget_work_and_leave_nothing(host, discord, ask, stored):
    await host.start()
    before = stored()
    await said(ask(command("macro save", {"name": "stealth", "dice": "1d1+5"})))
    assert "stealth" in stored()
    assert choices(await said(ask(payloads.autocomplete("roll", "dice", "ste")))) == ["stealth"]
    assert "dice" in choices(await said(ask(payloads.autocomplete("help", "topic", "dic"))))
    assert "stealth" in (await said(ask(command("macro list", {})))).text
    for is_secret in (False, True):
        card = await said(ask(command("roll", {"dice": "stealth", "secret": is_secret})))
        assert "**6**" in card.text and card.private == is_secret
    refusal = await said(ask(command("roll", {"dice": "1d6", "blind": True})))
    assert refusal.private and "has not been added here" in refusal.text
    assert "Help · anywhere" in (await said(ask(command("help", {})))).text
    page = await said(ask(command("help", {"topic": "pace"})))
    option = await said(ask(payloads.click(page.payload, "pace (option)")))
    assert "(the default)" in option.text and "At this table" not in option.text
    assert "Help · first fight" in (await host.channel().do("help")).text
    question = await said(ask(command("forget", {})))
    assert "Done." in (await said(ask(payloads.click(question.payload, "Forget me")))).text
    assert stored() == before and not discord.requests["send"]


async def test_a_table_is_pasted_mended_and_rolled_and_leaves_nothing(host, discord, ask, stored):
    await host.start()
    before = stored()
    form = (await said(ask(command("table save", {"name": "omens"})))).body
    gap = {"name": "omens", "rows": "1-2 A bell\n4-6 A bell"}
    refusal = await said(ask(payloads.submit(form, None, gap)))
    assert refusal.private and "no row has 3" in refusal.text
    form = (await said(ask(payloads.click(refusal.payload, "Mend it")))).body
    assert "4-6 A bell" in str(form)
    whole = {"name": "omens", "rows": "1-3 A bell\n4-6 A bell"}
    assert "2 rows" in (await said(ask(payloads.submit(form, None, whole)))).text
    assert choices(await said(ask(payloads.autocomplete("roll", "dice", "om")))) == ["omens"]
    assert "A bell" in (await said(ask(command("roll", {"dice": "omens +1"})))).text
    await said(ask(command("table delete", {"name": "omens"})))
    assert stored() == before and not discord.requests["send"]


async def test_the_longest_replies_arrive_whole_within_five_follow_ups(host, discord):
    await host.start()

    async def ask(name, /, **options):
        asked = await discord.ask(CHANNEL, user_installed(command(name, options)))
        await asked
        return asked

    label = "a_" * 90
    for number in range(limits.MACROS.most):
        await ask("macro save", name=f"long roll {number}", dice=f"1d6 # {label}")
    listed = await ask("macro list")
    rolled = await ask("roll", dice=f"{limits.DICE.most}#1d10000 [{label}]")
    for asked, lines in ((listed, limits.MACROS.most), (rolled, limits.DICE.most + 1)):
        (file,) = await until(lambda asked=asked: [m.file for m in asked.messages if m.file])
        assert len(file.splitlines()) == lines and asked.follow_ups <= 1
    for topic in (name for name, each in all_topics().items() if each.kind == "guide"):
        (page,) = (await ask("help", topic=topic)).messages
        assert page.body["embeds"][0]["title"] == f"Help · {topic}"  # It has no page number.
    assert not discord.requests["send"]


async def test_a_fight_from_before_the_bot_was_removed_is_out_of_reach(host, discord, stored):
    await host.start()
    channel = host.channel(CHANNEL)
    await channel.do("encounter start", monsters="ogre")
    (tracker,) = await until(lambda: channel.trackers)
    await until(lambda: str(tracker.id) in stored())
    form = (await channel.do("character save", name="Brann")).body
    targets = payloads.autocomplete("melee", "target", "og")
    own = await remove_the_bot(discord, stored)
    before = stored()
    for what in (
        command("encounter status", {}),
        command("party start", {}),
        payloads.click(tracker.payload, "End"),
        payloads.submit(form, None, {}),
    ):
        refusal = await said(discord.ask(CHANNEL, own(what)))
        assert refusal.private and ABSENT in refusal.text
    blind = command("roll", {"dice": "1d1+41", "blind": True})
    assert "Nothing was rolled" in (await said(discord.ask(CHANNEL, own(blind)))).text
    assert choices(await said(discord.ask(CHANNEL, own(targets)))) == []
    assert stored() == before
    assert "Ogre" in choices(await said(discord.ask(CHANNEL, targets)))
    # A user's own install takes nothing away in a server that has the bot too.
    both = {"0": str(payloads.guild_on(0)), "1": str(payloads.GM)}
    await said(discord.ask(CHANNEL, blind | {"authorizing_integration_owners": both}))
    assert "1d1+41" in str(await channel.log())


async def test_a_users_own_roll_does_not_keep_a_departed_servers_data(host, discord, stored):
    await host.start()
    own, roll = await remove_the_bot(discord, stored), command("roll", {"dice": "1d6"})
    await said(discord.ask(CHANNEL, own(roll)))
    assert DEPARTURE in stored()
    await said(discord.ask(CHANNEL, roll))
    assert DEPARTURE not in stored()


async def test_the_stand_in_refuses_a_sixth_follow_up_to_a_users_own_install(host, discord):
    await host.start()
    asked = await discord.ask(CHANNEL, user_installed(command("roll", {"dice": "1d6"})))
    await asked
    discord.limiter.limits = discord.limiter.limits._replace(token=None)
    url = f"http://127.0.0.1:{discord.port}/webhooks/1/{asked.payload['token']}"
    async with aiohttp.ClientSession() as session:
        answers = [await (await session.post(url, json={"content": "x"})).json() for _ in range(6)]
    assert [each.get("code") for each in answers] == [None] * 5 + [40094]


@pytest.mark.parametrize("place", [*PLACES.values(), None], ids=[*PLACES, "its own"])
async def test_the_bot_may_post_in_no_direct_message_but_its_own(room, place):
    what = (place or partial(payloads.direct, CHANNEL))(command("roll", {}))
    data = payloads.interaction(1, CHANNEL, payloads.GM, what)
    assert may_post(Interaction(data=data, state=room.bot._connection)) == (place is None)

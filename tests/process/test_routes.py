"""The route that each message takes to Discord, and who sees it."""

from discord import Permissions

from bot.cogs.preview import forms
from tests.process.duel import open_duel
from tests.standin import payloads
from tests.standin.server import HANG_UP, MESSAGE, UPDATE, until


async def open_fight(channel, dress):
    """Every interaction is changed by `dress`. Returns once round 1 is on a tracker."""
    for name, options in (
        ("encounter start", {"surprised": "nobody", "party": "none"}),
        ("encounter add", {"name": "Andog", "stats": "HD 3"}),
        ("encounter join", {"name": "Cal", "stats": "Fighter 3"}),
        ("init", {}),
    ):
        await (await channel.discord.ask(channel.id, dress(payloads.command(name, options))))
    await until(lambda: any("round 1" in each.text for each in channel.trackers))


async def test_a_card_from_the_tracker_hangs_on_the_line_that_is_left_of_it(host, discord):
    await host.start()
    channel = await open_duel(host.channel())
    old = channel.trackers[-1]
    asked = await channel.click(old, "Next")
    await until(lambda: old not in channel.trackers)
    card, tracker = asked.messages
    assert asked.kind == MESSAGE and card.hangs_on == old.id and channel.trackers == [tracker]
    assert old in discord.public(channel.id) and "round 1" in old.text and not old.controls


async def test_trackers_in_direct_messages_need_no_token(host, discord):
    await host.start()
    channel = host.channel()
    discord.faults["follow_up"] = (401, 50027)
    await open_fight(channel, lambda what: payloads.direct(channel.id, what))
    await until(lambda: len(channel.trackers) == 1)
    assert "nonce" in channel.trackers[0].body


async def test_a_tracker_whose_token_has_expired_is_still_shrunk(host, discord):
    process = await host.start()
    channel = host.channel()
    discord.faults["edit_follow_up"] = (401, 50027)
    await open_fight(channel, muted)
    await until(lambda: discord.requests["edit_follow_up"])
    process.child.terminate()
    await process.exit_code()
    assert len(channel.trackers) == 1


async def test_a_reply_with_a_file_is_deferred_and_stays_private(host, discord):
    await host.start()
    channel = await open_duel(host.channel())
    asked = await channel.send("encounter log", format="json")
    answer = await asked
    await until(lambda: answer.file)
    assert asked.deferred and answer.private
    assert not any(each.file for each in discord.public(channel.id))


async def test_a_join_form_outlives_its_tracker(host, discord):
    await host.start()
    channel = host.channel()
    await channel.do("encounter start", surprised="nobody", party="none")
    await channel.do("encounter add", name="Andog", stats="HD 3")
    await channel.do("encounter join", name="Cal", stats="Fighter 3")
    await until(lambda: ["Cal" in each.text for each in channel.trackers] == [True])
    old = channel.trackers[0]
    question = await (await channel.click(old, "Join", user=8))
    form = await (await channel.click(question, "Type my own", user=8))
    await channel.do("init")
    await until(lambda: old not in channel.trackers)
    what = payloads.submit(form.body, old.payload, {"name": "Nib", "class": "thief 2"})
    await channel.click(await (await discord.ask(channel.id, what, user=8)), "Admit")
    await until(lambda: "Nib" in channel.trackers[-1].text)


async def test_someone_new_opens_the_form_and_an_entry_that_names_nobody_has_expired(host, discord):
    await host.start()
    channel = await open_duel(host.channel())
    for name in ("Brann", "new"):
        await channel.do("character save", user=8, name=name, stats="Fighter 1")
    question = await channel.do("encounter join", user=8)
    menu = question.body["components"][0]["components"][0]
    values = [each["value"] for each in menu["options"]]
    assert len(set(values)) == 3 and values == [each.strip() for each in values]

    async def pick(value):
        data = {"custom_id": menu["custom_id"], "component_type": 3, "values": [value]}
        what = {"type": 3, "message": question.payload, "data": data}
        return await (await discord.ask(channel.id, what, user=8))

    assert (await pick(values[-1])).body["title"] == forms.JOIN.title
    assert "expired" in (await pick(" new")).text
    question = await channel.do("encounter join", user=8)  # The refusal took the menu's place.
    await pick("new")
    await until(lambda: "Admit" in str(discord.public(channel.id)[-1].body))
    await channel.click(discord.public(channel.id)[-1], "Admit")
    await until(lambda: "new" in channel.trackers[-1].text)


async def test_a_menu_on_a_card_is_cleared_after_a_refusal(host, discord):
    await host.start()
    channel = host.channel()
    await channel.do("encounter start", surprised="nobody")
    await channel.do("encounter join", user=8, name="Mira", stats="Magic-User 5, spells: fireball")
    await channel.do("encounter end")
    card = await channel.do("cast", user=8, spell="fireball")
    controls = card.controls
    asked = await channel.pick(card, "Mira casts fireball on…", "Mira", user=9)
    (refusal,) = await until(lambda: asked.messages)
    assert refusal.private and asked.kind == UPDATE and card.edited_at
    assert [each["custom_id"] for each in card.controls] == [each["custom_id"] for each in controls]


def muted(what):
    return what | {"app_permissions": str(Permissions.none().value)}


async def test_where_the_bot_may_not_post_a_card_keeps_clear_of_secret_options(host, discord):
    await host.start()
    channel = host.channel()
    await open_fight(channel, muted)
    add = payloads.command("encounter add", {"name": "Troll", "stats": "HD 6, hp 31337"})
    asked = await discord.ask(channel.id, muted(add))
    await until(lambda: sum("Troll" in each.text for each in discord.public(channel.id)) == 2)
    assert [each.private for each in asked.messages] == [True] and not discord.requests["send"]


async def test_a_card_with_no_other_route_is_answered_again_if_it_was_lost(host, discord):
    await host.start()
    discord.faults["answer"] = HANG_UP
    roll = payloads.user_installed(payloads.command("roll", {"dice": "3d6"}))
    asked = await discord.ask(100, roll)
    await until(lambda: discord.requests["get_answer"])
    discord.faults.clear()
    card = await asked
    assert discord.public(100) == [card] and "3d6" in card.text and "counts once" not in card.text

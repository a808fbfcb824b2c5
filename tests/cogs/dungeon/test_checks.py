"""/check, Check… and blind rolls, as the table sees them."""

import pytest

from bot.cogs.dungeon.cards import checks_button
from bot.ui.components import as_view
from tests.cogs.general.test_table import stored_text
from tests.support.room import PARTY, controls_of


async def camp(room):
    await room.do(room.gm, "party start")
    for player in room.players:
        await room.do(player, "encounter join", name=player.name, stats=PARTY[player.name])


async def fight(room):
    await room.open(monsters={"Ogre": "HD 4, hp 19, ML 10"})


async def logged(room, user, kind="check"):
    return [each for each in (await room.log(user))["events"] if each["type"] == kind]


async def check_card(room):
    channel = room.bot.get_channel(room.channel.id)
    await channel.send("The party", view=as_view([checks_button(1)]))
    await room.env.settle()
    return room.channel.history()[-1]


anywhere = pytest.mark.parametrize("scene", [camp, fight])


@anywhere
async def test_a_check_shows_its_die_its_chance_and_their_source(room, scene):
    await scene(room)
    seen = await room.do(room.brann, "check", what="open doors", bonus=1, faces=[4])
    assert "✅ Brann · open doors: success\nd6 4 · 4 in 6 · STR 15 · bonus +1" in seen.public
    assert "Result" not in seen.public and not seen.private
    (event,) = await logged(room, room.sera)
    promised = {"who": "Brann", "what": "open doors", "dice": [4], "target": 4, "success": True}
    assert promised.items() <= event.items()
    assert "took back: Check (Brann)" in (await room.do(room.gm, "encounter undo")).public
    assert (await logged(room, room.sera))[0]["undone"]


@anywhere
@pytest.mark.parametrize("secrets", ["hidden", "open"])
async def test_a_blind_result_is_the_gms_alone(room, scene, secrets):
    await scene(room)
    if secrets == "open":
        await room.do(room.gm, "rules set", option="secrets", value="open")
    good = await room.do(room.wick, "check", what="move silently", faces=[17])
    bad = await room.do(room.wick, "check", what="move silently", faces=[83])
    assert good.public == bad.public and not good.private
    assert "🙈 Wick · move silently: for the GM's eyes\nd100 · 25% · Thief 2" in good.public
    assert "Check (Wick)" in (await room.do(room.gm, "encounter undo")).public
    if scene is fight:
        await room.do(room.gm, "encounter end")
    await room.restart()
    assert "Only the GM" in (await room.click(room.wick, "Result", good.last)).refusal
    result = (await room.click(room.gm, "Result", good.last)).refusal
    assert "success\nd100 17 · 25%" in result and "taken back" not in result
    result = (await room.click(room.gm, "Result", bad.last)).refusal
    assert "failure\nd100 83" in result and "taken back" in result
    for event in await logged(room, room.wick):
        assert event["target"] == 25 and not {"dice", "success"} & event.keys()
    assert [each["dice"] for each in await logged(room, room.gm)] == [[17], [83]]
    page = await room.log(room.wick, "markdown")
    assert "move silently" in page and not any(e in page for e in ("17", "83", "success", "fail"))
    page = await room.log(room.gm, "markdown")
    assert all(each in page for each in ("17", "83", "success", "fail"))


@anywhere
async def test_a_blind_roll(room, scene):
    await scene(room)
    seen = await room.do(room.mira, "roll", dice="2d100kh1+1 omen", blind=True, faces=[71, 43])
    assert "🙈 Mira · 2d100kh1+1 omen" in seen.public and "72" not in seen.public + seen.private
    await room.restart()
    assert "Only the GM" in (await room.click(room.mira, "Result", seen.last)).refusal
    result = (await room.click(room.gm, "Result", seen.last)).refusal
    assert "(71, 43 dropped)" in result and "= 72" in result
    assert "results" not in (await logged(room, room.mira, "blind_roll"))[0]
    assert (await logged(room, room.gm, "blind_roll"))[0]["results"][0]["total"] == 72
    assert "72" not in await room.log(room.mira, "markdown")
    both = await room.do(room.mira, "roll", dice="d6", blind=True, secret=True)
    assert "Pick one" in both.refusal


async def test_the_result_passes_to_a_new_gm(room):
    await camp(room)
    card = (await room.do(room.wick, "check", what="listen", faces=[2])).last
    await room.do(room.gm, "encounter gm", user=room.sera)
    assert "Only the GM" in (await room.click(room.gm, "Result", card)).refusal
    assert "success" in (await room.click(room.sera, "Result", card)).refusal


async def test_the_gm_rolls_for_a_group_and_is_told_at_once(room):
    await camp(room)
    seen = await room.do(room.gm, "check", what="listen", who="Party", faces=[1, 2, 2, 2])
    assert seen.public.count("🙈") == 4 and seen.private.count("success") == 2
    seen = await room.do(room.gm, "check", what="climb", who="Party", faces=[88])
    assert "Wick · climb: success" in seen.public and "Can't try that: Brann" in seen.public
    assert "✅ 2-in-6" in (await room.do(room.gm, "check", what="2 in 6", faces=[2])).public
    assert "Name who" in (await room.do(room.gm, "check", what="listen")).refusal


async def test_a_monsters_numbers_stay_secret(room):
    await fight(room)
    seen = await room.do(room.gm, "check", what="loyalty", who="Ogre", faces=[5, 6])
    assert seen.public.endswith("Ogre · loyalty: failure")
    assert "2d6 5 6 = 11 · 10 or under (92%) · morale 10" in seen.private
    assert not {"dice", "target", "chance", "source"} & (await logged(room, room.wick))[0].keys()
    offered = await room.suggest(room.wick, "check", "what", "loy", who="Ogre")
    assert offered == {"loyalty": "loyalty"}


async def test_refusals(room):
    await camp(room)
    for options, words in [
        ({"what": "open locks"}, "only thieves have that skill. Wick can."),
        ({"what": "DEX"}, "Brann has no DEX score"),
        ({"what": "secrit doors"}, "Did you mean secret doors"),
        ({"what": "listen", "who": "Wick"}, "not yours"),
        ({"what": "listen", "bonus": -101}, "limit is 100"),
    ]:
        assert words in (await room.do(room.brann, "check", faces=[], **options)).refusal
    await room.do(room.gm, "condition add", who="Brann", name="asleep")
    assert "asleep" in (await room.do(room.brann, "check", what="listen")).refusal
    assert "success" in (await room.do(room.brann, "check", what="STR", faces=[15])).public


async def test_the_check_goes_to_the_character_that_it_suits(room):
    await camp(room)
    await room.do(room.brann, "encounter join", name="Odo", stats="Thief 1, hireling, loyalty 9")
    for what, name in [("listen", "Brann"), ("climb", "Odo"), ("loyalty", "Odo")]:
        assert f"{name} · {what}" in (await room.do(room.brann, "check", what=what)).public


async def test_with_no_party_a_saved_character_rolls_openly(room):
    assert "needs a sheet" in (await room.do(room.wick, "check", what="hide")).refusal
    assert "❌ 35%" in (await room.do(room.wick, "check", what="35%", faces=[36])).public
    await room.save_party()
    seen = await room.do(room.wick, "check", what="hide", faces=[15])
    assert "Wick · hide: success" in seen.public and "no GM" in seen.public
    assert not controls_of(seen.last)
    assert "15%" in (await room.suggest(room.wick, "check", "what"))["hide"]
    assert list(await room.suggest(room.wick, "check", "who")) == ["Wick"]
    await room.do(room.wick, "character save", name="Pip", stats="Halfling 1")
    assert "several" in (await room.do(room.wick, "check", what="hide")).refusal
    assert "2 in 6" in (await room.do(room.wick, "check", what="hide", who="pip")).public
    assert "no GM" in (await room.do(room.wick, "roll", dice="d6", blind=True, faces=[])).refusal


async def forget(room, user):
    asked = await room.do(user, "forget")
    await room.click(user, controls_of(asked.last)[0].label, asked.last)


async def test_a_party_that_has_lost_its_gm_rolls_openly(room):
    await camp(room)
    await forget(room, room.gm)
    seen = await room.do(room.wick, "check", what="listen", faces=[3])
    assert "failure" in seen.public and "no GM" in seen.public
    assert "no GM" in (await room.do(room.wick, "roll", dice="d6", blind=True)).refusal


async def test_forget_takes_a_display_name_out_of_checks(room):
    await room.do(room.gm, "party start")
    user = room.member("Zebulon")
    await room.do(user, "encounter join", stats="Thief 1")
    card = (await room.do(user, "check", what="listen")).last
    await room.do(user, "roll", dice="d6", blind=True)
    assert "Zebulon" in await stored_text(room)
    await forget(room, user)
    assert "Zebulon" not in await stored_text(room)
    assert "Adventurer" in (await room.click(room.gm, "Result", card)).refusal


async def test_autocomplete_gives_the_chances(room):
    await camp(room)
    offered = await room.suggest(room.wick, "check", "what")
    assert "20% · Thief 2" in offered["open locks"] and "blind" in offered["listen"]
    assert next(iter(await room.suggest(room.wick, "check", "what", "3 in 8"))) == "3-in-8"
    assert list(await room.suggest(room.wick, "check", "who")) == ["Wick"]


@anywhere
async def test_the_menu_makes_a_check_in_two_taps(room, scene):
    await scene(room)
    card = await check_card(room)
    asked = await room.click(room.brann, "Check…", card)
    labels = [each.label for each in controls_of(asked.last)[0].options]
    assert labels == ["Listen", "Open doors", "Secret doors", "Traps", "STR"] and not asked.public
    seen = await room.pick(room.brann, "Check…", "Secret doors", asked.last, faces=[1])
    assert "🙈 Brann · secret doors" in seen.public and "success" not in seen.private
    assert "success" in (await room.click(room.gm, "Result", seen.last)).refusal

    asked = await room.click(room.gm, "Check…", card)
    asked = await room.pick(room.gm, "Who…", "Wick", asked.last)
    seen = await room.pick(room.gm, "Check…", "Open locks", asked.last, faces=[21])
    assert "❌ Wick · open locks" in seen.public
    assert "nobody" in (await room.click(room.member("Guest"), "Check…", card)).refusal


async def test_those_at_home_are_no_part_of_a_groups_check(room):
    await camp(room)
    assert "Sera" in (await room.do(room.gm, "check", what="listen", who="Party")).public
    await room.do(room.gm, "party explore", who="Brann, Wick")
    seen = await room.do(room.gm, "check", what="listen", who="Party", faces=[1, 1])
    assert "Wick" in seen.public and "Sera" not in seen.public


@pytest.mark.parametrize(
    ("stats", "what", "target"),
    [
        ("Thief 3, hp 9, open locks 45%", "open locks", 45),
        ("Fighter 3, hp 9, listen 3-in-6", "listen", 3),
        ("Dwarf fighter 3, hp 9", "traps", 2),
        ("Fighter 3, hp 9", "traps", 1),
    ],
)
async def test_a_sheets_own_skill_and_its_race_are_rolled(room, stats, what, target):
    await room.do(room.gm, "party start")
    await room.do(room.brann, "encounter join", name="Brann", stats=stats)
    await room.do(room.brann, "check", what=what, faces=[2])
    await fight(room)
    await room.do(room.brann, "check", what=what, faces=[2])
    await room.do(room.gm, "encounter end")
    assert (await logged(room, room.gm))[-1]["target"] == target

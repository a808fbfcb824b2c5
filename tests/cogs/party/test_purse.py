import json

import pytest


async def gather(room):
    await room.do(room.gm, "party start")
    for player in room.players[:3]:
        await room.do(player, "encounter join", name=player.name, stats="Fighter 1, hp 6, 10 gp")
    return (await room.do(room.gm, "party show")).last


async def party_file(room):
    seen = await room.do(room.gm, "party show", format="json")
    return json.loads(await seen.last.attachments[0].read())


async def test_what_is_left_over_goes_into_the_next_award_and_gives_xp_once(room):
    await gather(room)
    first = await room.do(room.gm, "party award", gold=11)
    assert "Left over: 2 XP and 2 gp\n💰 The party's purse keeps" in first.public
    await room.do(room.gm, "party award", xp=5, who="Brann")
    assert "Party's purse: 2 gp" in (await room.do(room.gm, "party show")).public
    second = await room.do(room.gm, "party award", gold=10)
    assert "With 2 gp from the party's purse" in second.public
    assert ": 3 XP and 4 gp" in second.public and (await party_file(room))["purse"] == 0
    await room.do(room.gm, "encounter undo")
    assert (await party_file(room))["purse"] == 2


async def test_a_hoard_by_clicks_from_the_end_of_a_fight(room):
    card = await gather(room)
    assert "Only the GM" in (await room.click(room.brann, "Treasure…", card)).refusal
    await room.do(room.gm, "party explore")
    await room.do(room.gm, "encounter start", monsters="orc")
    ended = (await room.do(room.gm, "encounter end")).last
    form = await room.click(room.gm, "Treasure…", ended)
    await room.restart()
    seen = await room.submit(room.gm, form, coins="100 GP, 2,005sp and 7 cp", reason="The chest")
    assert "300 gp 5 sp 7 cp (1 XP a gp) · The chest" in seen.public
    assert ": 100 XP and 100 gp" in seen.public and "Left over: 5 sp 7 cp" in seen.public
    assert (await party_file(room))["purse_copper"] == 57
    assert "300 gp 5 sp 7 cp" in (await room.do(room.gm, "party return")).public


@pytest.mark.parametrize(
    ("coins", "why"), [("0", "Give some coins"), ("2d6 gp", "as numbers"), ("999999999", "limit")]
)
async def test_a_hoard_that_cannot_be_shared_is_refused(room, coins, why):
    form = await room.click(room.gm, "Treasure…", await gather(room))
    assert why in (await room.submit(room.gm, form, coins=coins)).refusal


async def test_small_coins_are_spent_saved_and_carried_to_the_next_party(room):
    await gather(room)
    spent = await room.do(room.brann, "party gold", change="-2 sp 5 cp")
    assert "Brann −2 sp 5 cp · 9 gp 7 sp 5 cp" in spent.public
    brann = (await room.members())["Brann"]
    assert (brann["gold"], brann["copper"]) == (9, 75)
    refused = await room.do(room.brann, "party gold", change="-98sp")
    assert "only 9 gp 7 sp 5 cp" in refused.refusal
    assert "Write -5 sp to spend" in (await room.do(room.brann, "party gold", change="5sp")).refusal
    await room.click(room.brann, "Update my sheet", (await room.do(room.brann, "pack show")).last)
    await room.do(room.brann, "party leave", who="Brann")
    await room.do(room.brann, "encounter join", name="Brann")
    assert "9 gp 7 sp 5 cp" in (await room.do(room.brann, "pack show")).private

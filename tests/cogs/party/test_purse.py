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


async def hoard(room, form, bearer, **boxes):
    """Sends the form with a member picked by its place in the party."""
    return await room.submit(room.gm, form, bearer=[str(bearer)], **boxes)


async def test_coins_and_things_are_one_award_and_one_undo(room):
    form = await room.click(room.gm, "Treasure…", await gather(room))
    seen = await hoard(room, form, 2, coins="30 gp", things="rope and a potion of healing")
    assert "10 XP and 10 gp" in seen.public and "Sera gains potion of healing" in seen.public
    assert (await room.members())["Sera"]["pack"] == {"rope": 1, "potion of healing": 1}
    await room.do(room.gm, "encounter undo")
    sera = (await room.members())["Sera"]
    assert (sera["gold"], sera["pack"]) == (10, {})


async def test_a_refused_hoard_gives_nothing_and_is_mended_as_it_was_typed(room):
    form = await room.click(room.gm, "Treasure…", await gather(room))
    refused = await room.submit(room.gm, form, coins="30 gp", things="silver mirror")
    assert "Pick who carries" in refused.refusal
    assert (await room.members())["Sera"]["gold"] == 10
    form = await room.click(room.gm, "Mend it", refused.last)
    assert "30 gp" in str(form.result.modal) and "silver mirror" in str(form.result.modal)


async def test_a_rooms_notes_come_again_at_its_end_and_stay_through_its_hoard(room):
    await gather(room)
    await room.do(room.gm, "encounter prepare", name="Den", monsters="orc", notes="A jade idol")
    opened = await room.do(room.gm, "encounter start", monsters="Den")
    assert "Room: Den · GM only\nA jade idol" in opened.private
    assert "Treasure…" not in opened.private
    ended = await room.do(room.gm, "encounter end")
    assert "A jade idol" in ended.private and "jade" not in ended.public
    form = await room.click(room.gm, "Treasure…", ended.last)
    refused = await room.submit(room.gm, form, coins="lots")
    assert "A jade idol" in refused.refusal
    form = await room.click(room.gm, "Mend it", refused.last)
    assert "A jade idol" in str(form.result.modal)
    seen = await hoard(room, form, 1, things="idol")
    assert "A jade idol" in seen.private and "jade" not in seen.public


async def test_whoever_else_ends_a_fight_is_not_told_its_rooms_notes(room):
    await gather(room)
    await room.do(room.gm, "encounter prepare", name="Den", monsters="orc", notes="A jade idol")
    await room.do(room.gm, "encounter start", monsters="Den")
    ended = await room.do(room.member("Mod", manage_channels=True), "encounter end")
    assert "ended" in ended.public and not ended.private


async def test_a_room_of_notes_offers_its_treasure_only_to_a_party(room):
    await room.do(room.gm, "encounter prepare", name="Well", notes="9 gp")
    assert "Treasure…" not in (await room.do(room.gm, "encounter start", monsters="Well")).private
    await gather(room)
    notes = await room.do(room.gm, "encounter start", monsters="Well")
    form = await room.click(room.gm, "Treasure…", notes.last)
    assert "3 XP and 3 gp" in (await room.submit(room.gm, form, coins="9 gp")).public

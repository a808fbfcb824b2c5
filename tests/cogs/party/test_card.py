"""The party's card, which its own buttons keep up to date and in sight."""

from tests.support.room import controls_of, raw_text, shown


async def gather(room):
    await room.save_party()
    card = (await room.do(room.gm, "party start")).last
    for player in room.players:
        await room.click(player, "Join", card)
    return card


def latest(room):
    """The last message that the whole table sees."""
    return room.channel.history()[-1]


async def reads(card):
    return shown(raw_text(await card.fetch()))


async def test_joining_fills_the_card_and_leaves_it_last_in_the_channel(room):
    card = await gather(room)
    assert latest(room).id == card.id
    words = await reads(card)
    assert "Mira · Magic-User 2" in words and "My sheet" in words and "Nobody yet" not in words


async def test_the_table_is_still_told_of_a_player_who_comes_back(room):
    card = await gather(room)
    await room.do(room.gm, "party award", xp=4)
    await room.do(room.mira, "party leave", who="Mira")
    assert "Mira joins Party" in (await room.click(room.mira, "Join", card)).public


async def test_xp_that_was_passed_over_waits_on_the_card(room):
    await gather(room)
    await room.do(room.gm, "party explore")
    await room.do(room.gm, "encounter start", monsters="ogre")
    await room.do(room.gm, "hp", who="Ogre", change="-99")
    ended = (await room.do(room.gm, "encounter end")).last
    card = (await room.click(room.gm, "Explore on", ended)).last
    assert "Not yet awarded: 125 XP for Encounter (Ogre)" in await reads(card)
    await room.click(room.gm, "Award 125 XP: Encounter (Ogre)", card)
    assert "4,031 XP" in await reads(card) and "125 XP" not in await reads(card)


async def test_a_treasure_and_a_level_show_on_the_card_that_was_pressed(room):
    card = await gather(room)
    await room.submit(room.gm, await room.click(room.gm, "Treasure…", card), coins="4800 gp")
    assert "level 3 is due · 1,200 gp" in await reads(card)
    await room.click(room.wick, "Level up: Wick", await card.fetch())
    assert "Wick · Thief 3" in await reads(card)


async def test_go_home_is_the_gms_and_asks_first(room):
    await gather(room)
    card = (await room.do(room.gm, "party explore")).last
    assert "Only the GM" in (await room.click(room.brann, "Go home", card)).refusal
    asked = await room.click(room.gm, "Go home", card)
    assert not asked.public
    assert "is home" in (await room.click(room.gm, "End the expedition", asked.last)).public


async def test_an_award_with_more_levels_than_a_message_holds_keeps_every_button(room):
    await room.do(room.gm, "party start")
    for letter in "abcdefghijklmnopqrstuvw":
        await room.do(room.brann, "encounter join", name=f"Os{letter}", stats="Fighter 1, hp 5")
    await room.do(room.gm, "party explore")
    seen = await room.do(room.gm, "party award", xp=23 * 2_000)
    assert sum(len(controls_of(message)) for message in seen.messages) == 23 + 6

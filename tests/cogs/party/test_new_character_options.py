"""The options scores and first-hp."""

import pytest

from bot.rules import OPTIONS, SYSTEMS, counts_in
from tests.support.room import raw_text

FOUR_DICE = (6, 1, 5, 5, *[3, 3, 3, 3] * 5)
GOLD = (3, 4, 4)


async def set_option(room, option, value, gm=None):
    await room.do(gm or room.gm, "rules set", option=option, value=value)


async def test_4d6_strikes_out_one_lowest_die(room):
    await set_option(room, "scores", "4d6")
    card = await room.do(room.brann, "character roll", faces=FOUR_DICE)
    assert "STR `6` ~~1~~ `5` `5`" in raw_text(card.last)
    assert "STR 6 1 5 5 = 16\nINT 3 3 3 3 = 9" in card.public
    assert "INT ~~3~~ `3` `3` `3`" in raw_text(card.last)


async def test_scores_stand_when_the_options_change_midway(room):
    await set_option(room, "scores", "4d6")
    card = await room.do(room.brann, "character roll", faces=FOUR_DICE)
    await set_option(room, "scores", "3d6")
    await set_option(room, "first-hp", "max")
    made = await room.submit(
        room.brann, await room.click(room.brann, "Fighter", card.last), name="Nib"
    )
    assert "STR 16" in made.public and "1d6: 6 (maximum) +1 Fighter = 7" in made.public


async def test_roll_one_up_goes_by_the_party_on_whose_card_it_is(room):
    await set_option(room, "scores", "4d6")
    first = await room.do(room.gm, "party start")
    second = await room.do(room.mira, "party start")
    for card, faces in ((first, FOUR_DICE), (second, GOLD * 6)):
        scores = await room.click(room.brann, "Roll one up", card.last, faces=faces)
        assert f"{len(faces) // 6}d6 in order" in scores.public


@pytest.mark.parametrize(("system", "hp"), [("2d6", 7), ("d6", 7), ("d20", 8), ("bx", 8)])
async def test_a_typed_sheet_gets_the_most_and_a_foe_rolls(room, system, hp):
    await set_option(room, "system", system)
    await set_option(room, "first-hp", "max")
    saved = await room.do(room.sera, "character save", name="Sera", stats="Fighter 1", faces=())
    assert f"hp {hp}" in saved.private and "(maximum)" in saved.private
    await room.do(room.gm, "encounter start")
    await room.do(room.brann, "encounter join", name="Brann", stats="Fighter 1", faces=())
    await room.do(room.wick, "encounter join", name="Wick", stats="Fighter 2", faces=(1,))
    await room.do(room.gm, "encounter add", name="Bandit", stats="Fighter 1", faces=(1,))
    await room.do(room.gm, "encounter add", name="Mule", stats="HD 1", side="Party", faces=(1,))
    members = await room.members()
    assert members["Brann"]["hp"] == hp and members["Mule"]["hp"] == 1
    assert members["Wick"]["hp"] == (7 if hp == 7 else 9)


@pytest.mark.parametrize("system", SYSTEMS)
async def test_the_options_that_count_are_offered_first_and_typing_finds_the_rest(room, system):
    await set_option(room, "system", system)
    counting = [each.name for each in OPTIONS if counts_in(each, system)][:25]
    offered = list(await room.suggest(room.gm, "rules set", "option"))
    assert offered[: len(counting)] == counting
    for option in OPTIONS:
        assert option.name in await room.suggest(room.gm, "rules set", "option", option.name[:4])

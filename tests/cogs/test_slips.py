"""What people type in a hurry gets what they meant, or is told what happened."""

import pytest


@pytest.mark.parametrize(
    ("options", "said"),
    [
        ({"name": "2-8 Goblins."}, "Goblin 1"),
        ({"name": "6goblins"}, "Goblin 1-6 join"),
        ({"name": "twelve orcs"}, "Orc 1-12 join"),
        ({"name": "1d2x10 orcs"}, "Orc 1-"),
        ({"name": "2 lizardmen"}, "Lizard Man 1, 2 join"),
        ({"name": "orc", "count": "three"}, "Orc 1-3 join"),
        ({"name": "orc", "count": "2–8"}, "Orc 1"),
        ({"name": "3 Cultist", "stats": "HD 1"}, "Cultist 1-3 join"),
        ({"name": "One Eye", "stats": "HD 1"}, "One Eye joins"),
        ({"name": "orc", "stats": "hp 8"}, "HD 1, hp 8, AC 6"),
    ],
)
async def test_adding_monsters(room, options, said):
    await room.do(room.gm, "encounter start")
    seen = await room.do(room.gm, "encounter add", **options)
    assert seen.public and said in seen.private


@pytest.mark.parametrize(
    ("answers", "line"),
    [
        ({"class": "Fighter 2", "hp": "8."}, "Fighter 2, hp 8"),
        ({"class": "magic user 3", "hp": "8 hp", "more": "AC 7"}, "Magic-User 3, hp 8, AC 7"),
        ({"class": "3rd level cleric", "hp": "8", "more": "shield"}, "Cleric 3, hp 8, shield"),
    ],
)
async def test_the_join_form(room, answers, line):
    await room.do(room.gm, "encounter start")
    form = await room.join_form(room.mira)
    assert line in (await room.submit(room.mira, form, name="Nib", **answers)).private


@pytest.mark.parametrize(
    ("command", "options", "said"),
    [
        ("roll", {"dice": "1d6 + 2 fire 1d4 cold"}, "“1d4”"),
        ("hp", {"who": "Brann", "change": "+full"}, "Try 6 or 2d4"),
        ("encounter add", {"name": "\u3164\u200d", "stats": "HD 1"}, "name is empty"),
        ("encounter add", {"name": "Aragorn", "stats": "Strider 3"}, "Fighter, Cleric"),
    ],
)
async def test_refusals_name_the_cause(room, command, options, said):
    await room.open(monsters="ogre")
    assert said in (await room.do(room.gm, command, **options)).refusal


async def test_a_range_is_no_distance(room):
    assert "2d4x10" in (await room.do(room.gm, "encounter start", distance="20-80 ft")).refusal


@pytest.mark.parametrize(
    ("name", "said"), [("prnoe", "Did you mean prone?"), ("high ground", "belongs to the 2d6")]
)
async def test_a_condition_that_looks_like_a_rule_but_does_nothing_says_so(room, name, said):
    await room.open(monsters="ogre", system="d6")
    seen = await room.do(room.brann, "condition add", who="Brann", name=name)
    assert "only a note" in seen.public and said in seen.public


async def test_a_player_cannot_put_an_end_date_on_having_fled(room):
    await room.open(monsters="ogre")
    await room.do(room.brann, "retreat", how="flee")
    seen = await room.do(room.brann, "condition add", who="Brann", name="Fled", rounds=0)
    assert "Only the GM" in seen.refusal


async def test_the_gms_spell_is_not_named_until_it_has_gone_off(room):
    await room.open(monsters={"Shaman": "Cleric 2"})
    await room.do(room.gm, "cast", spell="Harm", caster="Shaman")
    for _ in range(2):
        await room.click(room.gm, "Next")
    assert "Shaman a spell" in room.board and "Harm" not in room.board
    assert "Shaman casts Harm" in (await room.click(room.gm, "Next")).public

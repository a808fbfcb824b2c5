"""/character roll and Roll one up: from no sheet to a seat, by taps and a name."""

import pytest

from bot import limits
from bot.delivery import response
from bot.ui.components import with_disabled
from tests.support.room import controls_of, disabled_on, raw_text

# STR 16, INT 8, WIS 10, DEX 13, CON 15, CHA 7: anything but an elf.
SCORES = (6, 5, 5, 2, 3, 3, 3, 3, 4, 4, 4, 5, 5, 5, 5, 1, 2, 4)
HP_AND_GOLD = (4, 3, 4, 4)
ALLOWED = ["Cleric", "Dwarf", "Fighter", "Halfling", "Magic-User", "Thief"]


def labels(message):
    return [each.label for each in controls_of(message) if hasattr(each, "label")]


async def roll(room, faces=SCORES, **options):
    return await room.do(room.brann, "character roll", faces=faces, **options)


async def finish(room, card, name="Nib", calling="Fighter"):
    form = await room.click(room.brann, calling, await card.fetch(), faces=())
    return await room.submit(room.brann, form, name=name)


async def saved(room):
    return list(await room.bot.services.library.own(room.brann.id, "character"))


async def test_a_replacement_takes_three_taps_and_a_name(room):
    await room.open(monsters="ogre")
    await room.do(room.gm, "hp", who="Brann", change="-20")
    room.interactions.clear()
    question = await room.click(room.brann, "Join")
    assert labels(question.last) == ["Roll one up", "Type my own"]
    scores = await room.click(room.brann, "Roll one up", question.last, faces=SCORES)
    assert "STR 6 5 5 = 16\nINT 2 3 3 = 8" in scores.public and labels(scores.last) == ALLOWED
    assert "Fighter · XP +10%" in scores.public and "Elf needs INT 9" in scores.public
    made = await finish(room, scores.last)
    assert room.interactions == ["click", "click", "click", "form"]
    assert "Nib is saved" in made.public and "Nib" in room.board
    assert await saved(room) == ["nib"] and await disabled_on(scores.last) == ALLOWED


async def test_one_command_does_it_all_and_join_seats_it_with_its_change(room):
    await room.do(room.gm, "party start")
    made = await roll(room, SCORES + HP_AND_GOLD, name="Nib", **{"class": "Fighter"})
    assert "CHA 1 2 4 = 7" in made.public and "3 4 4 × 10 = 110 gp" in made.public
    assert "1d6: 4 +1 Fighter +1 CON = 6" in made.public and "keeps 6 gp" in made.public
    assert "plate, shield, sword, sling, dagger, XP +10%" in made.public
    assert "not one of your" in (await room.click(room.sera, "Join", made.last)).refusal
    await room.click(room.brann, "Join", made.last)
    assert (await room.members())["Nib"]["gold"] == 6 and await disabled_on(made.last) == ["Join"]
    sheet = (await room.do(room.brann, "party show", who="Nib")).private
    assert "Pack: backpack, 6 torches" in sheet and "📝" not in sheet
    assert "Gold: 6 gp" in (await room.do(room.brann, "character show", name="Nib")).private


async def test_the_change_is_given_once(room):
    await roll(room, SCORES + HP_AND_GOLD, name="Nib", **{"class": "Fighter"})
    await room.open({}, "ogre", None)
    await room.click(room.brann, "Join")
    await room.do(room.brann, "party gold", change="-2")
    await room.do(room.gm, "encounter remove", who="Nib")
    await room.click(room.brann, "Join")
    assert (await room.members())["Nib"]["gold"] == 4


async def test_hit_points_are_by_the_channels_system(room):
    await room.do(room.gm, "rules set", option="system", value="d20")
    made = await roll(room, (*SCORES, 8, 1, 1, 1), name="Nib", **{"class": "Dwarf"})
    assert "1d8: 8 +1 CON = 9" in made.public and "leather, spear" in made.public
    made = await roll(room, (1,) * 22, name="Wisp", **{"class": "Magic-User"})
    assert "1d4: 1 −3 CON = 1, the least" in made.public
    assert "dagger, XP -20%, spells: sleep" in made.public


async def test_the_party_card_seats_it_in_that_party(room):
    await room.do(room.gm, "party start")
    card = await room.do(room.mira, "party start")
    await room.open({"Brann": "Fighter 1"}, "ogre")
    scores = await room.click(room.brann, "Roll one up", card.last, faces=SCORES)
    assert "Nib joins Party" in (await finish(room, scores.last)).public
    assert "Nib" not in room.board


async def test_the_choice_of_saved_characters_offers_it_too(room):
    for name in ("Ada", "Bo"):
        await room.do(room.brann, "character save", name=name, stats="Thief 1")
    await room.open({}, "ogre", None)
    assert labels((await room.click(room.brann, "Join")).last) == ["Roll one up"]


async def test_a_class_that_is_ruled_out_keeps_the_scores_and_the_name(room):
    scores = await roll(room, name="Nib", **{"class": "Elf"})
    assert "rule out the Elf" in scores.public and labels(scores.last) == ALLOWED
    made = await room.click(room.brann, "Thief", scores.last, faces=HP_AND_GOLD)
    assert "Nib is saved" in made.public and "STR 16, INT 8" in made.public
    assert await disabled_on(scores.last) == ALLOWED


async def test_a_class_with_no_name_asks_only_for_that(room):
    scores = await roll(room, **{"class": "Cleric"})
    assert labels(scores.last) == ["Cleric"]
    made = await finish(room, scores.last, calling="Cleric")
    assert "Cleric 1" in made.public and not labels(made.last)


async def test_only_the_roller_picks(room):
    scores = await roll(room)
    assert "someone else's" in (await room.click(room.gm, "Thief", scores.last, faces=())).refusal


async def test_a_restart_between_the_steps_loses_nothing(room):
    await room.open({}, "ogre", None)
    question = await room.click(room.brann, "Join")
    await room.restart()
    scores = await room.click(room.brann, "Roll one up", question.last, faces=SCORES)
    await room.restart()
    form = await room.click(room.brann, "Fighter", scores.last)
    await room.restart()
    made = await room.submit(room.brann, form, name="Nib")
    assert "STR 16, INT 8, WIS 10, DEX 13, CON 15, CHA 7" in made.public and "Nib" in room.board


@pytest.mark.parametrize("restarts", [False, True])
async def test_a_second_form_rolls_nothing(room, restarts):
    scores = await roll(room)
    first = await room.click(room.brann, "Fighter", scores.last, faces=())
    second = await room.click(room.brann, "Dwarf", scores.last, faces=())
    await room.submit(room.brann, first, name="Nib")
    if restarts:
        await room.restart()
    thrown = room.rng.thrown
    assert "already" in (await room.submit(room.brann, second, name="Nob")).refusal
    assert room.rng.thrown == thrown and await saved(room) == ["nib"]


async def test_a_card_that_is_yet_to_be_greyed_rolls_nothing(room, monkeypatch):
    monkeypatch.setattr(response, "with_disabled", lambda card, used: with_disabled(card, ()))
    scores = await roll(room)
    await finish(room, scores.last)
    assert "already" in (await room.click(room.brann, "Thief", scores.last, faces=())).refusal


async def test_in_a_direct_message_it_is_only_saved(room):
    user = room.env.create_user("Alone")
    room.rng.load(SCORES)
    await user.slash("character roll")
    form = await user.click(user.dm_channel.last_message, label="Thief")
    await user.submit_modal(form, {"name": "Nib"})
    made = user.dm_channel.last_message
    assert "Thief 1" in raw_text(made) and not labels(made)
    assert list(await room.bot.services.library.own(user.id, "character")) == ["nib"]


@pytest.mark.parametrize(
    ("name", "why"),
    [
        ("ADA", "already have"),
        ("A\u200dda", "already have"),
        ("sera", "is taken"),
        ("Goblins", "could not be told"),
        ("Party", "could not be told"),
        ("\u200b", "empty"),
        ("x" * 41, "40 characters"),
    ],
)
async def test_a_bad_name_costs_no_dice(room, name, why):
    await room.do(room.brann, "character save", name="Ada", stats="Thief 5")
    await room.open(monsters="2 goblins")
    assert why in (await roll(room, (), name=name, **{"class": "Thief"})).refusal
    scores = await roll(room)
    thrown = room.rng.thrown
    refusal = (await finish(room, scores.last, name)).refusal
    assert why in refusal and "press Fighter again" in refusal and room.rng.thrown == thrown
    assert "@everyone *Nib* is saved" in (await finish(room, scores.last, "@everyone *Nib*")).public
    assert "Thief 5" in (await room.do(room.brann, "character show", name="Ada")).private


async def test_the_sheet_limit_is_met_before_any_dice(room, monkeypatch):
    monkeypatch.setattr(limits, "SHEETS", limits.SHEETS._replace(most=1))
    scores = await roll(room)
    await room.do(room.brann, "character save", name="Ada", stats="Thief 5")
    assert "The limit is 1" in (await roll(room, ())).refusal
    assert "The limit is 1" in (await finish(room, scores.last)).refusal
    await room.do(room.brann, "character delete", name="Ada")
    assert "Nib is saved" in (await finish(room, scores.last)).public


async def test_one_who_finds_no_seat_is_still_saved(room, monkeypatch):
    card = await room.do(room.gm, "party start")
    scores = await room.click(room.brann, "Roll one up", card.last, faces=SCORES)
    monkeypatch.setattr(limits, "MEMBERS", limits.MEMBERS._replace(most=0))
    made = await finish(room, scores.last)
    assert "Nib is saved, but has not joined" in made.private and "Join" in made.public
    assert await saved(room) == ["nib"]

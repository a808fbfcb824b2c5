"""A spell that comes to nothing says so, and so does a drain that kills."""

import pytest

PARTY = {"Sera": "Cleric 4, hp 30", "Mira": "Magic-User 5, hp 30"}
FOES = {"Orc": "HD 1, hp 5, person", "Zog": "HD 1, hp 5"}


async def to_the_spell_step(room, faces=()):
    await room.do(room.gm, "next")
    return await room.do(room.gm, "next", faces=faces)


async def slots(room):
    return (await room.do(room.gm, "party show")).public


@pytest.mark.parametrize("is_held", [False, True])
async def test_a_spell_whose_step_never_comes_is_kept(room, is_held):
    await room.open(PARTY, FOES)
    if is_held:
        await room.do(room.gm, "next")
    await room.do(room.brann, "cast", spell="cure light wounds", target="Mira")
    ended = (await room.do(room.gm, "encounter end")).public
    assert "ended before Sera cast cure light wounds. The slot is kept." in ended
    assert "Spells: 2 first-level, 1 second\n" in await slots(room)


async def test_ending_the_fight_neither_saves_a_spoiled_spell_nor_tells_a_secret_one(room):
    await room.open(PARTY, FOES)
    await room.do(room.brann, "cast", spell="cure light wounds", target="Mira")
    assert (
        "web" in (await room.do(room.gm, "cast", spell="web", caster="Zog", target="Mira")).private
    )
    await room.do(room.gm, "hp", who="Sera", change="-1")
    ended = (await room.do(room.gm, "encounter end")).public
    assert "Sera loses cure light wounds: it is spoiled" in ended and "web" not in ended
    assert "Spells: 1 first-level, 1 second\n" in await slots(room)


@pytest.mark.parametrize("in_camp", [False, True])
async def test_a_cure_on_the_slain_is_refused(room, in_camp):
    await room.open(PARTY, FOES)
    if in_camp:
        await room.do(room.gm, "encounter end")
    await room.do(room.gm, "hp", who="Mira", change="=0")
    seen = await room.do(room.brann, "cast", spell="cure light wounds", target="Mira")
    assert "Mira: slain" in seen.refusal and "Spells: 2 first-level, 1 second\n" in await slots(
        room
    )
    assert (
        "raise dead"
        in (await room.do(room.brann, "cast", spell="raise dead", target="Mira")).public
    )


@pytest.mark.parametrize(
    ("command", "options", "told"),
    [
        ("hp", {"change": "=0"}, "Orc: no effect"),
        ("encounter remove", {}, "sleep has no effect: no target is left"),
    ],
)
async def test_a_spell_whose_targets_are_gone_rolls_nothing(room, command, options, told):
    await room.open(PARTY, FOES)
    await room.do(room.sera, "cast", spell="sleep", target="Orc")
    await room.do(room.gm, command, who="Orc", **options)
    seen = (await to_the_spell_step(room)).public
    assert told in seen and "2d8" not in seen
    for _ in range(3):
        await room.do(room.gm, "encounter undo")
    assert "2d8" in (await to_the_spell_step(room, faces=None)).public


@pytest.mark.parametrize(("command", "faces"), [("next", (6, 1)), ("encounter end", ())])
async def test_a_spell_lapses_if_nobody_says_who_is_a_person(room, command, faces):
    await room.open(PARTY, FOES)
    await room.do(room.brann, "cast", spell="hold person", target="Orc")
    await to_the_spell_step(room, faces=(20,))
    assert "gone off" in room.board
    for _ in range(3):
        await room.do(room.gm, "encounter undo")
    await room.do(room.brann, "cast", spell="hold person", target="Zog")
    await to_the_spell_step(room)
    assert "whether Zog counts as a person" in room.board and "gone off" not in room.board
    assert "hold person lapses on Zog" in (await room.do(room.gm, command, faces=faces)).public


async def test_a_spell_that_lapses_on_one_target_still_reaches_the_others(room):
    await room.open(PARTY, FOES)
    await room.do(room.brann, "cast", spell="hold person", target="Zog, Orc")
    await to_the_spell_step(room)
    seen = (await room.do(room.gm, "next", faces=(2, 1, 6, 1))).public
    assert "lapses on Zog" in seen and "Orc: held for 9 turns · fails to save" in seen


async def test_a_spell_that_never_gets_a_target_is_left_to_the_gm(room):
    await room.open(PARTY, FOES)
    await room.do(room.sera, "cast", spell="sleep")
    await to_the_spell_step(room)
    assert "Mira picked no target" in (await room.do(room.gm, "next", faces=(6, 1))).public


async def test_missiles_that_pass_their_target_by_say_so(room):
    await room.open(PARTY, {"Bones": "HD 1, hp 5, undead"})
    await room.do(room.sera, "cast", spell="Dart (1d6 a missile, living only)", target="Bones")
    assert "Bones: no effect" in (await to_the_spell_step(room)).public


async def test_a_drain_that_kills_names_the_cause(room):
    await room.open({"Sera": "Cleric 1, hp 5"}, "wight", system="d20")
    seen = await room.do(room.gm, "melee", attacker="Wight", target="Sera", force=True, faces=(20,))
    assert "Sera is drained of the last level\n💀 Sera is slain" in seen.public

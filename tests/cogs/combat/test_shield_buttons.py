"""A hit that can be answered has a button, and every click is answered."""

import gc

import discord
import pytest

from tests.support.room import PARTY, controls_of

BRANN = {"Brann": PARTY["Brann"]}
OGRE = {"Ogre": "HD 4, hp 30, club"}


def shield_labels(seen):
    labels = (getattr(each, "label", "") for each in controls_of(seen.last))
    return [each for each in labels if each.startswith("Shield")]


async def answer(room, seen):
    (label,) = shield_labels(seen)
    await room.click(room.brann, label, seen.last)
    assert (await room.members())["Brann"]["hp"] == 13


async def test_a_hit_outlasts_a_step_that_closes_by_itself(room):
    await room.do(room.gm, "rules set", option="pace", value="auto")
    await room.open(BRANN, OGRE, (1, 6), system="d6")
    await room.do(room.brann, "melee", target="Ogre")
    # The ogre hits for 3, and Brann's held attack misses.
    await answer(room, await room.click(room.gm, "All attack", faces=(6, 3, 1)))


@pytest.mark.parametrize("command", ["encounter end", "shield"])
async def test_an_undo_brings_the_button_back(room, command):
    await room.open(BRANN, OGRE, (1, 6), system="d6")
    await room.click(room.gm, "All attack", faces=(6, 3))
    await room.do(room.brann if command == "shield" else room.gm, command)
    await answer(room, await room.do(room.gm, "encounter undo"))


async def test_the_undo_button_brings_it_back_too(room):
    await room.open(BRANN, OGRE, (1, 6), system="d6")
    await room.click(room.gm, "All attack", faces=(6, 3))
    await room.do(room.brann, "shield")
    question = await room.click(room.gm, "Undo")
    await answer(
        room, await room.click(room.gm, controls_of(question.last)[0].label, question.last)
    )


async def test_an_undo_repeats_no_button_that_still_works(room):
    await room.open(BRANN, OGRE, (1, 6), system="d6")
    await room.click(room.gm, "All attack", faces=(6, 3))
    await room.do(room.gm, "hp", who="Ogre", change="-1")
    assert not shield_labels(await room.do(room.gm, "encounter undo"))


@pytest.mark.parametrize("line", ["HD 1, hp 9", "HD 1, hp 9, no attacks"])
async def test_all_attack_is_answered_each_time_at_auto_pace(room, line):
    await room.do(room.gm, "rules set", option="pace", value="auto")
    await room.open(BRANN, OGRE, None, system="d6")
    await room.do(room.gm, "encounter add", name="Porter", stats=line, side="Party")
    await room.do(room.gm, "init", faces=(6, 1))
    assert (await room.click(room.gm, "All attack")).public
    before = await room.log()
    if "All attack" in [getattr(each, "label", "") for each in controls_of(room.tracker)]:
        assert "Nobody you run" in (await room.click(room.gm, "All attack")).refusal
    assert await room.log() == before


async def test_a_foes_shield_is_for_the_gm_alone(room):
    await room.open(BRANN, {"Knight": "HD 4, hp 30, shield"}, system="d6")
    seen = await room.do(room.brann, "melee", target="Knight", faces=(6, 3))
    assert not shield_labels(seen) and room.board.count("🛡️") == 1
    assert "🛡️1" in (await room.click(room.gm, "GM view")).private.partition("Knight")[2]
    assert await room.suggest(room.gm, "shield", "hit")
    deeds = await room.click(room.gm, "More…")
    assert "3 hp back" in (await room.pick(room.gm, "Action", "Shield", deeds.last)).public


async def test_open_secrets_give_a_foe_its_button(room):
    await room.do(room.gm, "rules set", option="secrets", value="open")
    await room.open(BRANN, {"Knight": "HD 4, hp 30, shield"}, system="d6")
    seen = await room.do(room.brann, "melee", target="Knight", faces=(6, 3))
    assert shield_labels(seen) and room.board.count("🛡️1") == 2
    assert "Knight can answer a hit" in room.board


async def test_a_saved_monsters_shield_is_private_in_a_quick_roll(room):
    await room.do(room.gm, "rules set", option="system", value="d6")
    await room.do(room.gm, "bestiary save", name="Knight", stats="HD 1, shield")
    seen = await room.do(room.gm, "melee", attacker="Fighter 1", target="Knight", faces=(6, 3))
    assert "Shield" in seen.private and "Shield" not in seen.public
    (label,) = shield_labels(seen)
    assert "stops" in (await room.click(room.gm, label, seen.last)).public


KNIGHT = {"Knight": "HD 4, hp 30, shield"}


async def test_the_gm_has_a_foes_button_in_gm_view(room):
    await room.open(BRANN, KNIGHT, system="d6")
    assert not shield_labels(await room.click(room.gm, "GM view"))
    assert not (await room.do(room.brann, "melee", target="Knight", faces=(6, 3))).private
    view = await room.click(room.gm, "GM view")
    (label,) = shield_labels(view)
    assert "3 hp back" in (await room.click(room.gm, label, view.last)).public


async def test_and_under_their_own_command_that_brought_the_hit(room):
    await room.open(BRANN, KNIGHT, system="d6")
    seen = await room.do(room.gm, "melee", attacker="Brann", target="Knight", faces=(6, 3))
    assert "Shield: Knight" in seen.private and "Shield: Knight" not in seen.public


async def test_a_player_cannot_find_a_foes_open_hit_by_its_number(room):
    await room.open(BRANN, KNIGHT, system="d6")
    await room.do(room.brann, "melee", target="Knight", faces=(6, 3))
    (number,) = await room.suggest(room.gm, "shield", "hit")
    real, unreal = [await room.do(room.brann, "shield", hit=each) for each in (number, "#99")]
    assert real.refusal == unreal.refusal


@pytest.mark.parametrize("line", ["Cleric 3, hp 30", "Cleric 3, hp 30, shield"])
async def test_auto_pace_waits_for_a_foes_spoiled_spell_with_or_without_a_shield(room, line):
    await room.do(room.gm, "rules set", option="pace", value="auto")
    await room.open(BRANN, {"Priest": line}, system="d6")
    await room.do(room.gm, "cast", spell="cure light wounds", caster="Priest", target="Priest")
    await room.do(room.brann, "melee", target="Priest", faces=(6, 3))
    assert (await room.bot.services.lookup.view(room.channel.id)).round == 1


async def test_no_interaction_is_kept_for_the_sake_of_a_card_or_a_tracker(room):
    def interactions():
        gc.collect()
        return {each.id for each in gc.get_objects() if isinstance(each, discord.Interaction)}

    await room.open(BRANN, OGRE, (1, 6), system="d6")
    before = interactions()
    assert shield_labels(await room.click(room.gm, "All attack", faces=(6, 3)))
    assert not interactions() - before

"""What an effect comes to, and that no limit stops a fight."""

import pytest

from bot import limits
from tests.support.tables import BRANN

FAIL = {"vs": "death", "who": "Brann"}


async def test_turning_with_no_target_spares_allies(room):
    await room.open({"Sera": "Cleric 9, hp 30"}, "skeleton")
    await room.do(room.gm, "encounter add", name="zombie", side="Servants")
    assert "Zombie" in (await room.do(room.brann, "turn", target="Zombie")).public
    await room.do(room.gm, "encounter undo")
    await room.do(room.gm, "encounter side", name="Servants", stance="ally")
    turned = (await room.do(room.brann, "turn")).public
    assert "Skeleton" in turned and "Zombie" not in turned


@pytest.mark.parametrize("word", ["die", "Dies", "dead", "KILLED", "slain", "death"])
async def test_the_usual_words_for_death_mean_it(room, word):
    await room.open({"Brann": BRANN}, "orc")
    await room.do(room.gm, "save", **FAIL, fail=word, faces=(1,))
    assert (await room.members())["Brann"]["health"] == "slain"


async def test_a_near_miss_is_refused_and_anything_else_is_a_note(room):
    await room.open({"Brann": BRANN}, "orc")
    for typed, meant in (("aslep", "asleep"), ("paralised", "paralyzed"), ("deth", "death")):
        assert (
            f"Did you mean {meant}?" in (await room.do(room.gm, "save", **FAIL, fail=typed)).refusal
        )
    assert "only a note" in (await room.do(room.gm, "save", **FAIL, fail="deaf", faces=(1,))).public


async def test_charmed_and_turned_foes_are_beaten(room):
    await room.open({"Brann": BRANN}, {"Orc": "HD 1", "Ghoul": "HD 2", "Rat": "HD 1"})
    await room.do(room.gm, "condition add", who="Orc", name="charmed")
    await room.do(room.gm, "condition add", who="Ghoul", name="broken")
    end = (await room.do(room.gm, "encounter end")).public
    assert "Orc: charmed" in end and "Ghoul: broken" in end and "30 XP" in end


async def test_an_effects_line_can_give_modifiers(room):
    await room.open({"Mira": "Magic-User 3, hp 9"}, "orc", system="d20")
    await room.do(room.gm, "encounter end")
    spell = "Fury (attack +2, damage +1 for 3 rounds)"
    cast = await room.do(room.brann, "cast", spell=spell, target="Mira")
    assert "Mira: Fury for 3 rounds · attack +2, damage +1" in cast.public
    await room.open({}, "ogre", system="d20")
    assert "+2 Fury" in (await room.do(room.brann, "melee", target="Ogre")).public


@pytest.mark.parametrize(("spell", "told"), [("sleep", "asleep"), ("Hex (gives itch)", "too many")])
async def test_a_full_list_of_conditions_does_not_stop_a_spell_step(room, spell, told):
    await room.open({"Mira": "Magic-User 1"}, "orc")
    for number in range(limits.CONDITIONS.most):
        await room.do(room.gm, "condition add", who="Orc", name=f"note {number}")
    await room.do(room.brann, "cast", spell=spell, target="Orc")
    await room.do(room.gm, "next")
    assert told in (await room.do(room.gm, "next")).public


async def test_a_full_party_does_not_stop_the_end(room):
    await room.open({"Brann": BRANN}, "ogre")
    await room.do(room.gm, "encounter add", name="Guard", stats="HD 1", count="198", side="Party")
    await room.do(room.gm, "encounter remove", who="Guard 1-9")
    await room.do(room.gm, "encounter add", name="Cook", stats="HD 1", side="Party")
    await room.do(room.gm, "encounter edit", who="Ogre", side="Party")
    assert "Ogre does not become a member" in (await room.do(room.gm, "encounter end")).public

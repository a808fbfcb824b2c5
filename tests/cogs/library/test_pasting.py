import pytest

from tests.support.room import controls_of

BLOCK = "Armor Class: 16\nHit Dice: 2\nAttacks: 1 bite\nDamage: 1d8\nMorale: 9\n\nIt fears bells."


async def test_a_block_is_pasted_in_a_form_and_its_notes_go_everywhere(room):
    await room.do(room.gm, "rules set", option="ascending-from", value="11")
    form = await room.do(room.gm, "bestiary save", name="Fen Cat")
    preview = await room.submit(room.gm, form, stats=BLOCK, name="Fen Cat")
    saved = (await room.click(room.gm, "Accept", preview.last)).private
    understood, kept = saved.split("Kept as notes")
    assert "HD 2, AC 4, bite (1d8), ML 9" in understood
    assert "It fears bells." in kept
    assert "bells" in (await room.do(room.gm, "bestiary show", name="fen cat")).private
    exported = await (await room.do(room.gm, "bestiary export")).last.attachments[0].read()
    await room.do(room.sera, "bestiary import", file=("b.txt", exported))
    assert "bells" in (await room.do(room.sera, "bestiary show", name="fen cat")).private
    opening = await room.do(room.gm, "encounter start", monsters="2 fen cats")
    assert "bells" in (await room.click(room.gm, "GM view")).private
    assert "bells" not in opening.public + room.board + str(await room.log(room.sera))


async def test_a_refused_form_opens_again_with_its_text(room):
    form = await room.do(room.gm, "bestiary save", name="Imp")
    refused = await room.submit(room.gm, form, stats="AC 4, a long story", name="Imp")
    assert "needs a class or hit dice" in refused.refusal
    again = await room.click(room.gm, "Mend it", refused.last)
    assert "a long story" in str(again.result.modal)


async def test_open_values_are_asked_for_privately(room):
    await room.open({}, initiative=None)
    asked = await room.do(
        room.gm, "encounter add", name="Hydra", stats="HD 5-8, 1 to 3 bites (1d6)"
    )
    assert [each.label for each in controls_of(asked.last)[0].options][::3] == ["HD 5", "HD 8"]
    assert "Hydra" not in room.board + asked.public
    asked = await room.pick(room.gm, "Pick one", "HD 6", asked.last)
    added = await room.pick(room.gm, "Pick one", "2 bites", asked.last)
    assert "2 × bite (1d6)" in added.private and "HD 6" in added.private
    assert "Hydra joins" in added.public and "HD" not in added.public


async def test_each_copy_takes_its_own_hit_points(room):
    await room.open({}, initiative=None)
    await room.do(room.gm, "encounter add", name="Orc", stats="HD 1, hp 5, 4, 4, 3", faces=())
    assert [each["hp"] for each in (await room.log())["combatants"]] == [5, 4, 4, 3]
    wrong = await room.do(room.gm, "encounter add", name="Imp", stats="HD 1, hp 5, 4", count="3")
    assert "hit points for 2" in wrong.refusal


async def test_a_whole_block_is_never_mixed_with_the_built_in_monster(room):
    await room.open({}, initiative=None)
    block = "Captain (Ftr4): HP 22; AC 4[15]; Atk sword (1d8); Save 11"
    await room.do(room.gm, "encounter add", name="Bandit", stats=block)
    (bandit,) = (await room.log())["combatants"]
    assert bandit["stats"] == "Fighter 4, hp 22, AC 4, sword (1d8), SV 11"


@pytest.mark.parametrize("system", ["2d6", "d6", "d20"])
async def test_some_monsters_never_attack_and_some_attacks_do_no_damage(room, system):
    monsters = {"Cap": "HD 3, hp 900, Att None", "Mite": "HD 9, hp 900, Atk nip (0)"}
    await room.open({"Brann": "Fighter 1, hp 9"}, monsters, (1, 6), system=system)
    for _ in range(6):
        await room.do(room.gm, "melee", attacker="Mite", target="Brann", force=True)
        await room.do(room.gm, "melee", attacker="Brann", target="Cap", force=True)
    blows = [each for each in (await room.log())["events"] if each["type"] == "attack"]
    assert {each["attacker"] for each in blows} == {"Brann", "Mite"}
    assert any(each["outcome"] == "hit" for each in blows if each["attacker"] == "Mite")
    assert "Brann 9/9" in room.board


@pytest.mark.parametrize(
    "name",
    [
        "Goblin",
        "goblins",
        "Goblin 7",
        "Goblin 1-2",
        "Party",
        "Monster",
        "Br\u200dann",
        "\u2063\u3164",
    ],
)
async def test_a_name_that_would_take_anothers_commands_is_refused(room, name):
    await room.open({"Brann": "Fighter 1"}, "2 goblins", None)
    seen = await room.do(room.sera, "encounter join", name=name, stats="Thief 1")
    assert "name" in seen.refusal and len((await room.log())["combatants"]) == 3


async def test_monsters_and_sides_cannot_take_a_players_name_either(room):
    await room.open({"Orcs": "Fighter 1"}, initiative=None)
    assert "told from Orcs" in (await room.do(room.gm, "encounter add", name="2 orcs")).refusal
    seen = await room.do(room.gm, "encounter add", name="ogre", side="orcs")
    assert "told from Orcs" in seen.refusal


async def test_accents_may_be_left_out_and_saved_names_must_look_different(room):
    await room.do(room.brann, "character save", name="Éowyn", stats="Paladin 3, hp 9")
    twin = await room.do(room.brann, "character save", name="Éo\u2060wyn", stats="F1")
    assert "can't be seen" in twin.refusal
    await room.open({}, initiative=None)
    await room.do(room.brann, "encounter join", name="Eowyn")
    assert "Éowyn" in (await room.do(room.brann, "hp", who="eowyn", change="-1")).public

"""The tracker and its controls."""

import discord
import pytest

from tests.support.room import PARTY, controls_of, rolls_in

SAFE = (6, 6)


def rolls(seen):
    return rolls_in(seen.public)


async def test_changes_in_a_step_edit_it_and_a_new_step_posts_it_afresh(room):
    await room.open(monsters="6 goblins")
    first = room.tracker
    await room.do(room.gm, "hp", who="Sera", change="-1")
    assert room.tracker.id == first.id and "Sera 7/8" in room.board
    assert "Goblin 1-6 unhurt" in room.board
    await room.do(room.gm, "next")
    assert room.trackers == [room.channel.last_message] and room.tracker.id != first.id


async def test_a_deleted_one_comes_back_with_the_next_change(room):
    await room.open(monsters="ogre")
    await room.member("Moderator", manage_messages=True).delete(room.tracker)
    await room.do(room.gm, "hp", who="Sera", change="-1")
    assert "Sera 7/8" in room.board


async def test_its_controls_expire_with_its_step_but_a_shield_button_lasts_as_long_as_its_hit(room):
    await room.open(monsters="ogre")
    old = room.tracker
    card = await room.do(room.brann, "melee", target="Ogre", faces=(1, 3, 2, *SAFE))
    # The old tracker keeps its controls only if it cannot be shrunk.
    room.env.inject_error("PATCH", "*", status=403, code=50013)
    await room.click(room.gm, "Next", old)
    assert "expired" in (await room.click(room.gm, "Next", old)).refusal
    button = controls_of(card.last)[0].label
    assert "not yours" in (await room.click(room.sera, button, card.last)).refusal
    assert (await room.click(room.brann, button, card.last)).public
    assert not controls_of(await card.last.fetch())


async def test_a_bot_that_may_not_send_messages_still_runs_a_whole_fight(room):
    muted = {room.guild.default_role: discord.PermissionOverwrite(send_messages=False)}
    room.channel = room.guild.create_text_channel("muted", overwrites=muted)
    await room.open(monsters={"Rat": "HD 1, hp 2"})
    await room.pick(room.brann, "Melee…", "Rat", faces=(*SAFE, 2, 2, 1))
    assert "Rat badly wounded" in room.board
    await room.click(room.gm, "Next")
    await room.click(room.gm, "Next", faces=(6, 1))
    assert len(room.trackers) == 1
    await room.click(room.gm, "Next", faces=(*SAFE, 2, 2, 1))
    assert "Rat: slain" in (await room.click(room.gm, "End")).public
    assert not [each for each in room.env.http_requests if each.path.endswith("/messages")]


async def test_a_newcomer_joins_by_a_form_which_is_saved(room):
    await room.open({}, "ogre", None)
    form = await room.join_form(room.brann)
    typed = {"name": "Nib", "class": "thief 2", "hp": "7", "more": "Leather\nbow"}
    seen = await room.submit(room.brann, form, **typed)
    assert "Nib joins Party · Thief 2, hp 7, leather, bow" in seen.private
    assert not seen.public and "Nib 7/7" in room.board
    assert "already in this fight" in (await room.click(room.brann, "Join")).refusal
    assert "Thief 2, hp 7" in (await room.do(room.brann, "character show", name="nib")).private


async def test_several_saved_characters_give_a_choice(room):
    for name in ("Brann", "Wick"):
        await room.do(room.brann, "character save", name=name, stats=PARTY[name])
    await room.open({}, "ogre", None)
    question = await room.click(room.brann, "Join")
    assert (
        "Wick joins"
        in (await room.pick(room.brann, "Your characters", "Wick", question.last)).private
    )


@pytest.mark.parametrize(("how", "state"), [("Fighting retreat", "retreated"), ("Flee", "fled")])
async def test_retreat_asks_how(room, how, state):
    await room.open(monsters="ogre", initiative=(1, 6))
    await room.pick(room.gm, "GM: Melee…", "Brann", faces=SAFE * 2)
    await room.click(room.gm, "Next")
    question = await room.click(room.brann, "Retreat")
    assert rolls(await room.click(room.brann, how, question.last, faces=SAFE)) == 1
    assert state in room.board


async def test_the_gm_is_asked_who_attacks(room):
    await room.open(monsters="3 goblins", initiative=(1, 6))
    question = await room.pick(room.gm, "GM: Melee…", "Mira")
    seen = await room.pick(room.gm, "Attacker", "Goblin 2", question.last, faces=SAFE * 2)
    assert "Goblin 2 ⚔️ Mira" in seen.public
    assert "Goblin 2 is safe, and Mira fumbles · 6 6" in seen.public
    assert "Mira is safe, and Goblin 2 fumbles · 6 6" in seen.public


async def test_with_no_targets_left_it_offers_end_and_no_menus(room):
    await room.open(monsters="ogre")
    await room.do(room.gm, "hp", who="Ogre", change="=0")
    assert "Only Party can still fight" in room.board
    assert [each.label for each in controls_of(room.tracker)] == [
        "Join",
        "More…",
        "Next",
        "Undo",
        "GM view",
        "End",
    ]


async def test_forty_goblins_attack_at_once_and_every_roll_is_behind_details(room):
    await room.open(monsters="40 goblins", initiative=(1, 6))
    seen = await room.click(room.gm, "All attack", faces=SAFE * 80)
    assert len(seen.messages) == 1 and "Goblin takes no harm · 0 of 40 blows hit" in seen.public
    details = await room.click(room.wick, "Details", seen.last)
    assert rolls_in(details.private) == 80 and not details.public


async def test_any_of_forty_different_foes_can_be_picked(room):
    await room.open(monsters={f"Imp{chr(97 + n // 9)}{chr(97 + n % 9)}": "HD 1" for n in range(40)})
    more = await room.pick(room.wick, "Shoot…", "More targets…")
    menu = controls_of(more.last)[1]
    seen = await room.pick(room.wick, menu.placeholder, "Imped", more.last, faces=SAFE)
    assert "Wick shoots Imped" in seen.public


async def test_a_dogpile_of_twelve_has_a_button_for_each_open_hit(room):
    await room.open({"Brann": "Fighter 1, hp 99, shield"}, {}, None)
    await room.do(room.gm, "encounter add", name="Ape", stats="HD 2, 3 claws", count="12")
    await room.do(room.gm, "init", faces=(1, 6))
    seen = await room.click(room.gm, "All attack", faces=(*SAFE, *(1, 5, 1) * 3) * 12)
    assert rolls(seen) == 48
    labels = [item.label for each in seen.messages for item in controls_of(each)]
    assert len(labels) == len(set(labels)) == 36


async def test_two_hundred_combatants_with_long_names_lose_no_roll(room):
    await room.open({}, None, None)
    for number in range(100):
        name = f"{number:02}" + "*🐉" * 19
        await room.do(room.players[number % 4], "encounter join", name=name, stats="F9, shield")
    await room.do(room.gm, "encounter add", name="_" * 40, stats="HD 5", count="100")
    await room.do(room.gm, "init", faces=(1, 6))
    card = (await room.click(room.gm, "All attack")).last
    assert rolls_in((await room.click(room.gm, "Details", card)).private) == 200
    assert all(f"{number:02}*🐉" in room.board for number in range(100))
    assert (await room.click(room.gm, "GM view")).private
    assert (await room.pick(room.gm, "GM: Melee…", "More targets…")).private
    assert "99*🐉" in (await room.do(room.gm, "encounter end")).public


async def test_a_menu_does_not_pair_look_alikes_with_the_wrong_foes(room):
    party = dict.fromkeys(("Brann", "Sera"), "Fighter 3, hp 20")
    await room.open(party, "2 orcs", system="d20")
    for attacker, target in (("Brann", "Orc 2"), ("Sera", "Orc 1")):
        await room.do(room.gm, "melee", attacker=attacker, target=target, faces=(1,))
    await room.do(room.gm, "encounter join", name="Wick", stats="Thief 1")
    menu = next(each for each in controls_of(room.tracker) if hasattr(each, "options"))
    assert [each.description for each in menu.options] == ["Monsters · unhurt · engaged"]

from itertools import product

import pytest

from tests.support.room import controls_of

SHEETS = {
    "Brann": "Fighter 3, hp 13, STR 15, plate, shield, sword, 2 potions of healing, oil, 30 gp",
    "Sera": "Cleric 2, hp 8, WIS 16, chain, shield, mace",
    "Wick": "Thief 2, hp 6, DEX 16, leather, dagger, bow",
    "Mira": "Magic-User 2, hp 5, dagger, spells: sleep, detect magic",
}


async def gather(room, sheets=SHEETS, **options):
    """Returns the card of a party that is between fights."""
    await room.do(room.gm, "party start")
    for option, value in options.items():
        await room.do(room.gm, "rules set", option=option, value=value)
    for player, (name, stats) in zip(room.players, sheets.items(), strict=False):
        await room.do(player, "encounter join", name=name, stats=stats)
    return (await room.do(room.gm, "party show")).last


def offered(message):
    """The entries of each menu, and the label of each button that not every sheet has."""
    return {
        getattr(each, "placeholder", None) or each.label: [
            option.label for option in getattr(each, "options", ())
        ]
        for each in controls_of(message)
        if getattr(each, "label", None) not in ("Add gear…", "Move to the rear")
    }


async def sheet_of(room, player, card):
    return (await room.click(player, "My sheet", card)).last


def sheet_in(seen):
    (sheet,) = (each for each in seen.messages if each.flags.ephemeral and each.embeds)
    return sheet


@pytest.mark.parametrize(
    ("system", "figures"),
    [
        ("bx", ["AC 2 (plate, shield) · THAC0 19", "Melee: sword (1d8), with +1 STR"]),
        ("d20", ["AC 2 (plate, shield) · THAC0 19"]),
        ("2d6", ["AC 3 (plate)", "in melee", "+3 to avoid blows"]),
        ("d6", ["AC 3 (plate)", "Tier 1 · heavy armor"]),
    ],
)
async def test_every_way_to_a_sheet_shows_what_the_system_works_out(room, system, figures):
    card = await gather(room, system=system)
    await room.restart()
    mine = await room.click(room.brann, "My sheet", card)
    typed = await room.do(room.brann, "party show", who="Brann")
    await room.do(room.sera, "character save", name="Osric", stats=SHEETS["Brann"])
    saved = await room.do(room.sera, "character show", name="Osric")
    assert mine.private == typed.private and not mine.public
    common = ["Saves: death 12", "open doors 3 in 6", "listen 1 in 6", "Gold: 30 gp"]
    for words in (*figures, *common, "Pack: 2 potions of healing", "Fighter 3, hp 13, STR 15"):
        assert words in mine.private and words in saved.private


async def test_a_sheet_has_wounds_conditions_xp_and_the_bonuses_of_scores(room):
    card = await gather(room, system="bx")
    await room.do(room.gm, "hp", who="Wick", change="-2")
    await room.do(room.gm, "condition add", who="Wick", name="poisoned")
    thief = (await room.click(room.wick, "My sheet", card)).private
    for words in ("4/6 hp", "poisoned", "1,200 XP (1,200 to go)", "+2 DEX to hit", "climb 88%"):
        assert words in thief
    cleric = (await room.click(room.sera, "My sheet", card)).private
    assert "+2 WIS against wands and spells" in cleric


async def test_whose_sheet_it_is(room):
    card = await gather(room)
    assert "Press Join" in (await room.click(room.member("Nell"), "My sheet", card)).refusal
    anyones = await room.click(room.gm, "My sheet", card)
    assert "Press Join" in anyones.private and offered(anyones.last)["Who…"] == list(SHEETS)
    await room.do(room.brann, "encounter join", name="Pip", stats="Fighter 1, hp 4")
    asked = (await room.click(room.brann, "My sheet", card)).last
    assert offered(asked) == {"Who…": ["Brann", "Pip"]}
    await room.do(room.gm, "encounter edit", who="Pip", player=room.sera)
    assert "not yours" in (await room.pick(room.brann, "Who…", "Pip", asked)).refusal


async def test_a_cure_on_a_friend_is_three_clicks_and_leaves_a_fresh_sheet(room):
    card = await gather(room)
    await room.do(room.gm, "hp", who="Wick", change="-4")
    sheet = await sheet_of(room, room.sera, card)
    aim = (await room.pick(room.sera, "Cast…", "Cure light wounds", sheet)).last
    first = controls_of(aim)[0].options[0]
    assert (first.label, first.description.split()) == ("Wick", ["2/6", "hp"])
    await room.restart()
    cast = await room.pick(room.sera, "Targets", "Wick", aim, faces=(2,))
    assert "Sera casts Cure light wounds on Wick" in cast.public and "5/6 hp" in cast.public
    assert sheet_in(cast).id == sheet.id and "Spells: none" in cast.private
    assert offered(sheet_in(cast)) == {}


async def test_the_menu_of_targets_keeps_the_gms_secrets(room):
    await gather(room)
    await room.do(room.gm, "encounter start", monsters="orc", surprised="nobody")
    await room.do(room.gm, "encounter add", name="Hob", stats="Fighter 4, hp 61", side="Party")
    await room.do(room.gm, "encounter end")
    card = (await room.do(room.gm, "party show")).last
    sheet = await sheet_of(room, room.sera, card)
    aim = await room.pick(room.sera, "Cast…", "Cure light wounds", sheet)
    assert "Hob" in aim.private and "61" not in aim.private
    assert "61/61 hp" in (await room.click(room.gm, "My sheet", card)).private


async def test_a_spell_with_no_target_is_done_with_and_one_on_a_friend_may_wait(room):
    card = await gather(room)
    sheet = await sheet_of(room, room.mira, card)
    aim = (await room.pick(room.mira, "Cast…", "Sleep", sheet)).last
    asked = await room.pick(room.mira, "Targets", "Brann", aim)
    assert "/cast spell:sleep caster:Mira target:Brann\n" in asked.public
    aim = (await room.pick(room.mira, "Cast…", "Sleep", sheet_in(asked))).last
    cast = await room.pick(room.mira, "Targets", "No target: the GM applies it", aim)
    assert "Mira casts sleep" in cast.public
    assert offered(sheet_in(cast))["Cast…"] == ["Detect magic"]
    await room.do(room.gm, "encounter undo")
    assert "on Brann" in (await room.click(room.gm, "Confirm", asked.last)).public


async def test_at_a_strict_table_a_harmful_spell_waits_even_with_no_target(room):
    card = await gather(room, trust="gm")
    aim = await room.pick(room.mira, "Cast…", "Sleep", await sheet_of(room, room.mira, card))
    asked = await room.pick(room.mira, "Targets", "No target: the GM applies it", aim.last)
    assert "/cast spell:sleep caster:Mira\n" in asked.public
    assert "picked no target" in (await room.click(room.gm, "Confirm", asked.last)).public


async def test_items_and_helpful_powers_are_used_from_the_sheet(room):
    powers = ", mending (power, heals 1d4, 1 target, 1/day), breath (2d6, fire, 1/day)"
    card = await gather(room, SHEETS | {"Brann": SHEETS["Brann"] + powers})
    await room.do(room.gm, "hp", who="Sera", change="-7")
    sheet = await sheet_of(room, room.brann, card)
    assert offered(sheet) == {"Use…": ["Mending", "Potion of healing"]}
    for label, left in (("Mending", "3/8 hp"), ("Potion of healing", "6/8 hp")):
        aim = (await room.pick(room.brann, "Use…", label, sheet)).last
        used = await room.pick(room.brann, "Targets", "Sera", aim, faces=(2,))
        sheet = sheet_in(used)
        assert left in used.public
    assert "0 left today" in used.private and "Pack: potion of healing" in used.private
    assert offered(sheet) == {"Use…": ["Potion of healing"]}
    refused = await room.do(room.brann, "use", power="breath", target="Sera")
    assert "No fight is running" in refused.refusal


async def test_a_stale_pick_is_refused_beside_a_fresh_sheet(room):
    card = await gather(room)
    sheet = await sheet_of(room, room.sera, card)
    aim = (await room.pick(room.sera, "Cast…", "Cure light wounds", sheet)).last
    await room.do(room.gm, "encounter start", monsters="orc", surprised="nobody")
    seen = await room.pick(room.sera, "Targets", "Brann", aim)
    assert "can't do that now" in seen.refusal and "under More…" in seen.private
    assert list(offered(sheet_in(seen))) == ["Memorize level 1 (1 free)…"]


async def test_the_helpless_are_offered_nothing_to_do(room):
    card = await gather(room)
    await room.do(room.gm, "condition add", who="Brann", name="paralyzed")
    assert offered(await sheet_of(room, room.brann, card)) == {}


async def test_a_great_casters_controls_fit_one_message(room):
    card = await gather(room, {"Zed": "Magic-User 14, hp 30, dagger, potion of healing"})
    sheet = await sheet_of(room, room.brann, card)
    more = (await room.pick(room.brann, "Cast…", "More…", sheet)).last
    assert sum(map(len, offered(more).values())) > 25
    sheet = (await room.click(room.brann, "Back", more)).last
    sheet = (await room.click(room.brann, "Level 3", sheet)).last
    for free in (4, 3):
        seen = await room.pick(room.brann, f"Memorize level 3 ({free} free)…", "Fly", sheet)
        sheet = sheet_in(seen)
    assert "Spells: 2 × fly" in seen.private and offered(sheet)["Cast…"] == ["Fly"]


async def test_rest_asks_once_and_is_undone(room):
    await gather(room)
    await room.do(room.gm, "encounter gm", user=room.wick, role="co-gm")
    await room.do(room.gm, "hp", who="Brann", change="-9")
    await room.do(room.mira, "cast", spell="detect magic")
    card = (await room.do(room.gm, "party explore")).last
    assert "Only the GM" in (await room.click(room.brann, "Rest", card)).refusal
    asked = await room.click(room.wick, "Rest", card)
    assert "press Next turn" in asked.private and not asked.public
    await room.restart()
    night = await room.click(room.wick, "A night", asked.last, faces=())
    assert "rests for a night" in night.public
    assert "detect magic" in (await room.click(room.mira, "My sheet", night.last)).private
    asked = await room.click(room.gm, "Rest", card)
    await room.pick(room.gm, "Longer…", "2 days", asked.last, faces=(1, 3))
    assert (await room.members())["Brann"]["hp"] == 8
    asked = await room.click(room.gm, "Rest", card)
    await room.pick(room.gm, "Longer…", "Until healed", asked.last)
    assert (await room.members())["Brann"]["hp"] == 13
    await room.do(room.gm, "encounter undo")
    assert (await room.members())["Brann"]["hp"] == 8
    await room.do(room.gm, "encounter start", monsters="orc")
    assert "Nobody rests in a fight" in (await room.click(room.gm, "Rest", card)).refusal


@pytest.mark.parametrize("stats", ["Fighter 1, hp 0/5", "Elf 2, rear", "HD 2, AC 5, bite (1d6)"])
async def test_any_saved_character_has_a_sheet(room, stats):
    await room.do(room.brann, "character save", name="Odd", stats=stats)
    assert "Saves:" in (await room.do(room.brann, "character show", name="Odd")).private


async def test_a_full_pack_is_used_from_a_sheet_of_several_pages(room):
    card = await gather(room)
    for letters in product("bcdfgh", "aeiouyw"):
        wand = f"wand of {''.join(letters) * 25} (heals 1d4, 1 target, 3 charges)"
        await room.do(room.gm, "pack change", who="Wick", item=wand)
    seen = await room.click(room.wick, "My sheet", card)
    assert len(seen.messages) > 1
    more = (await room.pick(room.wick, "Use…", "More…", seen.last)).last
    prompt, labels = list(offered(more).items())[1]
    aim = (await room.pick(room.wick, prompt, labels[-1], more)).last
    used = await room.pick(room.wick, "Targets", "Brann", aim)
    assert "2 charges left" in used.public and "Use…" in offered(used.last)


async def test_gear_is_added_by_a_form_that_keeps_what_it_refuses(room):
    sheet = await sheet_of(room, room.sera, await gather(room))
    form = await room.click(room.sera, "Add gear…", sheet)
    refused = await room.submit(room.sera, form, things="6 torches, 30 gp")
    assert "Gold goes in the purse" in refused.refusal
    form = await room.click(room.sera, "Mend it", refused.last)
    assert "6 torches, 30 gp" in str(form.result.modal)
    await room.restart()
    seen = await room.submit(room.sera, form, things="6 torches\nrope")
    assert "Sera gains 6 torches" in seen.public and "Pack: 6 torches, rope" in seen.private
    await room.do(room.gm, "encounter undo")
    assert (await room.members())["Sera"]["pack"] == {}


async def test_gear_waits_for_a_gm_who_does_not_trust(room):
    sheet = await sheet_of(room, room.sera, await gather(room, trust="gm"))
    form = await room.click(room.sera, "Add gear…", sheet)
    asked = await room.submit(room.sera, form, things="6 torches, mace +3")
    assert "adds 6 torches, mace +3 to the pack of Sera" in asked.public
    assert (await room.members())["Sera"]["pack"] == {}
    await room.click(room.gm, "Confirm", asked.last)
    assert (await room.members())["Sera"]["pack"] == {"torch": 6, "mace +3": 1}


async def test_a_rank_is_taken_before_the_fight_and_not_from_the_sheet_during_it(room):
    sheet = await sheet_of(room, room.mira, await gather(room))
    sheet = sheet_in(await room.click(room.mira, "Move to the rear", sheet))
    await room.do(room.gm, "encounter start", monsters="orc")
    assert "Mira 5/5 · rear" in room.board
    seen = await room.click(room.mira, "Move to the front", sheet)
    assert "under More…" in seen.private and "Move to the" not in seen.private
    assert "Mira 5/5 · rear" in room.board


async def test_the_fullest_sheet_fits_its_controls_in_one_message(room):
    sheets = {"Brann": "Magic-User 14, hp 30, dagger, potion of healing, spells: light"}
    sheet = await sheet_of(room, room.brann, await gather(room, sheets))
    levels = [f"Level {level}" for level in range(2, 7)]
    assert list(offered(sheet))[-5:] == levels and len(sheet.components) == 5

"""Lasting spells and memorizing, as a table meets them."""

import pytest

from tests.support.room import controls_of

PARTY = {
    "Brann": "Fighter 3, hp 30, sword (1d8)",
    "Sera": "Cleric 9, hp 30",
    "Wick": "Thief 2, hp 6",
    "Mira": "Magic-User 5, hp 30",
}
FOES = {"Ogre": "HD 4, AC 9, hp 90, club (1d6)"}


async def cast_by_clicks(room, player, spell, target=None):
    menus = (await room.click(player, "More…")).last
    label = f"Cast {spell}"
    menu = next(e for e in controls_of(menus) if label in [one.label for one in e.options])
    aim = await room.pick(player, menu.placeholder, label, menus)
    if target:
        await room.pick(player, "Targets", target, aim.last)


async def next_round(room):
    await room.do(room.gm, "next")
    spells = await room.do(room.gm, "next")
    await room.do(room.gm, "next", faces=(6, 1))
    return spells.public


async def camp(room, trust=None):
    await room.open(PARTY, FOES)
    await room.do(room.gm, "encounter end")
    if trust:
        await room.do(room.gm, "rules set", option="trust", value=trust)


async def sheet(room, player):
    return (await room.do(player, "party show", who=player.name)).last


async def test_haste_shield_and_striking_by_clicks(room):
    await room.do(room.gm, "rules set", option="system", value="d20")
    await room.open(PARTY, FOES)
    await cast_by_clicks(room, room.mira, "haste", "Brann")
    await cast_by_clicks(room, room.sera, "striking", "Brann")
    told = await next_round(room)
    assert "Haste for 3 turns · double attacks" in told
    assert "Striking for 1 turn · magic weapon, damage +1d6" in told
    await cast_by_clicks(room, room.mira, "shield")
    assert "AC 4, AC 2 against missiles" in await next_round(room)
    await room.restart()
    odds = await room.do(room.gm, "odds", attacker="Ogre", target="Mira")
    assert "−5 Shield" in odds.private
    blows = await room.do(room.brann, "melee", target="Ogre", faces=(20, 3, 4, 1))
    assert "takes 7" in blows.public and "1d8+1d6: 3 + 4" in blows.public
    assert blows.public.count("Haste, Striking") == 2


async def test_an_effect_by_hand_shows_on_a_save_and_is_undone(room):
    await room.open(PARTY, FOES)
    options = {"who": "Brann", "name": "warded"}
    seen = await room.do(room.gm, "condition add", **options, effect="luck +1")
    assert "luck +1" in seen.refusal
    await room.do(room.gm, "condition add", **options, effect="attack -1, saves +2")
    save = await room.do(room.brann, "save", vs="death", faces=(10,))
    assert "+2 warded" in save.public
    for _ in range(2):
        await room.do(room.gm, "encounter undo")
    assert "warded" not in room.board


async def test_a_players_effect_is_a_request_at_a_strict_table(room):
    await camp(room, "gm")
    asked = await room.do(room.brann, "condition add", who="Brann", name="x", effect="attack +9")
    assert "home-made effect" in asked.public
    await room.click(room.gm, "Confirm", asked.last)
    assert (await room.members())["Brann"]["conditions"] == ["x"]


async def test_a_spell_that_is_not_played_autocompletes_and_leaves_its_name(room):
    await camp(room)
    assert "Levitate" in await room.suggest(room.mira, "cast", "spell", "levi")
    seen = await room.do(room.mira, "cast", spell="Levitate")
    assert "Levitate for 11 turns" in seen.public and "1 second" in seen.public


@pytest.mark.parametrize("by_menu", [False, True])
async def test_the_raised_live_and_are_weak_for_two_weeks(room, by_menu):
    await camp(room)
    assert (
        "not dead" in (await room.do(room.sera, "cast", spell="raise dead", target="Wick")).refusal
    )
    await room.do(room.gm, "hp", who="Wick", change="-9")
    if by_menu:
        asked = await room.do(room.sera, "cast", spell="raise dead")
        await room.pick(room.sera, "Sera casts raise dead on…", "Wick", asked.last)
    else:
        await room.do(room.sera, "cast", spell="raise dead", target="Wick")
    assert (await room.members())["Wick"]["hp"] == 1
    for days, left in ((13, ["weak"]), (1, [])):
        await room.do(room.gm, "party rest", days=days)
        assert (await room.members())["Wick"]["conditions"] == left


async def test_memorizing_by_menu(room):
    await camp(room)
    older = await sheet(room, room.mira)
    first = await room.pick(
        room.mira, "Memorize level 1 (2 free)…", "Sleep", await sheet(room, room.mira)
    )
    again = await room.pick(room.mira, "Memorize level 1 (1 free)…", "Sleep", first.messages[0])
    assert "Mira: spells: 2 × sleep" in again.public
    stale = await room.pick(room.mira, "Memorize level 1 (2 free)…", "Shield", older)
    assert "no empty slot" in stale.refusal
    await room.pick(room.mira, "Forget…", "sleep", again.messages[0])
    assert (await room.members())["Mira"]["stats"].endswith("spells: sleep")
    assert "Memorizing (Mira)" in (await room.do(room.gm, "encounter undo")).public
    assert (await room.members())["Mira"]["stats"].endswith("spells: 2 × sleep")


async def test_a_spell_that_was_cast_holds_its_slot(room):
    await camp(room)
    await room.do(room.mira, "cast", spell="shield")
    menus = await sheet(room, room.mira)
    seen = await room.pick(room.mira, "Memorize level 1 (1 free)…", "Shield", menus)
    assert "Spells: shield" in seen.private and "AC 4 while shield lasts" in seen.private
    prompts = [getattr(each, "placeholder", "") for each in controls_of(seen.messages[0])]
    assert "Memorize level 2 (2 free)…" in prompts and not any(
        "level 1" in each for each in prompts
    )


async def test_at_a_strict_table_only_the_rested_memorize_unasked(room):
    await camp(room, "gm")
    seen = await room.pick(
        room.mira, "Memorize level 2 (2 free)…", "Web", await sheet(room, room.mira)
    )
    seen = await room.click(room.mira, "Level 1", seen.messages[0])
    seen = await room.pick(room.mira, "Memorize level 1 (2 free)…", "Shield", seen.messages[0])
    await room.do(room.mira, "cast", spell="shield")
    asked = await room.pick(room.mira, "Forget…", "web", seen.messages[0])
    assert "without a rest" in asked.public
    await room.click(room.gm, "Confirm", asked.last)
    assert (await room.members())["Mira"]["stats"].endswith("spells: shield")


async def test_potions_and_scrolls_last_and_can_be_dispelled(room):
    await camp(room)
    for item in ("potion of speed", "scroll of levitate"):
        await room.do(room.mira, "pack change", item=item)
    drunk = await room.do(room.mira, "use", power="potion of speed", faces=(2,))
    assert "haste for 8 turns" in drunk.public
    read = await room.do(room.mira, "use", power="scroll of levitate")
    assert "levitate for 9 turns" in read.public
    await room.do(room.mira, "cast", spell="dispel magic", target="Mira")
    assert (await room.members())["Mira"]["conditions"] == []


async def test_in_the_dungeon_a_spell_of_two_turns_ends_with_the_second(room):
    await camp(room)
    await room.do(room.gm, "party explore")
    await room.do(room.mira, "cast", spell="shield")
    for left in (["shield"], []):
        await room.do(room.gm, "party explore", turns=1)
        assert (await room.members())["Mira"]["conditions"] == left


async def test_images_and_resistance_are_named_on_their_cards(room):
    await camp(room)
    await room.do(room.mira, "cast", spell="mirror image", faces=(2,))
    await room.do(room.sera, "cast", spell="resist fire", target="Sera")
    await room.open({}, FOES)
    assert "mirror image (2 images) for 6 turns" in room.board
    blow = await room.do(room.gm, "melee", attacker="Ogre", target="Mira", force=True)
    assert "Ogre strikes an image of Mira · mirror image, 1 left" in blow.public
    burn = await room.do(room.gm, "hp", who="Sera", change="-2d6", type="fire", faces=(4, 5))
    assert "Sera takes 7" in burn.public and "−2 resist fire" in burn.public
    assert "strikes an image" in await room.log(format="markdown")


async def test_a_set_armor_class_counts_upward_where_the_table_does(room):
    await room.do(room.gm, "rules set", option="system", value="bx")
    await room.do(room.gm, "rules set", option="armor-class", value="ascending")
    await room.open({"Mira": "Magic-User 3, hp 9"}, "orc")
    seen = await room.do(room.brann, "cast", spell="shield")
    assert "AAC 15, AAC 17 against missiles" in seen.public
    seen = await room.do(room.gm, "condition add", who="Orc", name="bark", effect="AAC 16")
    assert "AAC 16" in seen.public


async def test_a_spell_whose_target_is_dead_does_not_fall_on_its_caster(room):
    await room.open({"Sera": "Cleric 9, hp 30"}, {"Orc": "HD 1, hp 4"}, system="bx")
    await room.do(room.gm, "hp", who="Orc", change="-4")
    assert "casts" in (await room.do(room.brann, "cast", spell="curse", target="Orc")).public
    assert (await room.members())["Sera"]["conditions"] == []

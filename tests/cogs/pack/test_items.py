"""Potions, scrolls, wands, flasks and arrows, in play."""

import pytest

WAND = "wand of frost (6d6, cold, save wands half, 2 charges)"
OGRE = {"Ogre": "HD 4, hp 60, AC 9"}


async def fight(room, line, monsters=OGRE, **options):
    await room.open({"Brann": line}, monsters, **{"system": "d20"} | options)


async def pack(room):
    return (await room.members())["Brann"]["pack"]


async def by_clicks(room, entry, target, faces):
    menu = await room.click(room.brann, "More…")
    asked = await room.pick(room.brann, "Action", entry, menu.last)
    return await room.pick(room.brann, "Targets", target, asked.last, faces=faces)


async def next_round(room):
    """Returns the card that opens it."""
    await room.click(room.gm, "Next")
    return await room.click(room.gm, "Next", faces=(6, 1, 7))


async def test_a_potion_by_clicks_takes_the_rounds_attack_and_is_undone(room):
    await fight(room, "Fighter 3, hp 3/13, sword, 2 potions of healing")
    seen = await by_clicks(room, "Use potion of healing (2 left)", "Brann", (4,))
    assert "Brann uses potion of healing · 1 in the pack" in seen.public
    assert "Brann heals 5, 8/13 hp" in seen.public
    assert "strikes no blow" in (await room.do(room.brann, "melee", target="Ogre")).refusal
    await room.do(room.gm, "encounter undo")
    assert await pack(room) == {"potion of healing": 2}


async def test_between_fights_a_potion_works_at_once_on_whoever_is_named(room):
    party = {"Brann": "Fighter 3, hp 3/13, 2 potions of healing", "Sera": "Cleric 1, hp 1/6"}
    await room.open(party, initiative=None)
    await room.do(room.gm, "encounter end")
    assert "potion of healing" in await room.suggest(room.brann, "use", "power")
    assert (
        "one target" in (await room.do(room.brann, "use", power="potion", target="Party")).refusal
    )
    await room.do(room.brann, "use", power="potion", faces=(1,))
    await room.do(room.brann, "use", power="healing potion", target="Sera", faces=(2,))
    assert [each["hp"] for each in (await room.members()).values()] == [5, 4]
    assert "has no" in (await room.do(room.brann, "use", power="potion of healing")).refusal


async def test_a_held_item_is_spent_only_when_it_is_used(room):
    await fight(room, "Fighter 3, hp 3/13, potion of healing", initiative=(1, 6))
    assert "order held" in (await room.do(room.brann, "use", power="potion")).public
    assert await pack(room) == {"potion of healing": 1}
    assert "heals 3" in (await room.click(room.gm, "Next", faces=(2,))).public
    assert await pack(room) == {}


async def test_a_scroll_works_at_its_lowest_level_and_takes_no_slot(room):
    await fight(room, "Magic-User 9, hp 20, scroll of fireball")
    before = (await room.do(room.gm, "party show")).public
    seen = await by_clicks(room, "Use scroll of fireball (1 left)", "Ogre", (2,) * 5 + (1,))
    assert "Ogre takes 10" in seen.public
    assert (await room.do(room.gm, "party show")).public == before and await pack(room) == {}


async def test_a_scroll_asks_the_gm_who_is_a_person(room):
    await fight(room, "Elf 1, hp 5, scroll of charm person", {"Snark": "HD 1"})
    seen = await room.do(room.brann, "use", power="scroll", target="Snark", faces=())
    assert "counts as a person" in seen.public
    (yes, *_) = (e for row in room.tracker.components for e in row.children if "yes" in e.custom_id)
    assert "charmed" in (await room.click(room.gm, yes.label, faces=(1,))).public


async def test_a_scroll_of_a_spell_that_is_not_played_is_spent(room):
    await fight(room, "Magic-User 1, hp 4, scroll of read languages")
    assert "uses scroll of read" in (await room.do(room.brann, "use", power="scroll")).public
    assert await pack(room) == {}


@pytest.mark.parametrize(
    ("item", "words"),
    [
        ("scroll of sleep", "it takes a magic-user"),
        ("scroll of xyzzy", "what “scroll of xyzzy” does"),
        ("potion of luck", "what “potion of luck” does"),
        ("torch", "what “torch” does"),
        ("wand of woe (2d6, sadly, 3 charges)", "“sadly” on the wand of woe"),
        ("wand of woe (2d6, 0 charges)", "no charges left"),
        ("oil", "Name a target"),
    ],
)
async def test_what_cannot_be_used_is_refused_and_kept(room, item, words):
    await fight(room, f"Cleric 3, hp 13, {item}")
    before = await pack(room)
    assert words in (await room.do(room.brann, "use", power=item.split(" (")[0])).refusal
    assert await pack(room) == before != {}


async def test_a_scroll_that_is_not_there_is_not_taken_for_another(room):
    await fight(room, "Magic-User 5, hp 9, scroll of lightning bolt")
    seen = await room.do(room.brann, "use", power="scroll of light", target="Ogre")
    assert "has no “scroll of light”" in seen.refusal


async def test_a_potion_of_a_spell_lasts_for_its_turns(room):
    await fight(room, "Fighter 3, hp 13, potion of bless")
    seen = await room.do(room.brann, "use", power="potion of bless", faces=(2,))
    assert "8 turns" in seen.public and "blessed" in seen.public


async def test_a_wand_spends_a_charge(room):
    await fight(room, f"Magic-User 1, hp 4, {WAND}")
    seen = await by_clicks(room, "Use wand of frost (2 left)", "Ogre", (3,) * 6 + (20,))
    assert "1 charge left" in seen.public and "Ogre takes 9 (half of 18)" in seen.public


async def test_a_foes_wand_keeps_its_charges_secret(room):
    await fight(room, "Fighter 9, hp 60", {"Mage": f"Magic-User 5, {WAND}"}, initiative=(1, 6))
    seen = await room.do(room.gm, "use", power="wand", target="Brann")
    assert "Mage uses wand of frost on Brann" in seen.public and "charge" not in seen.public


@pytest.mark.parametrize(
    ("system", "hit"), [("d20", (18, 5)), ("bx", (18, 5)), ("2d6", (1, 2, 5)), ("d6", (5, 5))]
)
async def test_oil_burns_for_two_rounds(room, system, hit):
    await fight(room, "Magic-User 1, hp 4, oil", system=system)
    seen = await room.do(room.brann, "use", power="flask of oil", target="Ogre", faces=hit)
    assert "Ogre takes 5" in seen.public
    burned = (await next_round(room)).public
    assert "The oil still burns Ogre" in burned and "Ogre takes 7" in burned
    await room.click(room.gm, "Next")
    assert "burns" not in (await room.click(room.gm, "Next", faces=(6, 1))).public


async def test_holy_water_harms_only_the_undead(room):
    monsters = OGRE | {"Wight": "HD 3, hp 20, AC 5, undead, harmed only by silver or magic"}
    await fight(room, "Cleric 1, hp 6, 2 holy water", monsters)
    seen = await by_clicks(room, "Throw holy water (2 left)", "Wight", (18, 5))
    assert "Wight takes 5" in seen.public
    assert "Wight takes 7" in (await next_round(room)).public
    seen = await room.do(room.brann, "use", power="holy water", target="Ogre", faces=())
    assert "Ogre: no effect" in seen.public and await pack(room) == {}


async def test_a_shield_that_turns_the_flask_stops_the_burning(room):
    await fight(room, "Fighter 1, hp 9, oil", {"Guard": "Fighter 1, hp 30, shield"}, system="d6")
    await room.do(room.brann, "use", power="oil", target="Guard", faces=(5, 5))
    assert "burns" in (await next_round(room)).public
    for _ in range(2):
        await room.do(room.gm, "encounter undo")
    assert "unhurt" in (await room.do(room.gm, "shield", who="Guard", faces=())).public
    await room.click(room.gm, "Next")
    assert "burns" not in (await room.click(room.gm, "Next", faces=(6, 1))).public


async def test_a_shot_spends_an_arrow_and_is_allowed_with_none(room):
    await fight(room, "Fighter 1, hp 9, bow, crossbow, Arrows (1)")

    async def shoot(weapon):
        options = {"target": "Ogre", "weapon": weapon, "force": True}
        return (await room.do(room.gm, "shoot", attacker="Brann", faces=(2,), **options)).public

    assert "Brann has 0 arrows left" in await shoot("bow")
    assert "Brann had no arrows left" in await shoot("bow")
    assert "left" not in await shoot("crossbow")
    assert await pack(room) == {"arrow": 0}


async def test_at_a_strict_table_a_harmful_item_between_fights_is_a_request(room):
    await room.open({"Brann": f"Elf 1, hp 4, {WAND}", "Sera": "Cleric 9, hp 50"}, initiative=None)
    await room.do(room.gm, "encounter end")
    await room.do(room.gm, "rules set", option="trust", value="gm")
    asked = await room.do(room.brann, "use", power="wand", target="Sera", faces=())
    assert "harms or hinders" in asked.public and await pack(room) == {"wand of frost": 2}
    await room.click(room.gm, "Confirm", asked.last)
    assert await pack(room) == {"wand of frost": 1}


async def test_the_forecast_says_that_it_uses_no_items(room):
    await fight(room, "Fighter 3, hp 13, potion of healing")
    assert "Brann's items" in (await room.do(room.gm, "encounter forecast")).private


@pytest.mark.parametrize("spell", ["cause disease", "continual darkness"])
async def test_at_a_strict_table_a_scroll_waits_if_its_spell_would(room, spell):
    party = {"Brann": "Fighter 1, hp 4", "Sera": f"Cleric 9, hp 50, scroll of {spell}"}
    await room.open(party, initiative=None)
    await room.do(room.gm, "encounter end")
    await room.do(room.gm, "rules set", option="trust", value="gm")
    asked = await room.do(room.sera, "use", power="scroll", target="Brann")
    assert "harms or hinders" in asked.public
    assert not (await room.members())["Brann"]["conditions"]


@pytest.mark.parametrize(("system", "hit"), [("bx", (18, 5)), ("2d6", (1, 2, 5)), ("d6", (5, 5))])
async def test_what_helps_a_weapon_adds_nothing_to_a_flask(room, system, hit):
    await fight(room, "Magic-User 1, hp 4, oil", system=system)
    await room.do(room.gm, "condition add", who="Brann", name="striking", effect="+1d6 damage")
    seen = await room.do(room.brann, "use", power="oil", target="Ogre", faces=hit)
    assert "Ogre takes 5" in seen.public and "striking" not in seen.public
    await room.do(room.gm, "encounter undo")
    assert "striking" in (await room.do(room.brann, "odds", target="Ogre")).private


async def test_silver_arrows_are_spent_apart_from_the_others(room):
    wight = {"Wight": "HD 3, hp 30, AC 9, harmed only by silver or magic"}
    await fight(room, "Fighter 2, hp 9, bow, 20 arrows, 3 daggers", wight)
    await room.do(room.brann, "pack change", item="silver arrows", count=6)
    seen = await room.do(room.brann, "shoot", target="Wight", weapon="silver", faces=(18, 4))
    assert "Wight takes 4" in seen.public
    assert await pack(room) == {"arrow": 20, "dagger": 3, "silver arrow": 5}


async def test_a_flask_burns_for_its_own_dice_both_times(room):
    await fight(room, "Magic-User 1, hp 4")
    await room.do(room.brann, "pack change", item="oil (2d4)")
    seen = await room.do(room.brann, "use", power="oil", target="Ogre", faces=(18, 4, 1))
    assert "Ogre takes 5" in seen.public
    await room.click(room.gm, "Next")
    assert "Ogre takes 7" in (await room.click(room.gm, "Next", faces=(6, 1, 3, 4))).public

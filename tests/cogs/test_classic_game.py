"""The Basic/Expert game's round, ranks, spells and pack, played together and by clicks."""

import pytest

from tests.support.room import controls_of

PARTY = {
    "Brann": "Fighter 6, hp 38, STR 16, plate, two-handed sword, potion of healing",
    "Sera": "Cleric 6, hp 28, plate, shield, mace, spells: cure light wounds, striking",
    "Wick": "Thief 6, hp 18, DEX 16, leather, sword, crossbow, 12 bolts, 2 holy water, rear",
    "Mira": "Magic-User 6, hp 16, dagger, rear, spells: shield, haste, scroll of magic missile",
}
PARTY_FIRST = (6, 1)


@pytest.fixture
async def bx(room):
    await room.do(room.gm, "rules set", option="system", value="bx")
    return room


async def more(room, player, deed, target=None, faces=None):
    """What the table sees of a choice under More…"""
    menu = await room.click(player, "More…")
    seen = await room.pick(player, "Action", deed, menu.last, None if target else faces)
    if target:
        seen = await room.pick(player, "Targets", target, seen.last, faces)
    return seen.public


async def test_a_party_of_level_6_fights_an_owlbear_and_a_wight(bx):
    room, gm = bx, bx.gm
    await room.open(PARTY, "owlbear", initiative=None)
    await room.click(gm, "Initiative", faces=(1, 6))
    assert (
        "begins casting" in (await room.do(room.mira, "cast", spell="haste", target="Party")).public
    )
    for _ in range(2):
        await room.do(gm, "encounter undo")
    await room.click(gm, "Initiative", faces=PARTY_FIRST)
    haste = await more(room, room.mira, "Cast haste", "Party (all 4)")
    assert "Mira casts haste" in haste and "begins casting" not in haste
    await room.pick(room.brann, "Melee…", "Owlbear", faces=())
    await room.pick(room.wick, "Shoot…", "Owlbear", faces=())
    await room.click(gm, "Next")
    assert "Then: slow weapons." in room.board
    mauling = await room.click(gm, "All attack", faces=(18, 6, 2, 3))
    assert "Brann takes 6" in mauling.public
    blows = await room.click(gm, "Next", faces=(15, 8, 2, 2, 2, *PARTY_FIRST))
    assert "haste" in blows.public and "Wick has 10 bolts left" in blows.public

    assert "Mira: shield for 2 turns" in await more(room, room.mira, "Cast shield")
    await room.pick(room.brann, "Melee…", "Owlbear")
    await room.click(gm, "Next")
    await room.click(gm, "Next", faces=(2, 2, 2, 19, 10, 19, 10))
    assert "Owlbear slain" in room.board
    await room.click(gm, "End")

    await room.do(gm, "encounter start", monsters="wight", surprised="nobody")
    await room.click(gm, "Initiative", faces=PARTY_FIRST)
    assert "Mira 16/16 · rear" in room.board
    await more(room, room.sera, "Cast striking", "Brann")
    potion = await more(room, room.brann, "Use potion of healing (1 left)", "Brann", (5,))
    assert "38/38" in potion and "used an item" in room.board
    water = await more(room, room.wick, "Throw holy water (2 left)", "Wight", (18, 1))
    assert "Wight takes 1" in water
    scroll = await more(room, room.mira, "Use scroll of magic missile (1 left)", "Wight", (1,))
    assert "Wight takes 2" in scroll
    await room.click(gm, "Next")
    assert "Wight misses Brann" in (await room.click(gm, "All attack", faces=(2,))).public
    burning = await room.click(gm, "Next", faces=(*PARTY_FIRST, 1))
    assert "still burns" in burning.public
    await room.pick(room.brann, "Melee…", "Wight")
    await room.click(gm, "Next")
    last = await room.click(gm, "Next", faces=(2, 19, 10, 6))
    assert "1d10+1d6" in last.public and "Wight slain" in room.board
    await room.click(gm, "End")
    members = await room.members()
    assert members["Wick"]["pack"] == {"bolt": 10, "holy water": 1}


@pytest.mark.parametrize("spell", ["knock", "my own cantrip"])
async def test_a_spell_that_the_gm_applies_goes_off_in_its_step_and_holds_nobody_up(bx, spell):
    await bx.do(bx.gm, "rules set", option="pace", value="auto")
    await bx.open({"Mira": "Magic-User 3, hp 9"}, "ogre")
    cast = await bx.do(bx.brann, "cast", spell=spell)
    assert f"Mira casts {spell}" in cast.public and "Monsters to act" in cast.public


async def test_a_scroll_of_a_casters_own_spell_asks_for_no_target(bx):
    await bx.open({"Mira": "Magic-User 3, hp 9, scroll of shield"}, "ogre")
    assert "Mira: shield for" in await more(bx, bx.brann, "Use scroll of shield (1 left)")


async def test_a_flask_is_not_offered_at_its_thrower(bx):
    await bx.open({"Brann": "Fighter 1, hp 9, holy water"}, "wight")
    menu = await bx.click(bx.brann, "More…")
    asked = await bx.pick(bx.brann, "Action", "Throw holy water (1 left)", menu.last)
    assert [each.label for each in controls_of(asked.last)[0].options] == ["Wight"]


async def test_a_spell_does_not_cut_short_a_potion_of_the_same(bx):
    await bx.open({"Brann": "Fighter 1, hp 9, potion of haste", "Sera": "MU 5, hp 9"}, "ogre")
    await bx.do(bx.brann, "use", power="potion of haste", faces=(6,))
    await bx.do(bx.sera, "cast", spell="haste", target="Brann")
    assert "haste for 12 turns" in bx.board


async def test_things_listed_after_spells_go_in_the_pack(bx):
    things = "potion of healing, 2 scrolls of web, holy water, 20 arrows"
    await bx.open({"Brann": f"Elf 3, hp 9, spells: sleep, lightning bolt, {things}"}, "ogre")
    await bx.do(bx.gm, "encounter end")
    assert (await bx.members())["Brann"]["pack"] == {
        "potion of healing": 1,
        "scroll of web": 2,
        "holy water": 1,
        "arrow": 20,
    }


@pytest.fixture
async def swing(bx):
    """Brann's slow attack is held for an orc, whom Sera has since slain."""
    party = {name: PARTY[name] for name in ("Brann", "Sera")}
    await bx.open(party, {"Orc": "HD 1, hp 1", "Ogre": "HD 4, hp 90"})
    await bx.do(bx.brann, "melee", target="Orc")
    await bx.do(bx.sera, "melee", target="Orc", faces=(19, 3))
    return bx


async def test_a_slow_attack_whose_target_has_gone_can_be_aimed_again_in_any_step(swing):
    assert "held: melee Orc (gone: pick another)" in swing.board
    assert "Waiting for Brann." in swing.board
    await swing.click(swing.gm, "Next")
    assert "the round closes" in (await swing.do(swing.brann, "melee", target="Ogre")).public
    closing = await swing.click(swing.gm, "Next", faces=(19, 4, *PARTY_FIRST))
    assert "Ogre takes 6 from Brann" in closing.public


async def test_left_alone_it_falls_on_whoever_fights_its_owner(swing):
    await swing.click(swing.gm, "Next")
    await swing.do(swing.gm, "melee", attacker="Ogre", target="Brann", faces=(1,))
    closing = await swing.click(swing.gm, "Next", faces=(19, 4, *PARTY_FIRST))
    assert "Ogre takes 6 from Brann" in closing.public


async def test_with_nobody_to_fall_on_it_lapses(swing):
    await swing.click(swing.gm, "Next")
    closing = await swing.click(swing.gm, "Next", faces=PARTY_FIRST)
    assert "Brann's slow attack lapses: its target has gone." in closing.public


async def test_an_order_for_the_next_round_does_not_cost_this_rounds_slow_attack(swing):
    await swing.do(swing.brann, "melee", target="Ogre")
    await swing.click(swing.gm, "Next")
    ahead = await swing.do(swing.brann, "use", power="potion of healing")
    assert "still to fall in this round" in ahead.refusal and "held: melee Ogre" in swing.board


async def test_the_blind_have_no_odds(bx):
    await bx.open({"Brann": PARTY["Brann"]}, "ogre")
    assert "Brann against" in (await bx.do(bx.gm, "odds", attacker="Ogre", target="Brann")).private
    await bx.do(bx.gm, "condition add", who="Brann", name="blinded")
    assert "blinded" in (await bx.do(bx.brann, "odds", target="Ogre")).refusal
    odds = await bx.do(bx.gm, "odds", attacker="Ogre", target="Brann")
    assert "Ogre against Brann" in odds.private and "Brann against" not in odds.private

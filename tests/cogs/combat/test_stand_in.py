"""A player's odds hold no number of a monster that a roll has not shown."""

import pytest

from bot.rules import SYSTEMS

CAL = {"Cal": "Fighter 3, hp 900, chain, shield, sword (1d8, poison), bow"}
TWINS = (
    "HD 1, hp 300, AC 9, bite (1d4)",
    "HD 12, hp 700, AC -2, THAC0 5, STR 18, DEX 17, HEART +2, tier 4, 3 × claw (90d6), undead",
    "Fighter 9, hp 500, STR 16, WIS 18, plate, shield, sword +3, harmed only by magic",
    "HD 3, hp 400, AC 2, no attacks",
)


async def asked(room, name):
    """All that a player can learn by asking about `name`."""
    seen = []
    for kind in ("melee", "missile"):
        for options in (
            {"target": name},
            {"target": name, "weapon": "bow"},
            {"target": "Cal", "attacker": name},
            {"target": "Cal", "attacker": name, "weapon": "claw"},
            {"target": name, "attacker": name, "prowess": 1},
        ):
            seen.append((await room.do(room.brann, "odds", kind=kind, **options)).refusal)
    for command in ("melee", "shoot", "odds"):
        seen.append(await room.suggest(room.brann, command, "target"))
    return [*seen, await room.suggest(room.brann, "odds", "target", attacker=name)]


@pytest.mark.parametrize("system", SYSTEMS)
async def test_fights_that_differ_only_in_unshown_numbers_look_the_same(room, system):
    await room.do(room.gm, "rules set", option="crits", value="simpler")
    shown = []
    for stats in TWINS:
        await room.open(CAL, {"Beast": stats}, system=system, party="none")
        shown.append(await asked(room, "Beast"))
        assert "stand-in" not in (await room.do(room.gm, "odds", target="Beast")).private
        await room.do(room.gm, "encounter end")
    assert all(each == shown[0] for each in shown)
    assert "a stand-in (HD 1, AC 9)" in shown[0][0] and "if it can be harmed" in shown[0][0]
    assert shown[0][-2]["Beast"].endswith("to hit a stand-in (HD 1, AC 9)")
    assert shown[0][-1]["Cal"].endswith("by a stand-in (HD 1, AC 9)")


async def test_a_roll_shows_a_kind_but_not_how_one_of_it_differs(room):
    shown = []
    for chief in ("HD 2, hp 90, AC 4", "HD 9, hp 90, AC 0"):
        monsters = {"Orc 1": "HD 2, hp 90, AC 4", "Orc 2": chief, "Ogre": "HD 4, AC 5"}
        await room.open(CAL, monsters, system="d20", party="none")
        await room.do(room.brann, "melee", target="Orc 1", faces=(1,))
        shown.append([await asked(room, "Orc 2"), await asked(room, "Ogre")])
        own = (await room.do(room.brann, "odds", target="Orc 1")).private
        assert "AC 4" in own and "Orc 1's THAC0, STR, so" in own and "if it can be harmed" in own
        await room.do(room.gm, "encounter end")
    assert shown[0] == shown[1]
    orc, ogre = shown[0]
    assert "like Orc 1" in orc[0] and "AC 4" in orc[0] and "stand-in" in ogre[0]


async def test_open_secrets_need_no_stand_in(room):
    await room.do(room.gm, "rules set", option="secrets", value="open")
    await room.open(CAL, {"Ogre": "HD 4, AC 5"}, system="d20")
    card = (await room.do(room.brann, "odds", target="Ogre")).private
    assert "AC 5" in card and "stand-in" not in card and "harmed" not in card


async def test_a_secret_edit_counts_only_once_a_card_shows_it(room):
    await room.open(CAL, {"Ogre": "HD 4, hp 90, AC 5"}, system="d20")
    await room.do(room.brann, "melee", target="Ogre", faces=(1,))
    before = await asked(room, "Ogre")
    await room.do(room.gm, "encounter edit", who="Ogre", stats="HD 9, AC 0")
    assert await asked(room, "Ogre") == before and "shown Ogre's THAC0" in before[0]
    await room.do(room.gm, "melee", attacker="Cal", target="Ogre", force=True, faces=(1,))
    assert "AC 0" in (await asked(room, "Ogre"))[0]

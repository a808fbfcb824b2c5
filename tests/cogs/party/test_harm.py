"""Between fights, nobody harms another's character without the GM's word, at any table."""

import pytest

from bot import limits
from tests.support.room import PARTY

SCROLLS = "scroll of web, scroll of feeblemind, scroll of fly"
GEAR = f"{SCROLLS}, wand of frost (6d6, cold, 7 charges), potion of healing"


@pytest.fixture
async def camp(room):
    await room.do(room.gm, "party start")
    await room.do(room.brann, "encounter join", name="Brann", stats=PARTY["Brann"])
    await room.do(room.mira, "encounter join", name="Mira", stats=f"Magic-User 9, hp 30, {GEAR}")
    await room.do(room.gm, "hp", who="Brann", change="-5")
    return room


HARMS = [
    ("cast", {"spell": "fireball", "target": "Brann"}),
    ("cast", {"spell": "magic missile", "target": "Party"}),
    ("cast", {"spell": "web", "target": "Brann"}),
    ("cast", {"spell": "Boon (attack +1, saves -9)", "target": "Brann"}),
    ("cast", {"spell": "Mercy (heals 1, gives petrified)", "target": "Brann"}),
    ("cast", {"spell": "asleep (attack +1)", "target": "Brann"}),
    ("cast", {"spell": "paralyzed (for 3 turns)", "target": "Brann"}),
    ("cast", {"spell": "polymorph others", "target": "Brann"}),
    ("cast", {"spell": "feeblemind", "target": "Brann"}),
    ("cast", {"spell": "quest (for 3 turns)", "target": "Brann"}),
    ("use", {"power": "scroll of feeblemind", "target": "Brann"}),
    ("use", {"power": "wand of frost", "target": "Brann"}),
    ("use", {"power": "scroll of web", "target": "Brann"}),
    ("save", {"vs": "poison", "who": "Brann", "damage": "8"}),
    ("condition add", {"who": "Brann", "name": "asleep"}),
    ("condition add", {"who": "Brann", "name": "bandaged", "effect": "attack -9"}),
]


@pytest.mark.parametrize(("command", "options"), HARMS)
async def test_harm_waits_for_confirm(camp, command, options):
    before = await camp.members()
    asked = await camp.do(camp.mira, command, faces=(), **options)
    assert "Brann, so the GM confirms it" in asked.public and await camp.members() == before
    assert "Only the GM" in (await camp.click(camp.mira, "Confirm", asked.last)).refusal
    await camp.click(camp.gm, "Confirm", asked.last)
    assert (await camp.members())["Brann"] != before["Brann"]


async def test_so_does_a_target_that_is_picked_after_the_spell(camp):
    card = await camp.do(camp.mira, "cast", spell="fireball")
    asked = await camp.pick(camp.mira, "Mira casts fireball on…", "Brann", card.last, faces=())
    assert (await camp.members())["Brann"]["hp"] == 8
    await camp.click(camp.gm, "Confirm", asked.last)
    assert (await camp.members())["Brann"]["hp"] < 8


@pytest.mark.parametrize(
    ("command", "options", "changed"),
    [
        ("cast", {"spell": "cure light wounds", "target": "Brann"}, "Brann"),
        ("cast", {"spell": "haste", "target": "Brann"}, "Brann"),
        ("cast", {"spell": "invisibility", "target": "Brann"}, "Brann"),
        ("cast", {"spell": "fly", "target": "Brann"}, "Brann"),
        ("cast", {"spell": "feeblemind", "target": "Mira"}, "Mira"),
        ("use", {"power": "scroll of fly", "target": "Brann"}, "Brann"),
        ("use", {"power": "potion of healing", "target": "Brann"}, "Brann"),
        ("hp", {"who": "Brann", "change": "+2"}, "Brann"),
        ("condition add", {"who": "Brann", "name": "bandaged"}, "Brann"),
        ("pack give", {"item": "potion", "to": "Brann"}, "Brann"),
        ("cast", {"spell": "magic missile", "target": "Mira"}, "Mira"),
    ],
)
async def test_healing_giving_and_harm_to_ones_own_are_free(camp, command, options, changed):
    before = await camp.members()
    await camp.do(camp.mira, command, **options)
    assert (await camp.members())[changed] != before[changed]


async def test_a_passer_by_cannot_even_ask(camp):
    refused = await camp.do(camp.wick, "condition add", who="Brann", name="asleep")
    assert "Brann is not yours" in refused.refusal


async def test_in_a_fight_only_a_plain_bandage_goes_on_another(camp):
    await camp.do(camp.gm, "encounter start", monsters="orc")
    bandage = {"who": "Brann", "name": "bandaged"}
    assert "not yours" in (await camp.do(camp.mira, "condition add", defense=-2, **bandage)).refusal
    assert "bandaged" in (await camp.do(camp.mira, "condition add", **bandage)).public


@pytest.mark.parametrize("in_fight", [False, True])
async def test_a_passer_by_changes_nobody_and_buries_no_undo(camp, in_fight):
    if in_fight:
        await camp.do(camp.gm, "encounter start", monsters="orc")
    await camp.do(camp.gm, "hp", who="Brann", change="-1")
    healing = await camp.do(camp.wick, "hp", who="Brann", change="+99")
    bandage = await camp.do(camp.wick, "condition add", who="Brann", name="bandaged")
    assert "You have nobody" in healing.refusal and "You have nobody" in bandage.refusal
    assert (await camp.do(camp.wick, "check", what="2 in 6")).public
    assert "took back: Hit points (Brann)" in (await camp.do(camp.gm, "encounter undo")).public


@pytest.mark.parametrize("in_fight", [False, True])
async def test_a_command_that_changes_nothing_takes_up_no_undo(camp, in_fight):
    if in_fight:
        await camp.do(camp.gm, "encounter start", monsters="orc")
    await camp.do(camp.gm, "hp", who="Brann", change="-1")
    for _ in range(2):
        await camp.do(camp.mira, "condition add", who="Brann", name="bandaged")
    assert (await camp.do(camp.brann, "hp", who="Mira", change="+1d6")).public
    await camp.do(camp.mira, "save", vs="poison")
    for label in ("Saving throw (Mira)", "Adding bandaged (Brann)", "Hit points (Brann)"):
        assert f"took back: {label}" in (await camp.do(camp.gm, "encounter undo")).public


async def test_gifts_leave_room_in_anothers_pack(camp, monkeypatch):
    monkeypatch.setattr(limits, "GIFTS", limits.GIFTS._replace(most=1))
    await camp.do(camp.mira, "pack change", item="potion of healing")
    await camp.do(camp.mira, "pack give", item="potion", to="Brann")
    wand = {"item": "wand", "to": "Brann", "who": "Mira"}
    assert "The limit is 1 kinds" in (await camp.do(camp.mira, "pack give", **wand)).refusal
    await camp.do(camp.gm, "pack give", **wand)
    await camp.do(camp.mira, "pack give", item="potion", to="Brann")
    assert (await camp.members())["Brann"]["pack"] == {"potion of healing": 2, "wand of frost": 7}

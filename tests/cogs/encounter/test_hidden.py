"""The GM can always reach the hidden, whatever those in sight are called."""

import pytest

from tests.support.room import PARTY

BRANN = {"Brann": PARTY["Brann"]}
GOBLIN = "HD 1, hp 9, spear, Spells: sleep"


async def add(room, name="Goblin", count="2", **options):
    await room.do(room.gm, "encounter add", name=name, stats=GOBLIN, count=count, **options)


async def hit_points(room):
    return {each["name"]: each["hp"] for each in (await room.log())["combatants"]}


async def with_twins(room):
    await room.open(BRANN, None, None)
    await add(room)
    await add(room, hidden=True)
    await room.do(room.gm, "init", faces=(6, 1))


@pytest.mark.parametrize(
    ("typed", "expected"),
    [
        ("Goblin 1", [8, 9, 9, 9]),
        ("Hidden Goblin 1", [9, 9, 8, 9]),
        ("hidden goblins", [9, 9, 8, 8]),
        ("Hidden Monsters", [9, 9, 8, 8]),
        ("Hidden Goblin 1, Hidden Goblin 2", [9, 9, 8, 8]),
    ],
)
async def test_a_name_means_the_hidden_or_those_in_sight(room, typed, expected):
    await with_twins(room)
    await room.do(room.gm, "hp", who=typed, change="-1")
    await room.do(room.gm, "encounter reveal", who="hidden goblins")
    left = await hit_points(room)
    assert [left[f"Goblin {number}"] for number in (1, 2, 3, 4)] == expected


@pytest.mark.parametrize(
    ("command", "option"),
    [("hp", "who"), ("encounter remove", "who"), ("melee", "attacker"), ("odds", "attacker")],
)
async def test_only_the_gm_is_offered_both(room, command, option):
    await with_twins(room)
    offered = await room.suggest(room.gm, command, option, "gob")
    assert {"Goblin 1", "Hidden Goblin 1"} <= set(offered)
    assert "Hidden" not in str(await room.suggest(room.brann, command, option))


async def test_the_one_that_is_named_springs_with_the_next_number(room):
    await with_twins(room)
    assert "spear" in await room.suggest(room.gm, "melee", "weapon", attacker="Hidden Goblin 2")
    await room.do(room.gm, "melee", attacker="Hidden Goblin 2", target="Brann", faces=(6,) * 4)
    assert set(await hit_points(room)) == {"Brann", "Goblin 1", "Goblin 2", "Goblin 3"}


async def test_a_player_cannot_take_the_mark(room):
    await with_twins(room)
    await room.admit(room.sera, name="Hidden Goblin 1", stats=PARTY["Sera"])
    assert "Hidden! Goblin 1" in await room.suggest(room.gm, "hp", "who")
    await room.do(room.gm, "hp", who="Hidden! Goblin 1", change="-2")
    await room.do(room.gm, "hp", who="Hidden Goblin 1", change="-1")
    await room.do(room.gm, "encounter reveal", who="goblins")
    left = await hit_points(room)
    assert (left["Hidden Goblin 1"], left["Goblin 3"]) == (7, 7)


@pytest.mark.parametrize("taken", ["Goblin", "Goblins", "Goblin 2", "Cult"])
async def test_a_players_name_never_blocks_a_reveal(room, taken):
    await room.open(BRANN, "orc")
    await add(room, hidden=True, side="Cult")
    await room.admit(room.sera, name=taken, stats=PARTY["Sera"])
    await room.do(room.gm, "encounter reveal", who="goblins")
    await room.do(room.gm, "hp", who=taken, change="-1")
    left = await hit_points(room)
    assert len(left) == 5 and left[taken] == 7


@pytest.mark.parametrize(
    ("command", "options"),
    [
        ("melee", {"attacker": "goblins", "target": "Brann"}),
        ("cast", {"caster": "goblins", "spell": "sleep"}),
    ],
)
async def test_the_hidden_spring_while_their_side_is_surprised(room, command, options):
    await room.open(BRANN, "orc", (), surprised="monsters")
    await add(room, hidden=True)
    await room.do(room.gm, command, **options)
    told = [each["type"] for each in (await room.log())["events"]]
    assert ("attack" if command in ("melee", "shoot") else "order") in told
    assert len(await hit_points(room)) > 2
    orc = await room.do(room.gm, "melee", attacker="Orc", target="Brann", force=True)
    assert "surprised" in orc.refusal


@pytest.mark.parametrize("roles", [("attacker", "target"), ("target", "attacker")])
async def test_the_gms_odds_find_the_hidden_and_leave_them_so(room, roles):
    await with_twins(room)
    options = dict(zip(roles, ("Hidden Goblin 2", "Brann"), strict=True))
    seen = await room.do(room.gm, "odds", **options)
    assert "Hidden Goblin 2" in seen.private and "%" in seen.private and not seen.public
    assert "Nobody here" in (await room.do(room.brann, "odds", **options)).refusal
    assert len(await hit_points(room)) == 3

import pytest

from bot.engine import events
from bot.engine.encounter.roster import with_hit_points
from bot.engine.figures import thac0
from bot.errors import AgainstTheRules
from bot.notation.dice import Dice
from bot.notation.statline import read_stats
from bot.rules import Options, rules_for
from bot.rules.d20.figures import ability_modifier
from tests.support.dice import Scripted
from tests.support.skirmish import blows, duel, named, only


def d20(attacker, defender, **options):
    return duel(attacker, defender, system="d20", **options)


@pytest.mark.parametrize(
    ("attacker", "defender", "hits_on", "damage"),
    [
        ("Fighter 1", "HD 1, AC 5", 14, 1),
        ("Fighter 4, STR 16, sword +1", "Fighter 1, plate, shield", 12, 4),
        ("HD 2+1", "Thief 1, leather, DEX 13", 11, 1),
        ("Normal Human", "HD 1, AC -3", 20, 1),
        ("Fighter 14, STR 18", "HD 1", 2, 4),
        ("Fighter 1, STR 3", "HD 1", 13, 1),
        ("Fighter 1, AB +5", "HD 1, AC 15", 10, 1),
    ],
)
def test_the_least_face_that_hits(attacker, defender, hits_on, damage):
    (miss,) = d20(attacker, defender).melee("A", "D", (hits_on - 1,))
    (hit,) = d20(attacker, defender).melee("A", "D", (hits_on, 1))
    assert (miss.outcome, hit.outcome, hit.damage) == ("miss", "hit", damage)


def test_ability_modifiers():
    expected = [-3, -2, -2, -1, -1, -1, 0, 0, 0, 0, 1, 1, 1, 2, 2, 3]
    assert [ability_modifier(score) for score in range(3, 19)] == expected


@pytest.mark.parametrize(
    ("line", "expected"),
    [
        *[("HD ½", 19), ("HD 1-1", 19), ("HD 1", 19), ("HD 1+1", 18), ("HD 7+1", 12)],
        *[("HD 9", 12), ("HD 21", 6), ("HD 21+1", 5), ("HD 100+1", 5), ("HD 3, THAC0 9", 9)],
        *[("Cleric 5", 17), ("Halfling 12", 14), ("Elf 4 as magic-user", 17), ("MU 4", 19)],
    ],
)
def test_thac0(line, expected):
    assert thac0(read_stats(line).stats) == expected


@pytest.mark.parametrize(
    ("gear", "expected"),
    [
        ("AC 4, shield, DEX 18", 4),
        ("chain +1, shield +2, ring of protection +1, DEX 16", -2),
        ("DEX 4", 11),
    ],
)
def test_armor_class(gear, expected):
    assert read_stats(f"Fighter 1, {gear}").stats.armor_class == expected


@pytest.mark.parametrize(
    ("line", "faces", "hp"),
    [
        ("Fighter 2, CON 16", (8, 1), 13),
        ("MU 2, CON 3", (4, 1), 2),
        ("Dwarf 10, CON 13", (8,) * 9, 84),
        ("HD 2+1", (8, 8), 17),
        ("HD ½", (4,), 4),
        ("Normal Human", (4,), 4),
    ],
)
def test_hit_points(line, faces, hp):
    rules, dice = rules_for(Options("d20")), Dice(Scripted(*faces))
    assert with_hit_points(read_stats(line).stats, rules, dice)[0].hp == hp


def test_a_shot_takes_dex_to_hit_and_no_str_for_damage():
    table = d20("Fighter 1, STR 18, DEX 16, bow +1", "HD 1")
    (shot,) = table.shoot("A", "D", (10, 3), advantage=2, cover=1)
    assert named(shot.modifiers) == {"DEX": 2, "magic": 1, "advantage": 4, "cover": -2}
    assert shot.damage == 4


def test_one_attack_a_round_with_no_reply_no_shield_and_no_parry():
    table = d20("Fighter 1", "Fighter 1, shield")
    assert blows(table.melee("A", "D", (20, 1))) == [("A", "D")] and not table.fight.hits
    with pytest.raises(AgainstTheRules, match="already attacked"):
        table.melee("A", "D")
    with pytest.raises(AgainstTheRules, match="belongs to the d6"):
        table.parry("D")


@pytest.mark.parametrize(("how", "attacks"), [("fighting", 0), ("flee", 3)])
def test_only_flight_draws_attacks(how, attacks):
    table = d20("HD 2, 2 × claw, bite", "Fighter 1")
    table.melee("A", "D", (1, 1, 1))
    table.next()
    parting = only(events.Attacked, table.retreat("D", how, (1,) * attacks))
    assert [named(each.modifiers) for each in parting] == [{"fleeing": 2}] * attacks


@pytest.mark.parametrize(
    ("shown", "roll"),
    [
        ("descending", "12 +2 STR +1 magic = 15 v 15 (THAC0 17, AC 2)"),
        ("ascending", "12 +2 attack +2 STR +1 magic = 17 v AC 17"),
    ],
)
async def test_the_card_in_each_kind_of_armor_class(room, shown, roll):
    await room.do(room.gm, "rules set", option="armor-class", value=shown)
    party = {"Brann": "Fighter 4, hp 9, STR 16, sword +1"}
    await room.open(party, {"Knight": "HD 2, hp 20, plate, shield"}, system="d20")
    seen = await room.do(room.brann, "melee", target="Knight", faces=(12, 2))
    assert seen.public.splitlines()[1] == (
        f"💥 Knight takes 5 from Brann, wounded · {roll} · sword 1d6: 2 +2 STR +1 magic"
    )
    assert "45.0% (9/20)" in (await room.do(room.brann, "odds", target="Knight")).private

from fractions import Fraction
from itertools import product

import pytest

from bot.engine import events
from bot.engine.rolls import total_of
from bot.errors import AgainstTheRules
from tests.support.skirmish import MONSTERS_FIRST, SAFE, Skirmish, blows, duel, named, only

CASES = [
    ("HD 1", "melee", {}, "HD 1", 0, 21),
    ("Fighter 3, STR 14", "melee", {}, "Fighter 3, leather", 0, 21),
    ("Cleric 4, STR 18", "melee", {}, "Fighter 3, leather", 1, 15),
    ("Fighter 1, halberd", "melee", {}, "HD 2, AC 5", 1, 15),
    ("Fighter 1, halberd", "melee", {}, "HD 2, AC 9", 0, 21),
    ("HD 6, dagger +1", "melee", {}, "Fighter 7, plate", -1, 26),
    ("HD 5", "melee", {}, "Normal Human", -1, 26),
    ("HD 6", "melee", {}, "Normal Human", -2, 30),
    ("Fighter 1", "melee", {}, "HD 8, AC -1", 6, 1),
    ("Thief 1, DEX 14", "missile", {}, "HD 2, AC 6", 1, 15),
    ("Thief 1, DEX 15", "missile", {}, "HD 2, AC 6", 0, 21),
    ("HD 2", "missile", {}, "Fighter 1, chain, shield", 3, 6),
    ("HD 9", "melee", {"advantage": 2}, "Magic-User 1", -4, 35),
]


def first_blow(attacker, defender, kind="melee", **options):
    return duel(attacker, defender, **options).odds("A", "D", kind)[0]


@pytest.mark.parametrize(("attacker", "kind", "situation", "defender", "net", "hits"), CASES)
def test_the_rulebooks_cases_in_play_and_in_the_odds(
    attacker, kind, situation, defender, net, hits
):
    fight = duel(attacker, defender)
    odds = fight.odds("A", "D", kind, **situation)[0]
    assert (total_of(odds.modifiers), odds.chances.hit) == (net, Fraction(hits, 36))

    start, landed = fight.fight, 0
    for faces in product(range(1, 7), repeat=2):
        damage = 2 if sum(faces) == 2 else sum(faces) != 12 and sum(faces) + net < 8
        fight.fight = start
        dice = SAFE * (kind == "melee") + faces + (1,) * damage
        landed += bool(fight.attack(kind, "A", "D", dice, **situation)[-1].damage)
    assert landed == hits


@pytest.mark.parametrize(
    ("attacker", "defender", "hits"),
    [("HD 2", "HD 1", 103), ("HD 1", "HD 1", 69), ("HD 1", "HD 1, plate", 11)],
)
def test_a_reroll_in_hand(attacker, defender, hits):
    assert first_blow(attacker, f"{defender}, shield").shielded.hit == Fraction(hits, 216)


@pytest.mark.parametrize(
    ("line", "prowess"),
    [
        *(("HD 1+1", 1), ("HD 1-1", 1), ("HD ½", 0), ("HD 9", 9), ("Normal Human", 0)),
        *(("Fighter 2", 2), ("Dwarf 3", 3), ("Halfling 5", 4), ("Elf 7", 5), ("Fighter 11", 7)),
        *(("Cleric 3", 2), ("Cleric 4", 3), ("Thief 7", 4)),
        *(("Magic-User 3", 1), ("Magic-User 4", 2), ("Elf 7 as magic-user", 3)),
        *(("Fighter 9, CP 1", 1), ("Dwarf 1, STR 14", 3), ("Dwarf 1, STR 13", 2)),
        *(("Elf 1 as magic-user, STR 18", 1), ("Fighter 1, DEX 18", 2)),
    ],
)
def test_melee_prowess(line, prowess):
    assert first_blow(line, "HD 1").prowess[0].total == prowess


@pytest.mark.parametrize(
    ("gear", "prowess"),
    [("STR 18", 2), ("DEX 15", 3), ("ring of protection", 3), ("shield, ring of protection", 3)],
)
def test_a_targets_prowess_against_missiles(gear, prowess):
    assert first_blow("HD 1", f"Fighter 1, {gear}", "missile").prowess[1].total == prowess


def test_a_magic_heavy_weapon_keeps_its_prowess_against_the_armor_it_ignores():
    odds = first_blow("Fighter 1, halberd +1", "HD 2, AC 5")
    assert named(odds.modifiers) == {"prowess": -1, "AC 5": 2, "magic weapon": -2}


@pytest.mark.parametrize(
    ("armor", "table", "formula"),
    [
        *(("AC 9", 0, 0), ("AC 8", 0, 0), ("AC 7", 1, 1), ("AC 6", 1, 1), ("AC 5", 2, 2)),
        *(("AC 4", 2, 2), ("AC 3", 3, 3), ("AC 1", 3, 4), ("AC 0", 3, 4), ("AC -1", 4, 5)),
        *(("AC -2", 4, 5), ("AC -3", 5, 6), ("AC -9", 5, 9), ("AC 7, shield", 0, 0)),
        *(("leather", 1, 1), ("chain", 2, 2), ("plate", 3, 3), ("chain +2", 3, 3)),
    ],
)
def test_armor_by_table_and_by_formula(armor, table, formula):
    for option, bonus in (("table", table), ("formula", formula)):
        assert total_of(first_blow("HD 1", f"HD 1, {armor}", ac_bonus=option).modifiers) == bonus


@pytest.mark.parametrize(("option", "size"), [("on", 2), ("off", 1)])
def test_prowess_gap(option, size):
    there, back = duel("HD 7", "HD 1", prowess_gap=option).odds("A", "D")
    assert (total_of(there.modifiers), total_of(back.modifiers)) == (-size, size)


def test_granted_prowess_enters_both_rolls_but_advantage_only_one():
    reply, blow = duel("HD 1", "HD 1").melee("A", "D", SAFE * 2, prowess=1, advantage=1)
    assert named(blow.modifiers) == {"prowess": -1, "advantage": -1}
    assert named(reply.modifiers) == {"prowess": 1}


def test_situations_are_held_within_two():
    fight = duel("HD 1", "HD 4")
    fight.condition("A", "high ground")
    fight.condition("D", "prone")
    odds = fight.odds("A", "D", prowess=2, advantage=2)[0]
    assert odds.prowess[0].total == 3
    assert named(odds.modifiers) == {"prowess": 1, "advantage": -2, "prone": -1, "limit of 2": 1}


def test_a_critical_rolls_the_dice_twice_and_the_bonus_once():
    (blow,) = duel("HD 1, bow (1d8+2)", "HD 9, AC -3").shoot("A", "D", (1, 1, 8, 3))
    assert (blow.outcome, blow.damage) == ("critical", 13)


def test_a_natural_12_is_a_fumble_whatever_the_total():
    (blow,) = duel("HD 9", "HD 1").shoot("A", "D", SAFE, advantage=2)
    assert (blow.outcome, blow.damage) == ("fumble", 0)


def test_melee_is_mutual_and_a_pair_resolves_once_a_round():
    fight = duel("Fighter 1", "HD 2")
    assert blows(fight.melee("A", "D", SAFE * 2)) == [("D", "A"), ("A", "D")]
    with pytest.raises(AgainstTheRules, match="already fought"):
        fight.melee("A", "D")
    assert not blows(fight.next())
    with pytest.raises(AgainstTheRules, match="already fought"):
        fight.melee("D", "A")
    fight.next(MONSTERS_FIRST)
    assert len(blows(fight.next(SAFE * 2))) == 2


def test_both_duelists_can_die():
    fight = duel("HD 1, hp 4", "HD 1, hp 4")
    fight.melee("A", "D", (3, 3, 4, 3, 3, 6))
    assert (fight["A"].hp, fight["D"].hp, fight.foes("A")) == (0, -2, set())


def test_whoever_drops_in_a_dogpile_still_strikes_every_blow_of_that_command():
    orcs = {f"Orc {n}": "HD 1" for n in (1, 2, 3)}
    fight = Skirmish({"King": "HD 1, hp 1"}, orcs, MONSTERS_FIRST)
    happened = fight.melee("Orc", "King", (*SAFE, 2, 2, 6) + SAFE * 4)
    assert [attacker for attacker, _ in blows(happened)].count("King") == 3
    assert fight["King"].out == "slain"
    assert not fight.foes("Orc 3")


def test_a_new_pair_resolves_with_the_attackers_other_pairs():
    fight = Skirmish({"A": "Fighter 1"}, {"Orc": "HD 1", "Rat": "HD 1", "Bat": "HD 1"})
    fight.melee("A", "Orc", SAFE * 2)
    with pytest.raises(AgainstTheRules, match="already started a new pair"):
        fight.melee("A", "Rat")
    fight.next()
    fight.next((6, 1))
    assert {foe for _, foe in blows(fight.melee("A", "Rat", SAFE * 4))} == {"A", "Orc", "Rat"}


@pytest.mark.parametrize(
    ("option", "faced"),
    [
        ("each", {"A": ["claw", "claw", "bite"], "B": ["claw", "claw", "bite"]}),
        ("spread", {"A": ["claw", "bite"], "B": ["claw", "claw"]}),
    ],
)
def test_multi_attack(option, faced):
    party = {"A": "Fighter 1", "B": "Fighter 1"}
    fight = Skirmish(party, {"Bear": "HD 5, 2 claws (1d6), bite (1d8)"}, multi_attack=option)
    rolls = 2 + sum(map(len, faced.values()))
    happened = fight.melee("Party", "Bear", SAFE * rolls)
    seen = [[each.weapon for each in happened if each.defender == name] for name in party]
    assert sorted(seen) == sorted(faced.values())
    assert [each.defender for each in happened].count("Bear") == 2


@pytest.mark.parametrize(
    ("option", "attacks", "dice"),
    [
        ("on", "2 claws (1d3), bite (1d8)", ["1d6", "1d8"]),
        ("on", "2 claws (1d4), bite (1d2)", ["1d6"]),
        ("on", "claw (1d4), bite (1d8)", ["1d4", "1d8"]),
        ("on", "2 claws (1d4+1)", ["1d4+1", "1d4+1"]),
        ("off", "2 claws (1d3), bite (1d8)", ["1d3", "1d3", "1d8"]),
    ],
)
def test_merge_weak(option, attacks, dice):
    fight = duel(f"HD 1, {attacks}", "HD 1", merge_weak=option)
    happened = fight.melee("A", "D", SAFE + (2, 2, 1) * len(dice))
    assert [each.wound.dice for each in happened[1:]] == dice


def test_a_fighting_retreat_costs_a_roll_against_every_attack_even_after_the_pair_resolved():
    fight = duel("Fighter 1", "HD 1, 2 claws", initiative=MONSTERS_FIRST)
    fight.melee("D", "A", SAFE * 3)
    fight.next()
    assert blows(fight.retreat("A", dice=SAFE * 2)) == [("D", "A")] * 2
    assert (fight.foes("A"), fight["A"].out) == (set(), "")


def test_a_former_foe_restores_the_pair_without_dice():
    fight = duel("Fighter 1", "HD 1", initiative=MONSTERS_FIRST)
    fight.melee("D", "A", SAFE * 2)
    fight.next()
    fight.next((6, 1))
    fight.retreat("A", dice=SAFE)
    fight.next()
    assert only(events.Engaged, fight.melee("D", "A"))
    assert fight.foes("A") == {"D"}


def test_flight_is_at_prowess_exactly_nothing():
    fight = duel("Fighter 7, STR 18", "HD 1", initiative=MONSTERS_FIRST)
    fight.condition("A", "high ground")
    fight.melee("D", "A", SAFE * 2)
    fight.next()
    (blow,) = only(events.Attacked, fight.retreat("A", "flee", SAFE))
    assert (blow.prowess[1].total, named(blow.modifiers)) == (0, {"prowess": -1})
    assert fight["A"].out == "fled"


def test_what_belongs_to_d6_is_refused_with_the_reason():
    fight = duel("Fighter 1, sword +1", "HD 1")
    with pytest.raises(AgainstTheRules, match="belongs to the d6"):
        fight.parry("A")
    with pytest.raises(AgainstTheRules, match="belongs to the d6"):
        fight.melee("A", "D", power=True)

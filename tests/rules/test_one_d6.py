from fractions import Fraction
from functools import partial

import pytest

from bot.engine import events
from bot.engine.rolls import total_of
from bot.errors import AgainstTheRules
from tests.support import skirmish
from tests.support.skirmish import MONSTERS_FIRST, PARTY_FIRST, blows, named, only

duel = partial(skirmish.duel, system="d6")
Skirmish = partial(skirmish.Skirmish, system="d6")
MISS = (1,)


def modifiers(attacker, defender, **options):
    return named(duel(attacker, defender, **options).odds("A", "D")[0].modifiers)


@pytest.mark.parametrize(
    ("attacker", "situation", "defender", "condition", "options", "net", "hits"),
    [
        ("Fighter 1", {}, "HD 1, AC 5", "", {}, 0, 3),
        ("Fighter 4", {"advantage": 1}, "HD 1-1, AC 9", "", {}, 3, 6),
        ("Fighter 8", {}, "HD 13, AC 2", "", {}, -2, 1),
        ("Fighter 1", {}, "HD 9, AC 3", "", {}, -3, 0),
        ("HD 11", {}, "Fighter 1", "", {}, 3, 6),
        ("Fighter 1", {"advantage": 1, "cover": 2}, "HD 1, AC 5", "flanked", {}, -1, 2),
        ("Cleric 1, mace", {}, "Fighter 1, plate", "", {"weapon_vs_armor": "on"}, 0, 3),
    ],
)
def test_the_rulebooks_cases_in_play_and_in_the_odds(
    attacker, situation, defender, condition, options, net, hits
):
    fight = duel(attacker, defender, **options)
    if condition:
        fight.condition("D", condition)
    odds = fight.odds("A", "D", **situation)[0]
    assert (total_of(odds.modifiers), odds.chances.hit) == (net, Fraction(hits, 6))

    start, landed = fight.fight, 0
    for face in range(1, 7):
        fight.fight = start
        landed += fight.melee("A", "D", (face,) + (1,) * (face + net >= 4), **situation)[0].damage
    assert landed == hits


@pytest.mark.parametrize(
    ("levels", "hit_dice", "modifier"),
    [
        (levels, hit_dice, modifier)
        for levels, row in (
            ((1, 3), (0, -1, -2, -3)),
            ((4, 7), (1, 0, -1, -2)),
            ((8, 14), (2, 1, 0, -1)),
        )
        for hit_dice, modifier in zip(((1, 4), (5, 8), (9, 12), (13, 30)), row, strict=True)
    ],
)
def test_the_twelve_rows_of_the_tier_table(levels, hit_dice, modifier):
    for level in levels:
        for dice in hit_dice:
            assert modifiers(f"Fighter {level}", f"HD {dice}+1, AC 5").get("tier", 0) == modifier


def test_a_listed_tier_replaces_the_usual_one():
    assert modifiers("Fighter 1, tier 3", "HD ½, chain") == {"tier": 2}


@pytest.mark.parametrize(
    ("armor", "modifier"),
    [
        *(("plate", -1), ("AC 3", -1), ("chain", 0), ("AC 4", 0), ("AC 5", 0), ("AC 6", 1)),
        *(("leather", 1), ("unarmored", 1), ("chain +3", 0), ("AC 3, shield", 0)),
    ],
)
def test_armor_weight(armor, modifier):
    assert sum(modifiers("HD 1", f"HD 1, {armor}").values()) == modifier


def test_only_the_largest_advantage_and_cover_count():
    fight = duel("HD 1", "HD 1, chain")
    for name in ("prone", "asleep", "cover", "battlements"):
        fight.condition("D", name)
    odds = fight.odds("A", "D", advantage=1, cover=1)[0]
    assert named(odds.modifiers) == {"asleep": 2, "battlements": -2}


def test_the_surprised_are_easier_to_hit_and_the_unskilled_hit_less():
    fight = duel("Thief 1, axe (unskilled)", "HD 1, chain", surprised="monsters", initiative=())
    assert named(fight.odds("A", "D")[0].modifiers) == {"surprised": 1, "unskilled": -1}


def test_attacks_are_one_way_and_once_a_round():
    fight = duel("HD 1", "HD 1")
    assert blows(fight.melee("A", "D", MISS)) == [("A", "D")]
    with pytest.raises(AgainstTheRules, match="already attacked"):
        fight.melee("A", "D")
    assert not blows(fight.next())
    assert blows(fight.next(MISS + PARTY_FIRST)) == [("D", "A")]


def test_the_slain_do_not_reply():
    fight = duel("HD 1", "HD 1, hp 1")
    fight.melee("A", "D", (6, 1))
    assert not blows(fight.next((3,)))


def test_several_attacks_go_at_the_named_target_or_round_the_engaged():
    fight = Skirmish({"A": "Fighter 1", "B": "Fighter 1"}, {"Bear": "HD 4, 3 claws (1d3)"})
    fight.melee("Party", "Bear", MISS * 2)
    fight.next()
    start = fight.fight
    assert blows(fight.melee("Bear", "B", MISS * 3)) == [("Bear", "B")] * 3
    fight.fight = start
    assert [foe for _, foe in blows(fight.melee("Bear", None, MISS * 3))] == ["A", "B", "A"]


def test_a_parry_works_at_once_costs_the_next_attack_and_wears_off():
    fight = duel("Fighter 1, chain", "HD 1", initiative=MONSTERS_FIRST)
    fight.parry("A")
    assert not fight.odds("D", "A", "missile")[0].modifiers
    assert named(fight.melee("D", "A", MISS)[0].modifiers) == {"parry": -1}
    fight.next()
    with pytest.raises(AgainstTheRules, match="gave up this attack"):
        fight.melee("A")
    assert not blows(fight.next(MONSTERS_FIRST))
    assert not fight.melee("D", "A", MISS)[0].modifiers
    fight.next()
    assert blows(fight.melee("A", None, MISS)) == [("A", "D")]


def test_a_parry_lasts_until_every_enemy_side_has_had_a_step():
    fight = duel("Fighter 1", "HD 1")
    fight.add("Wolf", "HD 1", "Wolves")
    fight.parry("A")
    fight.next()
    fight.next()
    assert fight["A"].parry
    fight.next((3, 2, 1))
    assert not fight["A"].parry


@pytest.mark.parametrize(("option", "modifier"), [("off", -1), ("on", -2), ("ally", -2)])
def test_shield_parry(option, modifier):
    party = {"A": "Fighter 1, chain, shield", "B": "Fighter 1, chain"}
    fight = Skirmish(party, {"D": "HD 1"}, shield_parry=option)
    if option != "ally":
        with pytest.raises(AgainstTheRules, match="shield-parry ally"):
            fight.parry("A", "B")
    fight.parry("A", "B" if option == "ally" else None)
    assert total_of(fight.odds("D", "A")[0].modifiers) == modifier
    assert total_of(fight.odds("D", "B")[0].modifiers) == -(option == "ally")


@pytest.mark.parametrize(
    ("gear", "options", "uses"),
    [
        ("shield", {"shield_block": "on"}, 1),
        ("shield +3, ring of protection", {}, 1),
        ("shield", {"shield_block": "off"}, 0),
        ("leather", {"leather_dodge": "off"}, 0),
        ("leather", {"leather_dodge": "on"}, 1),
        ("chain", {"leather_dodge": "on"}, 0),
        ("leather, shield", {"leather_dodge": "on"}, 2),
    ],
)
def test_a_block_or_a_dodge_turns_a_hit_into_a_miss(gear, options, uses):
    fight = duel("HD 1, 3 claws", f"Fighter 1, {gear}", **options)
    fight.melee("A", "D", (6, 3) * 3)
    for _ in range(uses):
        fight.shield("D")
    with pytest.raises(AgainstTheRules):
        fight.shield("D")
    assert fight["D"].hp == 11 + 3 * uses


@pytest.mark.parametrize(("option", "heart"), [("off", {}), ("on", {"HEART": 2})])
def test_flight_gives_one_opportunity_attack_and_a_fighting_retreat_none(option, heart):
    fight = duel("HD 1, HEART +2, 2 claws", "HD 1, chain", heart_opportunity=option)
    assert not fight.melee("A", "D", MISS * 2)[0].modifiers
    fight.next()
    start = fight.fight
    assert not blows(fight.retreat("D"))
    fight.fight = start
    (blow,) = only(events.Attacked, fight.retreat("D", "flee", (1, 1) if heart else MISS))
    assert named(blow.modifiers) == {"fleeing": 1} | heart


@pytest.mark.parametrize(
    ("option", "weapon", "armor", "net"),
    [
        *(("off", "mace", "plate", -1), ("off", "dagger", "plate", -1)),
        *(("on", "mace", "plate", 0), ("on", "dagger", "plate", -2), ("on", "sword", "plate", -1)),
        *(("on", "mace", "chain", 0), ("on", "dagger", "chain", 0)),
    ],
)
def test_weapon_vs_armor(option, weapon, armor, net):
    found = modifiers(f"Fighter 1, {weapon}", f"HD 1, {armor}", weapon_vs_armor=option)
    assert sum(found.values()) == net


@pytest.mark.parametrize(
    ("option", "armor", "rolled", "taken"),
    [
        *(("off", "plate", 5, 5), ("on", "leather", 5, 4), ("on", "chain", 5, 3)),
        *(("on", "plate", 5, 2), ("on", "plate", 2, 0), ("on", "AC 3", 5, 5)),
    ],
)
def test_soak(option, armor, rolled, taken):
    fight = duel("HD 1", f"HD 1, {armor}", soak=option)
    assert fight.melee("A", "D", (5, rolled))[0].damage == taken


@pytest.mark.parametrize(
    ("rule", "heart", "share"),
    [
        ("off", 2, 0),
        ("simplest", 0, Fraction(1, 2)),
        ("simpler", 0, Fraction(3, 6)),
        ("simpler", 2, Fraction(5, 6)),
        ("advanced", 0, Fraction(6, 36)),
        ("advanced", 2, Fraction(15, 36)),
        ("advanced-5", 0, Fraction(10, 36)),
        ("advanced-5", 2, Fraction(21, 36)),
    ],
)
def test_the_share_of_threats_confirmed(rule, heart, share):
    odds = duel(f"Fighter 1, HEART {heart:+d}", "HD 1", crits=rule).odds("A", "D")[0]
    assert odds.chances.critical * 6 == share


def test_the_rattled_confirm_less():
    fight = duel("Fighter 1", "HD 1", crits="simpler")
    fight.condition("A", "rattled")
    assert fight.odds("A", "D")[0].chances.critical * 6 == Fraction(1, 6)


@pytest.mark.parametrize(
    ("rule", "hits"), [("simplest", 0), ("simpler", 0), ("advanced", 6), ("advanced-5", 10)]
)
def test_only_advanced_turns_a_miss_into_a_hit_and_never_a_critical(rule, hits):
    chances = duel("Fighter 1", "HD 9, AC 3", crits=rule).odds("A", "D")[0].chances
    assert (chances.hit, chances.critical) == (Fraction(hits, 216), 0)
    assert chances.mean_damage == chances.hit * Fraction(7, 2)


@pytest.mark.parametrize(
    ("attacker", "option", "damage"),
    [("Fighter 4", "off", 7), ("Fighter 4", "on", 9), ("HD 5", "on", 7)],
)
def test_damage_is_maximum_then_bonuses_then_tier_then_soak(attacker, option, damage):
    options = {"crits": "simpler", "crit_tier_bonus": option, "soak": "on", "magic": "wounds"}
    fight = duel(f"{attacker}, sword +1 (1d8+1)", "HD 1, plate", **options)
    (blow,) = fight.melee("A", "D", (6, 4))
    assert (blow.outcome, blow.damage) == ("critical", damage)


@pytest.mark.parametrize(("option", "damage"), [("flavor", 4), ("wounds", 5)])
def test_magic_in_wounds(option, damage):
    fight = duel("Fighter 1, sword +2", "HD 1, chain +1", magic=option)
    with pytest.raises(AgainstTheRules, match="no power"):
        fight.melee("A", "D", power=True)
    (blow,) = fight.melee("A", "D", (4, 4))
    assert (blow.damage, blow.modifiers) == (damage, ())


@pytest.mark.parametrize(
    ("option", "dice", "until"),
    [("daily-hit", (3,), "rested"), ("encounter-bonus", (2, 3), "next encounter")],
)
def test_a_power_has_one_use_per_plus(option, dice, until):
    fight = duel("Fighter 1, sword +2", "HD 1, chain", magic=option)
    for _ in range(2):
        assert fight.melee("A", "D", dice, power=True, force=True)[0].damage == 3
    with pytest.raises(AgainstTheRules, match=until):
        fight.melee("A", "D", power=True, force=True)


@pytest.mark.parametrize(
    ("traits", "foe", "line", "advantage", "net"),
    [
        ("advantage vs orc", "Orc Chief", "HD 1", 0, 1),
        ("advantage vs orc", "Orc Chief", "HD 1", 1, 1),
        ("advantage vs orc", "Sorcerer", "HD 1", 0, 0),
        ("suited vs orcs", "Orc 2", "HD 1", 1, 2),
        ("legendary", "Rat", "HD 1", 0, 1),
        ("legendary", "Rat", "HD 1", 1, 1),
        ("legendary, suited vs rat", "Rat", "HD 1", 0, 1),
        ("tier 1", "Rat", "HD 4", 0, 1),
        ("tier 1", "Rat", "HD 5", 0, -1),
    ],
)
def test_item_traits(traits, foe, line, advantage, net):
    fight = Skirmish({"A": f"Fighter 1, Sting (1d6, {traits})"}, {foe: f"{line}, chain"})
    assert total_of(fight.odds("A", foe, advantage=advantage)[0].modifiers) == net


def test_legendary_armor():
    assert modifiers("HD 1", "Fighter 1, chain (legendary)") == {"legendary armor": -1}


def test_prowess_is_refused_with_the_reason():
    fight = duel("HD 1", "HD 1")
    with pytest.raises(AgainstTheRules, match="belongs to the 2d6"):
        fight.melee("A", "D", prowess=0)
    with pytest.raises(AgainstTheRules, match="belongs to the 2d6"):
        fight.condition("A", "blessed", prowess=1)


@pytest.mark.parametrize(
    ("line", "heart"),
    [
        ("WIS 5", -2),
        ("WIS 3, CHA 8", -1),
        ("CHA 12", 0),
        ("WIS 13", 1),
        ("CHA 16", 2),
        ("CHA 18, HEART 0", 0),
    ],
)
def test_heart_comes_from_the_better_of_wisdom_and_charisma(line, heart):
    assert duel(f"Fighter 1, {line}", "HD 1", system="d6")["A"].heart == heart

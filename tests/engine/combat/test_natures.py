"""What a combatant is: whom a weapon can harm, whom it is a bane to, and who has a mind."""

import random

import pytest

from bot.engine import commands, events
from bot.engine.commands import Recruit
from bot.engine.encounter.opening import reaction_in
from bot.engine.step import step
from bot.notation.belongings import read_belongings
from bot.notation.bestiary import built_in_named
from bot.notation.dice import Dice
from bot.notation.statline import read_stats
from bot.notation.tidy import stat_line
from bot.rules import Options, rules_for
from bot.rules.forecast import forecast
from tests.support.skirmish import PARTY_FIRST, Skirmish, blows, duel, named, only, recruit

WIGHT = "HD 3, harmed only by silver or magic"
MISS = (1,)


def line_of(monster):
    return f"{stat_line(built_in_named(monster).stats)}, hp 20"


def all_attack(fight, dice):
    return fight.run(commands.AllAttack(tuple(fight.fight.combatants)), dice)


@pytest.mark.parametrize(
    ("bane", "name", "monster", "plus"),
    [
        ("undead", "Old Tom", "zombie", 2),
        ("the undead", "Old Tom", "zombie", 2),
        ("undead", "Orc", "orc", 1),
        ("lycanthropes", "Old Tom", "werewolf", 2),
        ("regenerating creatures", "Old Tom", "troll", 2),
        ("dragons", "Old Tom", "red dragon", 2),
        ("enchanted creatures", "Old Tom", "gargoyle", 2),
        ("giants", "Old Tom", "cyclops", 2),
        ("giants", "Ash Giant 2", "ogre", 2),
        ("giants", "Giant Rat", "giant rat", 1),
        ("orcs", "Orc 3", "orc", 2),
    ],
)
def test_a_bane_goes_by_trait_as_well_as_by_name(bane, name, monster, plus):
    party = {"A": f"Fighter 1, sword +1 (+2 vs {bane})"}
    fight = Skirmish(party, {name: line_of(monster)}, system="d20")
    (blow,) = only(events.Attacked, fight.melee("A", name, MISS))
    assert named(blow.modifiers)["magic"] == plus


def test_traits_are_printed_as_they_are_read():
    stats = read_stats("HD 4, traits mindless/construct").stats
    assert stats.traits == ("construct", "mindless")
    assert read_stats(stat_line(stats)).stats == stats


@pytest.mark.parametrize(
    ("line", "bonus"),
    [
        ("chain, shield, two-handed sword", 1),
        ("AC 4, chain, shield, two-handed sword", 1),
        ("AC 5, chain, shield, two-handed sword", None),
        ("chain, shield, bow", 1),
        ("chain, shield, sword, bow", None),
        ("chain, shield, sword, two-handed sword", None),
    ],
)
def test_in_bx_a_shield_does_not_count_beside_a_two_handed_weapon(line, bonus):
    fight = duel("HD 1", f"Fighter 1, {line}", system="bx")
    (blow,) = only(events.Attacked, fight.melee("A", "D", MISS))
    assert named(blow.modifiers).get("no shield") == bonus


@pytest.mark.parametrize(
    ("monsters", "word"), [(["skeleton", "zombie"], "mindless"), (["skeleton", "orc"], "will talk")]
)
def test_the_mindless_do_not_talk(monsters, word):
    fight = Skirmish({"A": "Fighter 1"}, {name: line_of(name) for name in monsters}, None)
    (rolled,) = fight.run(commands.React(0), (5, 5))
    assert rolled.result == reaction_in(fight.fight) and rolled.result.startswith(word)


class TestAllAttack:
    def test_each_goes_at_a_foe_that_it_can_harm(self):
        party = {"Plain": "Fighter 1, sword", "Magic": "Fighter 1, sword +1"}
        fight = Skirmish(party, {"Wight": WIGHT, "Orc": "HD 1"}, system="d20")
        assert blows(all_attack(fight, MISS * 2)) == [("Plain", "Orc"), ("Magic", "Wight")]

    def test_the_engaged_leave_a_foe_that_they_cannot_harm(self):
        fight = Skirmish({"A": "Fighter 1, sword"}, {"Wight": WIGHT, "Orc": "HD 1"}, system="d20")
        fight.melee("A", "Wight", MISS)
        for _ in range(2):
            fight.next()
            fight.next((*MISS * len(fight.foes("A")), *PARTY_FIRST))
            assert blows(all_attack(fight, MISS)) == [("A", "Orc")]

    def test_with_nobody_else_they_strike_all_the_same(self):
        fight = duel("Fighter 1, sword", WIGHT, system="d20")
        assert blows(all_attack(fight, MISS)) == [("A", "D")]


def forecast_against(monsters, system):
    rules, dice = rules_for(Options(system=system)), Dice(random.Random(5))
    party = [
        recruit("Brann", "Fighter 6, hp 34, plate, shield, sword (1d8)", "Party"),
        recruit("Sera", "Fighter 5, hp 28, plate, sword +1 (1d8)", "Party"),
    ]
    foes = [Recruit(name, built_in_named(name).stats, "Monsters") for name in monsters]
    start = commands.Start(1, system, recruits=(*party, *foes))
    return forecast(lambda: step(None, start, rules, dice)[0], rules, dice, 200)


@pytest.mark.parametrize(("system", "has_shields"), [("2d6", True), ("d20", False)])
def test_a_forecast_does_not_go_by_the_order_of_names(system, has_shields):
    one, other = (
        forecast_against(each, system) for each in (["troll", "wight"], ["wight", "troll"])
    )
    assert one.wins["Party"] and abs(one.wins["Party"] - other.wins["Party"]) <= 200 * one.margin
    assert ("shields against killing blows" in one.played) == has_shields


def test_all_attack_shoots_the_ammunition_that_can_harm():
    fight = duel("Fighter 1, sword, bow", WIGHT, system="d20")
    fight["A"].pack = read_belongings(("9 arrows", "2 arrows +1", "3 silver arrows")).pack
    (spent,) = only(events.AmmunitionSpent, all_attack(fight, MISS))
    assert (spent.item, spent.left) == ("silver arrow", 2)

"""The rear: what All attack, automatic pace and the forecast make of it."""

import random

import pytest

from bot.engine import commands
from bot.engine.rounds import pace
from bot.engine.step import step
from bot.errors import AgainstTheRules
from bot.notation.dice import Dice
from bot.notation.statline import read_stats
from bot.notation.tidy import stat_line
from bot.rules import SYSTEMS, Options, rules_for
from bot.rules.forecast import forecast
from bot.service.requests import encounter
from tests.support.skirmish import MONSTERS_FIRST, Skirmish, blows, duel

every_system = pytest.mark.parametrize("system", SYSTEMS)
RANKS = {"Brann": "Fighter 1, hp 99, sword", "Mira": "MU 1, hp 99, dagger, rear"}
ORCS = {"Ugh": "HD 1, hp 99", "Grr": "HD 1, hp 99"}


def all_attack(fight):
    """Who struck at whom."""
    command = commands.AllAttack(tuple(fight.fight.combatants))
    fight.fight, happened = step(fight.fight, command, fight.rules, Dice(random.Random(1)))
    return blows(happened)


def awaited(fight):
    return [each.name for each in pace.awaited(fight.fight, fight.rules)]


@pytest.mark.parametrize("word", ["rear", "Rear", "rear, ML 7", "rear rank", "spells: sleep, rear"])
def test_the_word_is_read_and_printed(word):
    reading = read_stats(f"MU 1, dagger, {word}")
    assert reading.stats.rear and not reading.notes and "rear" not in reading.stats.spells
    assert read_stats(stat_line(reading.stats)).stats == reading.stats


@pytest.mark.parametrize("attack", ["rear claw (1d3)", "2 × rear claw (1d3)", "Att 2 rear claws"])
def test_a_rear_claw_is_an_attack(attack):
    stats = read_stats(f"HD 3, {attack}").stats
    assert not stats.rear and stats.routines[0][0].name.startswith("rear claw")


@pytest.mark.parametrize(
    "prose", ["It attacks from the rear.", "Rear: it has a tail", "AC 7 at rear"]
)
def test_prose_puts_nobody_in_the_rear(prose):
    assert not read_stats(f"HD 3, bite (1d6), {prose}").stats.rear


@every_system
def test_all_attack_sends_no_melee_at_the_rear(system):
    fight = Skirmish(RANKS, ORCS, MONSTERS_FIRST, system=system)
    all_attack(fight)
    assert fight.foes("Brann") == {"Ugh", "Grr"} and not fight.foes("Mira")


@pytest.mark.parametrize("fate", ["asleep", "fled"])
def test_the_rear_is_reached_when_nobody_able_is_in_front(fate):
    fight = Skirmish(RANKS, ORCS, MONSTERS_FIRST, system="d20")
    fight.condition("Brann", fate)
    assert "Mira" in [target for _, target in all_attack(fight)]


@pytest.mark.parametrize(("stance", "is_reached"), [("ally", False), ("hostile", True)])
def test_only_an_ally_of_another_side_stands_in_front(stance, is_reached):
    fight = Skirmish({"Mira": RANKS["Mira"]}, ORCS, MONSTERS_FIRST, system="d20")
    fight.add("Guard", "HD 1, hp 99", "Watch")
    fight.run(commands.SetStance("Watch", stance))
    assert ("Mira" in [target for _, target in all_attack(fight)]) == is_reached


def test_shots_reach_the_rear():
    bowmen = dict.fromkeys(ORCS, "HD 1, bow")
    fight = Skirmish(RANKS, bowmen, MONSTERS_FIRST, system="d20")
    assert all_attack(fight) == [("Ugh", "Brann"), ("Grr", "Mira")]


@every_system
def test_the_rear_shoots_or_does_nothing(system):
    party = {"Wick": "Thief 1, sword, bow, rear", "Mira": RANKS["Mira"]}
    fight = Skirmish(party, ORCS, system=system)
    assert all_attack(fight) == [("Wick", "Ugh")]
    assert fight["Wick"].shot and not fight.foes("Ugh") and not fight["Mira"].has_acted


def test_all_attack_says_why_the_rear_did_nothing():
    with pytest.raises(AgainstTheRules, match="in the rear, with nothing to shoot"):
        all_attack(duel(RANKS["Mira"], "HD 1"))


def test_an_order_can_name_the_rear_and_it_then_fights_on():
    fight = Skirmish(RANKS, {"Ugh": ORCS["Ugh"]}, MONSTERS_FIRST, system="d20")
    assert blows(fight.melee("Ugh", "Mira", dice=(1,))) == [("Ugh", "Mira")]
    fight.next()
    assert ("Mira", "Ugh") in all_attack(fight)


def test_only_a_hireling_in_the_rear_is_not_awaited():
    hired = {"Boy": "NH, hireling, rear", "Guard": "NH, hireling"}
    assert awaited(Skirmish(RANKS | hired, ORCS)) == ["Brann", "Mira", "Guard"]


def test_automatic_pace_passes_over_a_hireling_in_the_rear():
    fight = Skirmish({"Brann": RANKS["Brann"], "Boy": "NH, hireling, rear"}, ORCS, pace="auto")
    fight.run(commands.Pass((fight["Brann"].id,)))
    assert fight.fight.acting == "Monsters"


def test_with_individual_initiative_its_step_closes_by_itself():
    party = {"Boy": "NH, hireling, rear", "Brann": RANKS["Brann"]}
    fight = Skirmish(party, {"Ugh": ORCS["Ugh"]}, None, pace="auto")
    fight.rules = rules_for(Options(pace="auto", initiative="individual"))
    fight.run(commands.Initiative(), (6, 4, 1))
    assert awaited(fight) == ["Brann"]


def test_automatic_pace_stops_for_a_side_of_nothing_but_such_hirelings():
    fight = duel("NH, hireling, rear", "NH, hireling, rear", pace="auto")
    assert (fight.fight.round, awaited(fight)) == (1, ["A"])


def test_an_edit_keeps_the_rank_unless_it_names_one():
    fight = duel("Fighter 1", "HD 1")
    for change, is_in_rear in [("rear", True), ("plate", True), ("not rear", False)]:
        fight.ask(encounter.Edit("A", change))
        assert fight["A"].is_in_rear == fight["A"].sheet.rear == is_in_rear


@every_system
def test_the_forecast_spares_the_rear(system):
    def deaths(rank):
        party = {"Brann": "Fighter 9, hp 500", "Mira": f"MU 1, hp 1{rank}"}
        fight = Skirmish(party, dict.fromkeys(ORCS, "HD 1, hp 4"), None, system=system)
        return forecast(fight.fight.copy, fight.rules, Dice(random.Random(1)), 30).deaths["Mira"]

    assert deaths(", rear") == 0 < deaths("")

"""Combined distributions against a count of every total of every pool."""

from collections import Counter

import pytest

from bot.engine.chance import chances
from bot.engine.commands import ORDINARY
from bot.engine.ruleset import RuleSet
from bot.rules import SYSTEMS
from tests.rules.test_contract import tables
from tests.support.skirmish import duel

pytestmark = pytest.mark.parametrize("system", SYSTEMS)
TARGET = "Fighter 1, hp 9, plate +1, shield"


def counted(table):
    """The chances without and with a shield, from every way that each roll can fall."""
    rules, shooter = table.rules, table["A"]
    (blow,) = rules.shot(table.fight, shooter, table["D"], shooter.stats.routines[0], ORDINARY)
    bare, shielded = Counter(), Counter()
    for roll, chance in chances(lambda dice: rules.attempt(blow, dice)).items():
        if not roll.hit:
            continue
        answers = chances(lambda dice, roll=roll: rules.shield(roll, dice).outcome)
        for wound, share in chances(lambda dice, roll=roll: rules.harm(blow, roll, dice)).items():
            outcome = "critical" if wound.critical else "hit"
            ends = [(shielded, answer, luck) for answer, luck in answers.items()]
            for tally, end, luck in [(bare, outcome, 1), *ends]:
                if end in ("hit", "critical"):
                    weight = chance * share * luck
                    tally[0] += weight
                    tally[1] += weight * (end == "critical")
                    tally[2] += weight * (wound.total if end == outcome else wound.plain)
    return [(tally[0], tally[1], tally[2]) for tally in (bare, shielded)]


@pytest.mark.parametrize("damage", ["1d2+2d3", "1d12-7", "2d3×10-35", "3"])
@pytest.mark.parametrize("defense", ["", ", half damage"])
def test_they_agree_exactly(system, damage, defense):
    for options in tables(system):
        table = duel(f"Fighter 4, bow +1 ({damage})", TARGET + defense, system=system, **options)
        assert bool(table["D"].stats.half_damage) == bool(defense)
        (odds,), (bare, shielded) = table.odds("A", "D", "missile"), counted(table)
        assert odds.chances == bare and odds.shielded in (None, shielded), options


def test_they_agree_on_exploding_dice(system):
    options = {"crits": "simplest", "soak": "on"} if system == "d6" else {}
    table = duel("Fighter 4, bow (1d6-3)", TARGET, system=system, exploding="on", **options)
    (odds,), (bare, shielded) = table.odds("A", "D", "missile"), counted(table)
    for found, wanted in ((odds.chances, bare), (odds.shielded or shielded, shielded)):
        assert found[:2] == wanted[:2] and abs(found[2] - wanted[2]) < 1e-8


@pytest.mark.parametrize("damage", ["1d500-250", "83d6-300", "+".join(["1d6"] * 83)])
def test_the_largest_damage_takes_few_calls_of_the_rule(system, damage, monkeypatch):
    calls, harm = [], RuleSet.harm

    def counting(*arguments):
        calls.append(1)
        assert len(calls) < 200
        return harm(*arguments)

    monkeypatch.setattr(RuleSet, "harm", counting)
    table = duel(f"Fighter 4, bow ({damage})", TARGET, system=system, exploding="on")
    assert table.odds("A", "D", "missile")[0].chances.mean_damage > 0 and calls

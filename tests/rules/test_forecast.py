import random
from collections import Counter
from fractions import Fraction
from itertools import count

import pytest

from bot.cogs.combat.odds import forecast_lines
from bot.engine.commands import ORDINARY
from bot.errors import AgainstTheRules
from bot.notation.dice import Dice
from bot.rules import OPTIONS
from bot.rules.forecast import forecast
from tests.support.skirmish import Skirmish, duel


def foretell(fight, runs, **options):
    return forecast(fight.fight.copy, fight.rules, Dice(random.Random(1)), runs, **options)


def test_two_duelists_both_die_in_one_fight_of_five():
    result = foretell(duel("HD 1, hp 4", "HD 1, hp 4", initiative=None), 5_000)
    assert result.margin < 0.015
    assert result.no_winner / result.runs == pytest.approx(0.213, abs=result.margin)
    assert result.party_wiped == result.deaths["A"] == result.no_winner + result.wins["Monsters"]
    assert sum(result.rounds.values()) == result.runs == 5_000


def test_shields_and_morale_count():
    def wins(gear, morale):
        orcs = {f"Orc {n}": f"HD 1, hp 2{morale}" for n in (1, 2, 3)}
        return foretell(Skirmish({"A": f"HD 1, hp 6{gear}"}, orcs), 300).wins["Party"]

    assert wins("", "") + 30 < min(wins(", shield +2", ""), wins("", ", ML 2"))


def test_a_fight_that_cannot_end_is_a_stalemate():
    golem = "HD 1, plate, fist (1d2)"
    result = foretell(duel(golem, golem, system="d6", soak="on"), 3)
    assert (result.stalemates, result.rounds) == (3, {})
    assert "**100%** stalemate" in "\n".join(forecast_lines(result))


def test_less_time_gives_fewer_runs_and_a_wider_margin():
    fight, ticks = duel("HD 1", "HD 1"), count()
    result = foretell(fight, 1_000, out_of_time=lambda: next(ticks) > 500)
    assert 0 < result.runs < 100 and result.margin > 0.09


def test_one_side_alone_is_refused():
    with pytest.raises(AgainstTheRules, match="two sides"):
        foretell(duel("HD 1", "HD 1, hp 0/4", initiative=None), 1)


@pytest.mark.parametrize("system", ["2d6", "d6"])
@pytest.mark.parametrize("pick", [0, 1, -1])
def test_the_odds_agree_with_play_under_every_option(system, pick):
    options = {each.attribute: each.values[pick] for each in OPTIONS} | {"system": system}
    del options["initiative"]  # It changes no blow.
    fight = duel("Fighter 4, HEART +1, mace +1 (1d6+1)", "HD 3, hp 999, plate", **options)
    chances = fight.odds("A", "D", "missile", "mace")[0].chances
    blow = fight.rules.shot(
        fight.fight, fight["A"], fight["D"], fight["A"].stats.routines[0], ORDINARY
    )[0]
    dice, tally, runs = Dice(random.Random(1)), Counter(), 10_000
    for _ in range(runs):
        if (roll := fight.rules.roll(blow, dice)).hit:
            wound = fight.rules.wound(blow, roll, dice)
            tally.update(hit=1, critical=wound.critical, mean_damage=wound.total)
    for name, slack in (("hit", 0.015), ("critical", 0.01), ("mean_damage", 0.1)):
        assert abs(Fraction(tally[name], runs) - getattr(chances, name)) < slack


@pytest.mark.parametrize(("rounds", "winner"), [(0, "Monsters"), (None, "Party")])
def test_a_sleeper_is_beaten_only_if_it_will_not_wake(rounds, winner):
    fight = Skirmish(
        {"A": "HD 3, hp 30"}, {"Dragon": "HD 9, hp 900, bite (9d6)", "Rat": "HD 0, hp 1"}
    )
    fight.condition("Dragon", "asleep", rounds)
    assert foretell(fight, 20).wins[winner] == 20


def forecast_of(fight, runs=200):
    return forecast(fight.fight.copy, fight.rules, Dice(random.Random(1)), runs)


def test_the_helpless_of_a_side_that_loses_do_not_live():
    fight = Skirmish({"A": "Fighter 1, hp 1", "B": "Fighter 9, hp 999"}, {"D": "HD 20, hp 999"})
    fight.condition("B", "paralyzed")
    result = forecast_of(fight, 20)
    assert result.deaths["B"] == result.party_wiped == 20


def test_a_rout_is_told_from_a_slaughter():
    foes = {f"Imp {n}": "HD 1, hp 1, ML 7" for n in range(1, 5)}
    result = forecast_of(Skirmish({"A": "Fighter 9, hp 999"}, foes, system="d20"))
    assert 0 < result.routs["Party"] < result.wins["Party"]


def test_a_breath_is_played_and_a_gaze_is_named():
    dragon = {"D": "HD 1, hp 90, no attack, breath (hp), gaze (petrify)"}
    result = forecast_of(Skirmish({"A": "Fighter 1"}, dragon), 20)
    assert (result.party_wiped, result.left_out) == (20, ["D's gaze"])

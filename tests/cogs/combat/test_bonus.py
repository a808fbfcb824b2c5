"""`bonus`, a plain modifier to one attack."""

from fractions import Fraction

import pytest

from bot.errors import AgainstTheRules
from bot.rules import SYSTEMS
from tests.support.skirmish import duel, named

WICK = {"Wick": "Thief 1, hp 60, dagger, bow"}
ORC = {"Orc": "HD 1, hp 60, AC 5"}


def bonuses(log):
    attacks = (each for each in log["events"] if each["type"] == "attack")
    return [
        (each["attacker"], modifier["value"])
        for each in attacks
        for modifier in each["modifiers"]
        if modifier["label"] == "bonus"
    ]


@pytest.mark.parametrize("command", ["melee", "shoot"])
@pytest.mark.parametrize("system", SYSTEMS)
async def test_it_is_named_on_the_odds_the_roll_and_the_log(room, system, command):
    await room.do(room.gm, "rules set", option="trust", value="gm")
    await room.open(WICK, ORC, system=system)
    value, words = (-3, "−3 bonus") if system == "2d6" else (3, "+3 bonus")
    assert words in (await room.do(room.brann, "odds", target="Orc", bonus=3)).private
    assert words in (await room.do(room.brann, command, target="Orc", bonus=3)).public
    assert bonuses(await room.log(room.brann)) == [("Wick", value)]


async def test_a_held_order_keeps_it_over_a_restart(room):
    await room.open(WICK, ORC, (1, 6), system="d20")
    assert "order held" in (await room.do(room.brann, "shoot", target="Orc", bonus=-2)).public
    await room.restart()
    await room.do(room.gm, "next")
    assert bonuses(await room.log()) == [("Wick", -2)]


async def test_autocomplete_counts_it(room):
    await room.open(WICK, ORC, system="d20")
    offered = await room.suggest(room.gm, "shoot", "target", attacker="Wick", bonus=2)
    assert "45% to hit" in offered["Orc"]


@pytest.mark.parametrize(
    ("system", "plain", "bettered"),
    [("2d6", "15/36", "21/36"), ("d6", "3/6", "4/6"), ("d20", "7/20", "8/20")],
)
def test_a_point_is_a_pip_of_the_system_s_dice(system, plain, bettered):
    fight = duel("HD 1, bow", "HD 1, AC 7" if system == "2d6" else "HD 1, AC 5", system=system)
    chances = [fight.odds("A", "D", "missile", bonus=each)[0].chances.hit for each in (0, 1)]
    assert chances == [Fraction(plain), Fraction(bettered)]


def test_in_2d6_it_is_outside_the_limit_on_advantage_and_leaves_the_reply_alone():
    blow, reply = duel("HD 1", "HD 1").odds("A", "D", advantage=2, bonus=1)
    assert named(blow.modifiers) == {"advantage": -2, "bonus": -1} and not reply.modifiers


@pytest.mark.parametrize("bonus", [-11, 11])
def test_its_range(bonus):
    with pytest.raises(AgainstTheRules, match=r"from −10 to \+10"):
        duel("HD 1", "HD 1").melee("A", "D", bonus=bonus)

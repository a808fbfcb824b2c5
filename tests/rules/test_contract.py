"""What every rule set must do. A new one is tested here by being in the registry."""

import random
from collections import Counter
from fractions import Fraction

import pytest

from bot.engine import commands, events
from bot.engine.commands import ORDINARY
from bot.engine.ruleset import Charge
from bot.engine.step import step
from bot.notation.dice import Dice
from bot.rules import OPTIONS, SYSTEMS, counts_in
from bot.rules.forecast import forecast
from bot.storage.codec import FIGHT
from tests.support.skirmish import Skirmish, duel, only

pytestmark = pytest.mark.parametrize("system", SYSTEMS)
DUELS = [
    ("Fighter 4, STR 16, DEX 15, HEART +1, plate, sword +1 (1d4)", "HD 2+1, AC 6, bite (1d3)"),
    ("Thief 1, leather, dagger (1d4-2)", "HD 9, AC -3, claw (2d3)"),
]


def tables(system):
    """The defaults, individual initiative, and each of the system's options at each other value."""
    own = [each for each in OPTIONS if each.system and counts_in(each, system)]
    varied = [{each.attribute: value} for each in own for value in each.values[1:]]
    return [{}, {"individual": True}, *varied]


class OutOfFaces(Exception):
    pass


class Faces:
    def __init__(self, faces):
        self._faces = iter(faces)

    def randint(self, low, high):
        for face in self._faces:
            return face
        raise OutOfFaces(high)


def every_way(throw, faces=(), chance=Fraction(1)):
    """Brute force: each result with its chance, one die at a time."""
    try:
        yield throw(Dice(Faces(faces))), chance
    except OutOfFaces as wanted:
        (sides,) = wanted.args
        for face in range(1, sides + 1):
            yield from every_way(throw, (*faces, face), chance / sides)


@pytest.mark.parametrize("lines", DUELS)
def test_the_odds_are_those_of_playing_every_face(system, lines):
    for options in tables(system):
        table = duel(*lines, system=system, **options)
        shot = commands.Attack("missile", (table["A"].id,), (table["D"].id,))

        def play(dice, table=table, shot=shot):
            (event,) = only(events.Attacked, step(table.fight, shot, table.rules, dice)[1])
            return event

        counted = Counter()
        for event, chance in every_way(play):
            counted["hit"] += chance * (event.outcome in ("hit", "critical"))
            counted["critical"] += chance * (event.outcome == "critical")
            counted["damage"] += chance * event.damage
        (odds,) = table.odds("A", "D", "missile")
        assert odds.chances == (counted["hit"], counted["critical"], counted["damage"]), options


@pytest.mark.parametrize("lines", DUELS)
def test_roll_wound_and_shield_change_nothing(system, lines):
    for options in tables(system):
        table, dice = duel(*lines, system=system, **options), Dice(random.Random(1))
        fight, rules, pair = table.fight, table.rules, (table["A"], table["D"])
        fight.engage(*pair)
        blows = rules.melee(fight, [Charge(*pair)], ORDINARY, forced=False)
        before = FIGHT.dump(fight), repr(blows)
        for blow in blows * 50:
            if (roll := rules.roll(blow, dice)).hit:
                rules.wound(blow, roll, dice)
                rules.shield(roll, dice)
        assert blows and (FIGHT.dump(fight), repr(blows)) == before


def test_a_fight_ends(system):
    party = {"A": "Fighter 2, hp 9, chain, shield, sword", "B": "Thief 2, hp 6, bow"}
    monsters = {"C": "HD 2, hp 9, 2 × claw (1d3), ML 8", "D": "HD 1, hp 4, AC 6"}
    for options in tables(system):
        table = Skirmish(party, monsters, None, system=system, **options)
        result = forecast(table.fight.copy, table.rules, Dice(random.Random(1)), 20)
        assert sum(result.wins.values()) + result.no_winner == 20


@pytest.mark.parametrize("initiative", ["sides", "individual"])
async def test_undo_restores_every_state_of_a_round(room, system, initiative):
    await room.do(room.gm, "rules set", option="initiative", value=initiative)
    await room.open({"Brann": "Fighter 3, hp 50, shield"}, {"Ogre": "HD 4, hp 50"}, system=system)
    states = []
    for user, command, options in [
        (room.brann, "melee", {"target": "Ogre"}),
        (room.gm, "next", {}),
        (room.gm, "retreat", {"who": "Ogre", "how": "flee"}),
        (room.gm, "next", {}),
    ]:
        states.append((room.board, (await room.log())["combatants"]))
        assert (await room.do(user, command, **options)).public
    for state in reversed(states):
        await room.do(room.gm, "encounter undo")
        assert (room.board, (await room.log())["combatants"]) == state


async def test_it_is_offered_explained_and_rolls_with_no_fight(room, system):
    words = SYSTEMS[system].words
    assert (await room.do(room.gm, "rules set", option="system", value=system)).public
    assert f"Help · {system}" in (await room.do(room.gm, "help", topic=system)).private
    pair = {"attacker": "Fighter 1", "target": "orc"}
    assert words.legend in (await room.do(room.gm, "melee", **pair)).public
    assert words.legend in (await room.do(room.gm, "odds", **pair)).private

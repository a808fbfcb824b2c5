import random

import pytest

from bot.engine import commands
from bot.engine.party.lending import new_camp
from bot.engine.party.undo import Entangled, changes, taken_back
from bot.engine.state import PARTY, Combatant
from bot.engine.step import step
from bot.errors import Refusal
from bot.notation.coins import GP, read_coins
from bot.notation.dice import Dice
from bot.notation.statline import read_stats
from bot.rules import Options, rules_for


def camp_of(system):
    camp = new_camp(1, system)
    for key, line in enumerate(["Fighter 1", "Thief 1", "Cleric 1", "Fighter 1, hireling"], 1):
        name = f"Member {key}"
        camp.combatants[key] = Combatant(key, name, name, PARTY, read_stats(line).stats, 5, 5, xp=0)
    return camp


def any_command(rng):
    """Returns a command, the money that it brings into the party, and the most XP it may give."""
    who, money = tuple(rng.sample(range(1, 5), rng.randint(1, 4))), rng.randint(1, 900)
    if rng.random() < 0.5:
        return commands.Award(who, gold=money // GP, copper=money % GP), money, money // GP
    sign = rng.choice((-1, 1))
    change = commands.ChangeGold(who, "-" if sign < 0 else "+", *read_coins(f"{money} cp"))
    return change, sign * money * len(who), 0


@pytest.mark.parametrize("system", ["2d6", "bx"])
@pytest.mark.parametrize("seed", range(10))
def test_no_coin_is_lost_or_made_whatever_is_undone(system, seed):
    rng, rules, camp = random.Random(seed), rules_for(Options(system=system)), camp_of(system)
    standing, undone = [], 0
    for _ in range(150):
        try:
            if standing and rng.random() < 0.4:
                place = rng.randrange(len(standing))
                touched = {fact for each in standing[place + 1 :] for fact in changes(*each[:2])}
                camp = taken_back(camp, *standing[place][:2], touched)
                del standing[place]
                undone += 1
            else:
                command, money, xp = any_command(rng)
                before, (camp, _) = camp, step(camp, command, rules, Dice(rng))
                standing.append((before, camp, money, xp))
        except (Refusal, Entangled):
            continue
        members = camp.combatants.values()
        assert camp.purse + sum(each.money for each in members) == sum(e[2] for e in standing)
        assert camp.purse >= 0 and all(e.gold >= 0 and 0 <= e.copper < GP for e in members)
        assert sum(each.xp for each in members) <= sum(each[3] for each in standing)
    assert undone > 10

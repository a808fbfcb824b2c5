import asyncio
from itertools import pairwise

import pytest
from hypothesis import given
from hypothesis import strategies as st
from msgspec.structs import replace

from bot.engine import commands
from bot.engine.party import lending, undo
from bot.engine.step import step
from bot.notation.dice import Dice
from bot.notation.expression import read_amount
from bot.rules import Options, rules_for
from bot.service.requests import effects
from bot.service.requests import party as asks
from bot.service.requests.request import Scope
from tests.support.calls import caller, join, start
from tests.support.dice import Scripted
from tests.support.skirmish import recruit


async def test_commands_at_once_in_a_thread_and_its_parent_lose_nothing(open_services):
    services = await open_services()

    def thread():
        return replace(caller(101), parent_id=100)

    await start(services, thread())
    await join(services, thread(), "Cal", "Fighter 3, hp 1000")
    await asyncio.gather(
        *(
            services.combat.play(where(), request)
            for _ in range(10)
            for where in (caller, thread)
            for request in (effects.ChangeHp("Cal", "-1"), asks.ChangeGold("+1", "Cal"))
        )
    )
    for asking, scope in ((caller(), Scope.PARTY), (thread(), Scope.FIGHT)):
        cal = (await (await open_services()).lookup.access(asking, scope=scope)).one("Cal")
        assert (cal.hp, cal.gold) == (980, 20)


changes = st.one_of(
    st.builds(
        commands.ChangeHp, st.just((1,)), st.just("-"), st.sampled_from("123").map(read_amount)
    ),
    # The gold is even, since an odd piece would pass through the purse into a later award.
    st.builds(
        commands.Award, st.just((1, 2)), st.integers(1, 99), st.sampled_from(range(0, 99, 2))
    ),
    st.builds(commands.AddCondition, st.just((2,)), st.uuids().map(str)),
    st.builds(commands.LevelUp, st.just((1,))),
)


@given(st.lists(changes, min_size=1, max_size=5), st.data())
def test_taking_one_change_back_leaves_what_the_others_did(changes, data):
    def states(changes):
        two = tuple(recruit(name, "Fighter 1, hp 90", "Party") for name in "AB")
        camps = [lending.new_camp(1, "2d6")]
        for each in (commands.Add(two), *changes):
            after, _ = step(camps[-1], each, rules_for(Options()), Dice(Scripted(*[1] * 9)))
            camps.append(lending.end_party_command(after))
        return camps[1:]

    levels = [each for each in changes if isinstance(each, commands.LevelUp)]
    changes = [each for each in changes if each not in levels] + levels[:1]
    place, camps = data.draw(st.integers(0, len(changes) - 1)), states(changes)
    without = states(changes[:place] + changes[place + 1 :])[-1]
    before, after = camps[place : place + 2]
    touched = {fact for pair in pairwise(camps[place + 1 :]) for fact in undo.changes(*pair)}
    if any(fact.field == "conditions" for fact in undo.changes(before, after) & touched):
        with pytest.raises(undo.Entangled):
            undo.taken_back(camps[-1], before, after, touched)
    elif not (levels and isinstance(changes[place], commands.Award)):  # It may have paid for that.
        assert undo.taken_back(camps[-1], before, after, touched) == without

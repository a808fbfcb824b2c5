import asyncio

import pytest
from msgspec.structs import replace
from sqlalchemy import event

from bot.errors import AlreadyDone, UnknownName
from bot.service.requests import encounter
from bot.service.views.logs import read_log
from bot.service.write.combat import FightRunning
from tests.support.calls import GM, caller, join, open_fight, start, wound, wounds


async def test_racing_commands_in_many_channels_each_act_once(services, open_services):
    channels = range(100, 110)
    await asyncio.gather(*(open_fight(services, each) for each in channels))
    await asyncio.gather(*(wound(services, caller(each)) for each in [*channels] * 20))
    restarted = await open_services()
    assert [await wounds(restarted, each) for each in channels] == [20] * 10


async def test_of_two_racing_starts_one_is_refused(services):
    starts = (start(services, caller(user=user), party="none") for user in (1, 2))
    _, second = await asyncio.gather(*starts, return_exceptions=True)
    assert isinstance(second, FightRunning) and second.gm == 1


async def test_a_repeated_interaction_acts_once(services):
    await open_fight(services)
    asking = caller()
    await wound(services, asking)
    with pytest.raises(AlreadyDone):
        await wound(services, asking)
    assert await wounds(services) == 1


async def test_a_second_writer_builds_on_the_first_and_overwrites_nothing(services, open_services):
    other = await open_services()
    await open_fight(services)
    for each in (other, services, other, services):
        await wound(each)
    assert await wounds(await open_services()) == 4


async def test_no_other_process_writes_a_forgotten_id_back(services, open_services):
    await open_fight(services)
    await (await open_services()).privacy.forget(GM)
    await join(services, caller(user=8), "Sera", "Cleric 2")
    assert (await (await open_services()).lookup.access(caller())).fight.users() == {8}


async def test_a_command_is_one_insert_and_reads_nothing(services):
    await open_fight(services)
    statements = []
    engine = services.database.engine.sync_engine
    event.listen(engine, "before_cursor_execute", lambda _, __, sql, *rest: statements.append(sql))
    await wound(services)
    # Behind a pooler, PostgreSQL must be told its lock timeout in each transaction.
    timeout = [] if services.database.is_sqlite else ["SET"]
    assert [each.split()[0] for each in statements if "BEGIN" not in each] == [*timeout, "INSERT"]


async def test_a_log_is_found_by_title_if_recent_and_by_number_however_old(services):
    for number in range(1, 203):
        await start(services, caller(), title=f"Cave {number}.", party="none")
        await services.combat.play(caller(), encounter.End())
    for typed, number in {"#1": 1, "2": 2, "CAVE 150": 150, "cave 20.": 20}.items():
        assert (await read_log(services.channels, caller(), typed)).view.at.fight == number
    with pytest.raises(UnknownName, match="The latest are: #202"):
        await read_log(services.channels, caller(), "#203")


async def test_nobody_reads_another_channels_log(services):
    await open_fight(services)
    with pytest.raises(UnknownName, match="No fight has been run"):
        await read_log(services.channels, replace(caller(), channel_id=101), "#1")

"""An old fight's log goes on with what its party did next, and reads no further."""

import json

from msgspec.structs import replace
from sqlalchemy import event

from bot.service.requests import encounter, party
from bot.service.views.logs import read_log
from bot.service.write.combat import Undo
from tests.support.calls import as_json, caller, join, start


def thread():
    return replace(caller(101), parent_id=100)


async def first_fight(services, gifts):
    await start(services, caller())
    await join(services, caller(), "Cal", "Fighter 3")
    await services.combat.play(caller(), encounter.End())
    for _ in range(gifts):
        await services.combat.play(caller(), party.ChangeGold("+1", "Cal"))


async def more_fights(services, count):
    for _ in range(count):
        await start(services, caller())
        await services.combat.play(caller(), encounter.End())
        await services.combat.play(caller(), party.ChangeGold("+5", "Cal"))


async def after_the_end(services):
    """For each event that follows the first fight, whether it was undone."""
    log = json.loads(await as_json(await read_log(services.channels, caller(), "1")))
    end = [each["type"] for each in log["events"]].index("end")
    return [each.get("undone", False) for each in log["events"][end + 1 :]]


async def test_it_shows_an_undo_that_came_after_the_next_fight(services):
    await first_fight(services, gifts=20)
    await start(services, thread(), party="none")
    await services.combat.play(thread(), encounter.End())
    await services.combat.play(thread(), Undo())
    for _ in range(2):
        await services.combat.play(caller(), Undo())
    await services.combat.play(thread(), encounter.End())
    await more_fights(services, 10)
    assert await after_the_end(services) == [False] * 18 + [True] * 2


async def test_its_work_does_not_grow_with_the_partys_history(open_services, sqlite_url):
    services, steps, work = await open_services(sqlite_url), [], []

    @event.listens_for(services.database.engine.sync_engine, "checkout")
    def count_sqlites_instructions(connection, *_):
        connection.run_async(lambda raw: raw.set_progress_handler(lambda: steps.append(1), 1))

    await first_fight(services, gifts=2)
    for _ in range(2):
        await more_fights(services, 30)
        steps.clear()
        log = await read_log(services.channels, caller(), "1")
        await as_json(log)
        work.append(len(steps))
    # The list of recent titles grows a little, up to its limit.
    assert work[1] - work[0] < 30 * 15

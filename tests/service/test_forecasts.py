import asyncio

import pytest

from bot.errors import OverLimit
from tests.support.calls import add, caller, open_fight, wound, wounds

ENDLESS = {"forecast_seconds": 600, "forecast_workers": 1}


async def begin(services, told):
    async def on_wait(ahead):
        told.append(ahead)

    seat = await services.lookup.access(caller())
    return asyncio.create_task(services.forecasts.run(seat, on_wait))


async def crowded(open_services, **settings):
    """A fight whose thousand runs would take hours."""
    services = await open_services(**settings)
    await open_fight(services)
    for side in ("Red", "Blue"):
        await add(services, caller(), side, "HD 9, hp 9999, 20 × claw (1d6)", "99", side)
    return services


async def cancel(*tasks):
    for task in tasks:
        task.cancel()
    await asyncio.gather(*tasks, return_exceptions=True)


async def test_a_gm_who_must_wait_is_told_and_then_served(services):
    await open_fight(services)
    told = []
    results = await asyncio.gather(*[await begin(services, told) for _ in range(2)])
    assert told == [1] and all(each.runs for each in results)


async def test_the_line_has_a_limit_and_commands_go_on_meanwhile(open_services):
    services, told = await crowded(open_services, **ENDLESS), []
    *waiting, last = [await begin(services, told) for _ in range(12)]
    with pytest.raises(OverLimit, match="11 forecasts are in line"):
        await last
    await open_fight(services, 101)
    await wound(services, caller(101))
    assert await wounds(services, 101) == 1
    assert told == list(range(1, 11)) and not any(each.done() for each in waiting)
    await cancel(*waiting)


async def test_a_fight_too_large_for_the_budget_is_refused_and_never_hangs(open_services):
    services = await crowded(open_services, forecast_seconds=0.01)
    with pytest.raises(OverLimit, match="Not one run"):
        await (await begin(services, []))

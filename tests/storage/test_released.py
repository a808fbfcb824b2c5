"""What a released version stored opens whole."""

import json
import shutil
from typing import get_args

import pytest

from bot.engine.events import AnyEvent
from bot.service import requests
from bot.service.logs import read_log
from tests.storage.release import RELEASED
from tests.support.calls import caller

NAMES = sorted(each.stem for each in RELEASED.glob("*.sqlite"))


def seen_in(name):
    return json.loads((RELEASED / f"{name}.json").read_text())


def holds(now, then):
    """A later log may have more keys."""
    if isinstance(then, dict):
        return all(key in now and holds(now[key], value) for key, value in then.items())
    if isinstance(then, list):
        return len(now) == len(then) and all(map(holds, now, then))
    return now == then


@pytest.mark.parametrize("name", NAMES)
async def test_it_opens_whole_and_its_fight_goes_on(name, open_services, sqlite_url, tmp_path):
    shutil.copy(RELEASED / f"{name}.sqlite", tmp_path / "boxcars.db")
    services, seen = await open_services(sqlite_url), seen_in(name)
    combat = services.combat

    def gm():
        return caller(seen["channel"], seen["gm"])

    for number, then in enumerate(seen["logs"], 1):
        log = await read_log(services.tables, gm(), str(number))
        assert holds(json.loads(log.as_json()), then)
    assert (await services.library.own(seen["gm"], "monster"))["bog troll"].stats.hp == 137
    assert (await services.library.own(seen["sera"], "character"))["sera"].stats.level == 2
    options, system = await combat.options(gm())
    assert (options.crits, options.soak, system) == ("advanced", "on", "2d6")
    assert (await services.tables.peek(seen["channel"])).posted.message_ids

    sera = caller(seen["channel"], seen["sera"])
    answered = await combat.play(sera, lambda seat: requests.shield(seat, None, None))
    assert answered.public[0].defender == "Sera"
    held = await combat.play(gm(), requests.next_step)
    assert "Wick" in {getattr(event, "defender", None) for event in held.public}
    while (await services.tables.peek(seen["channel"])).head.previous:
        await combat.undo(gm())
    assert not (await combat.seat(gm())).fight.step


def test_every_kind_of_event_is_in_a_released_database():
    logs = (log for name in NAMES for log in seen_in(name)["logs"])
    stored = {event["type"] for log in logs for event in log["events"]}
    assert stored == {kind.__struct_config__.tag for kind in get_args(AnyEvent)}

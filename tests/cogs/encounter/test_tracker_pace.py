"""When a tracker is redrawn, on a clock that the test moves."""

import asyncio
from types import SimpleNamespace

import pytest

from bot.delivery.messages import Reply
from bot.delivery.trackers import Trackers


def response():
    routes = SimpleNamespace(channel=SimpleNamespace(id=1), is_public=True)
    return SimpleNamespace(routes=routes, tracker=None)


async def redraws(monkeypatch, replies):
    """The half-seconds at which it is redrawn, given the reply sent at each of some others."""
    clock, drawn = SimpleNamespace(ticks=0), []

    async def show(*_):
        drawn.append(clock.ticks)

    trackers = Trackers(None, delay=1, budget=None, drawing=None)
    with monkeypatch.context() as patch:
        patch.setattr(trackers, "_show", show)
        patch.setattr(asyncio.get_running_loop(), "time", lambda: clock.ticks / 2)
        for clock.ticks in range(30):
            if clock.ticks in replies:
                trackers.follow(None, 1, response(), replies[clock.ticks])
            for _ in range(10):
                await asyncio.sleep(0)
    return drawn


@pytest.mark.parametrize(
    ("replies", "expected"),
    [
        ({0: Reply()}, [2]),
        (dict.fromkeys((0, 1, 3), Reply()), [6]),
        (dict.fromkeys((0, *range(1, 14, 2)), Reply()), [10, 15]),
        ({0: Reply(), 1: Reply(), 3: Reply(ping=True)}, [3]),
    ],
    ids=["one change", "a flurry", "one that goes on", "a new step"],
)
async def test_it_waits_for_a_lull_but_not_for_long(monkeypatch, replies, expected):
    assert await redraws(monkeypatch, replies) == expected

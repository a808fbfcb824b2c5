import pytest

from bot.delivery import rate_limit
from bot.delivery.rate_limit import RateLimit
from bot.errors import OverLimit


async def test_commands_and_clicks_count_and_autocomplete_does_not(room):
    await room.open(monsters="ogre")
    room.settings = room.settings.model_copy(update={"rate_limit": 2})
    await room.restart()
    for _ in range(3):
        assert await room.suggest(room.gm, "bestiary show", "name", "og")
    assert (await room.do(room.gm, "roll", dice="1d6")).public
    assert (await room.click(room.gm, "Next")).public
    board = room.board
    assert "2 commands and clicks a minute" in (await room.do(room.gm, "next", faces=[])).refusal
    assert "Too fast" in (await room.click(room.gm, "Next", faces=[])).refusal
    assert room.board == board
    assert await room.suggest(room.gm, "bestiary show", "name", "og")
    assert (await room.do(room.brann, "roll", dice="1d6")).public


def test_the_wait_that_a_refusal_names_is_enough():
    limit = RateLimit(2, iter([0, 10, 45, 59.5, 60, 60, 60]).__next__)
    for wait in (None, None, 15, 1, None, None, 60):
        if wait:
            with pytest.raises(OverLimit, match=f"in {wait} s"):
                limit.admit(1)
        else:
            limit.admit(1)


def test_a_crowd_pushes_out_the_idle_but_not_the_insistent(monkeypatch):
    monkeypatch.setattr(rate_limit, "_USERS_KEPT", 3)
    limit = RateLimit(1, lambda: 0)
    limit.admit(1)
    for user in range(2, 10):
        limit.admit(user)
        with pytest.raises(OverLimit):
            limit.admit(1)
    limit.admit(2)

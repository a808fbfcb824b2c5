import weakref

from bot.service.write.locks import locks_by_id


async def test_a_held_lock_outlasts_any_number_of_others():
    lock = locks_by_id(kept=2)
    async with lock(1):
        assert not any(lock(other).locked() for other in range(2, 10))
        assert lock(1).locked()


def test_an_idle_lock_is_let_go():
    lock = locks_by_id(kept=2)
    first = weakref.ref(lock(1))
    assert first() is lock(1)
    lock(2), lock(3)
    assert first() is None

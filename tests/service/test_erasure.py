import asyncio
import sqlite3
from unittest.mock import Mock

import pytest
from msgspec.structs import replace
from sqlalchemy import event, select

from benchmarks.storage import measure
from bot.errors import Refusal, StorageFault
from bot.service.requests import combat, encounter, joining, party, rounds
from bot.service.requests.effects import ChangeHp
from bot.service.requests.request import Scope
from bot.service.views.logs import read_log
from bot.service.write.combat import Undo
from bot.service.write.retention import DAY
from bot.storage import erasure
from bot.storage.tables import metadata
from tests.support.calls import GM, add, as_json, caller, join, open_fight, start, wound, wounds

NOW, USER = caller().at, 987654321012345678


async def stored(services):
    tables = metadata.tables.values()
    return str([await services.database.read(select(table)) for table in tables])


def thread():
    return replace(caller(101), parent_id=100)


async def test_a_server_with_only_the_commands_is_never_erased(services):
    await open_fight(services)
    for days in (0, 31, 400):
        await services.retention.sweep(lambda guild: False, NOW + days * DAY)
    assert await wounds(services) == 0


@pytest.mark.parametrize("use", ["none", "play", "look"])
async def test_a_removal_while_offline_erases_only_a_server_that_stops_playing(services, use):
    await open_fight(services, title="Halls")
    await services.retention.sweep(lambda guild: True, NOW)
    await services.retention.sweep(lambda guild: False, NOW)
    if use == "play":
        await wound(services, replace(caller(), at=NOW + DAY))
    if use == "look":
        await services.retention.used(1)
    for days in (30, 61, 92):
        await services.retention.sweep(lambda guild: False, NOW + days * DAY)
    assert ("Halls" in await stored(services)) == (use != "none")


async def test_forget_takes_the_display_name_direct_messages_and_the_wal(
    open_services, database_url, tmp_path
):
    services = await open_services()
    await start(services, replace(caller(5, USER), guild_id=None), title="Alone")
    await open_fight(services)
    await services.combat.play(
        caller(user=USER), joining.Join({}, None, "F9, hp 90", None, "Zelda")
    )
    await services.combat.play(caller(), rounds.Initiative())
    for request in (combat.Attack("melee", "Ogre", "Zelda"), rounds.Next(), rounds.Next()):
        await services.combat.play(caller(), request)
    await open_fight(services, 200)
    await join(services, caller(200, USER), "Typed", "F1")
    before = await stored(services)
    if database_url.startswith("sqlite"):
        files = b"".join(each.read_bytes() for each in tmp_path.glob("boxcars.db*"))
        assert USER.to_bytes(8) in files and b"Zelda" in files
    assert all(each in before for each in ("Zelda", "Alone", str(USER)))
    await services.privacy.forget(USER)
    after = (await stored(services)).lower()
    assert not any(each in after for each in ("zelda", "alone", str(USER)))
    assert "typed" in after
    if database_url.startswith("sqlite"):
        files = b"".join(each.read_bytes() for each in tmp_path.glob("boxcars.db*"))
        assert b"Encounter" in files
        assert USER.to_bytes(8) not in files and b"Zelda" not in files
    await services.combat.play(caller(), Undo())
    assert b"Adventurer" in await as_json(await read_log(services.channels, caller(), None))


async def test_forget_rewrites_a_long_fight_a_page_at_a_time(services, monkeypatch):
    monkeypatch.setattr(erasure, "PAGE", 4)
    await open_fight(services)
    for _ in range(10):
        await wound(services)
    sizes, write = [], services.database.write

    async def counted(*writes):
        sizes.append(len(writes))
        await write(*writes)

    monkeypatch.setattr(services.database, "write", counted)
    assert f'"gm":{GM}' in await stored(services)
    await services.privacy.forget(GM)
    assert max(sizes) <= 4 + 2
    assert f'"gm":{GM}' not in await stored(services)


async def test_forget_takes_a_display_name_out_of_an_undone_join(services):
    await open_fight(services)
    await services.combat.play(caller(user=USER), joining.Join({}, None, "F9", None, "Zelda"))
    await services.combat.play(caller(), Undo())
    assert "Zelda" in await stored(services)
    await services.privacy.forget(USER)
    assert "Zelda" not in await stored(services)


@pytest.mark.parametrize("is_cut_short", [False, True])
async def test_forget_follows_a_display_name_that_was_handed_on(
    services, monkeypatch, is_cut_short
):
    await open_fight(services)
    await services.combat.play(caller(user=USER), joining.Join({}, None, "F9", None, "Zelda"))
    await services.combat.play(caller(), encounter.Edit("Zelda", player=8))
    await services.combat.play(caller(), encounter.End())
    for asking in (caller, thread, caller):
        await start(services, asking(), monsters="ogre")
        await services.combat.play(asking(), ChangeHp("Zelda", "-1"))
        await services.combat.play(asking(), encounter.End())
    await start(services, thread(), monsters="ogre")
    assert "Zelda" in await stored(services)
    if is_cut_short:
        with monkeypatch.context() as patch, pytest.raises(StorageFault):
            patch.setattr(services.privacy, "_scrub_past", Mock(side_effect=StorageFault("Lost")))
            await services.privacy.forget(USER)
    await services.privacy.forget(USER)
    await services.combat.play(thread(), ChangeHp("Adventurer", "-1"))
    left = (await stored(services)).lower()
    assert "zelda" not in left and str(USER) not in left


async def test_forget_leaves_a_namesake_who_is_not_that_member(services):
    await open_fight(services)
    await services.combat.play(caller(user=USER), joining.Join({}, None, "F9", None, "Zelda"))
    await services.combat.play(caller(), encounter.End())
    await start(services, caller(), party="none")
    await add(services, caller(), "Zelda", "HD 1")
    await services.privacy.forget(USER)
    assert b"Zelda" in await as_json(await read_log(services.channels, caller(), "2"))
    assert b"Zelda" not in await as_json(await read_log(services.channels, caller(), "1"))


@pytest.mark.parametrize("page", [3, 4, 25])
async def test_two_users_are_forgotten_at_once_from_many_fights(open_services, monkeypatch, page):
    services = await open_services()
    # Only PostgreSQL can have a second process.
    other = services if services.database.is_sqlite else await open_services()
    monkeypatch.setattr(erasure, "PAGE", page)
    for _ in range(8):
        await start(services, caller(), party="none")
        await join(services, caller(user=USER), "Cal", "Fighter 3")
        for request in (ChangeHp("Cal", "-1"), encounter.End()):
            await services.combat.play(caller(), request)
    before = await stored(services)
    assert str(USER) in before and f'"gm":{GM}' in before
    await asyncio.gather(services.privacy.forget(USER), other.privacy.forget(GM))
    left = await stored(services)
    assert str(USER) not in left and f'"gm":{GM}' not in left
    assert not await erasure.fights_of(services.database, GM)
    assert len(await services.channels.history.titles(100)) == 8


async def test_a_sweep_that_cannot_empty_the_wal_fails_as_storage_does(open_services, sqlite_url):
    services = await open_services(sqlite_url)

    @event.listens_for(services.database.engine.sync_engine, "before_cursor_execute")
    def fail(connection, cursor, statement, *_):
        if "wal_checkpoint" in statement:
            error = sqlite3.OperationalError()
            error.sqlite_errorcode = sqlite3.SQLITE_READONLY_DIRECTORY
            raise error

    with pytest.raises(StorageFault, match="read-only"):
        await services.retention.sweep(lambda guild: True, NOW)


async def test_a_deleted_thread_frees_its_members_and_a_channel_takes_its_threads(services):
    await start(services, thread(), title="Cellar")
    await join(services, thread(), "Cal", "Fighter 3")
    assert "Cellar" in await stored(services)
    await services.retention.delete_channel(101)
    assert "Cellar" not in await stored(services)
    assert not (await services.lookup.access(caller(), scope=Scope.PARTY)).camp.seats
    await start(services, thread(), title="Attic")
    await services.retention.delete_channel(100)
    assert set(await stored(services)) <= set("[], ")


@pytest.mark.parametrize(
    ("keep_days", "days", "kept"), [(0, 999, True), (7, 6, True), (7, 7, False)]
)
async def test_keep_days_deletes_only_ended_fights(open_services, keep_days, days, kept):
    services = await open_services(keep_days=keep_days)
    await open_fight(services, 200)
    await open_fight(services)
    await services.combat.play(caller(), encounter.End())
    await services.retention.sweep(lambda guild: True, NOW + days * DAY)
    assert bool(await services.channels.history.titles(100)) == kept
    assert await wounds(services, 200) == 0
    assert (await services.lookup.access(caller(), scope=Scope.PARTY)).one("Cal")


async def test_play_goes_on_after_the_last_fight_is_deleted(open_services):
    services = await open_services(keep_days=1)
    await open_fight(services)
    await add(services, caller(), "Rat", "HD 1, hp 1")
    await services.combat.play(caller(), party.ChangeGold("+1", "Cal"))
    await services.combat.play(caller(), ChangeHp("Rat", "-5"))
    spoils = (await services.combat.play(caller(), encounter.End())).spoils
    await services.retention.sweep(lambda guild: True, NOW + DAY)
    with pytest.raises(Refusal, match="nothing left to undo"):
        await services.combat.play(caller(), Undo())
    assert (await services.combat.play(caller(), party.AwardSpoils(spoils.id))).public
    await services.combat.play(caller(), Undo())
    assert (await read_log(services.channels, caller(), None)).entries
    assert (await start(services, caller())).fight == 2
    with pytest.raises(Refusal, match="no longer stored"):
        await read_log(services.channels, caller(), "1")


async def test_a_command_takes_little_disk(tmp_path):
    size, _ = await measure(tmp_path / "lean.db", rounds=15)
    assert 0 < size < 3_300

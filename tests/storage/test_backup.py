import asyncio
import sqlite3

import pytest

from bot.errors import CannotStart
from bot.storage.backup import back_up
from tests.support.calls import open_fight, wound, wounds


async def test_a_backup_made_under_load_restores(open_services, sqlite_url, tmp_path):
    live = await open_services(sqlite_url)
    await open_fight(live)
    for _ in range(10):
        await wound(live)
    copying = asyncio.create_task(asyncio.to_thread(back_up, sqlite_url, tmp_path / "copy.db"))
    while not copying.done():
        await wound(live)
    await copying
    restored = await open_services(f"sqlite:///{tmp_path / 'copy.db'}")
    copied = await wounds(restored)
    assert 10 <= copied <= await wounds(live)
    await wound(restored)
    assert await wounds(restored) == copied + 1


async def test_it_overwrites_nothing(open_services, sqlite_url, tmp_path):
    await open_services(sqlite_url)
    (tmp_path / "copy.db").write_text("last week's")
    with pytest.raises(CannotStart, match="already exists"):
        back_up(sqlite_url, tmp_path / "copy.db")
    assert (tmp_path / "copy.db").read_text() == "last week's"


@pytest.mark.parametrize(
    ("url", "said"), [("sqlite:///gone.db", "no database"), ("postgresql:///boxcars", "pg_dump")]
)
def test_what_it_cannot_copy_is_explained(url, said, tmp_path):
    with pytest.raises(CannotStart, match=said):
        back_up(url, tmp_path / "copy.db")
    assert list(tmp_path.iterdir()) == []


async def test_an_interrupted_backup_leaves_no_file(
    open_services, sqlite_url, tmp_path, monkeypatch
):
    await open_services(sqlite_url)
    copy = tmp_path / "backups/copy.db"
    copy.parent.mkdir()

    class Interrupted(sqlite3.Connection):
        def execute(self, *arguments):
            super().execute(*arguments)
            assert not copy.exists()  # A kill at this point would clean up nothing.
            raise KeyboardInterrupt

    monkeypatch.setattr(sqlite3, "connect", Interrupted)
    with pytest.raises(KeyboardInterrupt):
        back_up(sqlite_url, copy)
    assert list(copy.parent.iterdir()) == []


async def test_a_missing_folder_is_explained(open_services, sqlite_url, tmp_path):
    await open_services(sqlite_url)
    with pytest.raises(CannotStart, match="Check the folder"):
        back_up(sqlite_url, tmp_path / "gone/copy.db")


async def test_a_backup_is_no_more_readable_than_its_database(open_services, sqlite_url, tmp_path):
    await open_services(sqlite_url)
    (tmp_path / "boxcars.db").chmod(0o600)
    back_up(sqlite_url, tmp_path / "copy.db")
    assert (tmp_path / "copy.db").stat().st_mode == (tmp_path / "boxcars.db").stat().st_mode

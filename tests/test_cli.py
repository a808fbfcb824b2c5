import asyncio
import re
from importlib.metadata import version

import pytest
from typer.testing import CliRunner

from bot.cli import app
from bot.config import Settings
from bot.storage.database import Database
from bot.storage.migrate import migrate
from bot.storage.synced import note_synced


def boxcars(*arguments, **env):
    result = CliRunner().invoke(app, arguments, env=env, catch_exceptions=False)
    return result.exit_code, result.stdout, result.stderr


def test_the_version_is_the_installed_one():
    assert boxcars("--version") == (0, f"boxcars {version('boxcars')}\n", "")


@pytest.mark.parametrize(
    ("system", "legend"), [("2d6", "8 or more is safe"), ("d6", "4 or more"), ("d20", "rolls d20")]
)
def test_the_demo_plays_an_opening_and_leaves_no_file(system, legend, tmp_path):
    code, out, _ = boxcars("demo", "--no-serve", "--system", system)
    assert code == 0 and "Brann> /melee target:Ghoul" in out and legend in out
    assert "Mira casts sleep" in out and (" against paralysis " in out or system != "2d6")
    assert "Goblin warren · round 1" in out and list(tmp_path.iterdir()) == []


@pytest.fixture
def files(tmp_path):
    (tmp_path / "party.txt").write_text("Cal: HD 1, hp 4\n")
    (tmp_path / "foes.csv").write_text("Monster;HD;HP\nAndog;1;4\n")
    return "party.txt", "foes.csv"


def test_a_forecast_from_two_files_is_repeatable_by_its_seed(files):
    first, again, other = (boxcars("forecast", *files, "--runs", "400", "--seed", s) for s in "112")
    assert first == again != other
    code, out, progress = first
    assert code == 0 and "400 runs" in out and not progress
    assert abs(int(re.search(r"(\d+)% nobody", out)[1]) - 21.3) <= 4.9


def test_in_d6_the_slain_do_not_reply_so_both_cannot_die(files):
    code, out, _ = boxcars("forecast", *files, "--runs", "200", "--system", "d6")
    assert code == 0 and "Who wins" in out and "nobody" not in out


def test_a_forecast_names_a_row_that_it_cannot_read(files, tmp_path):
    (tmp_path / "party.txt").write_text("Cal: HD 1\nSera: chain, mace\n")
    code, out, error = boxcars("forecast", *files)
    assert (code, out) == (1, "") and "party.txt" in error and "Sera" in error


async def test_backup_copies_the_database_that_the_settings_name(open_services, sqlite_url):
    await open_services(sqlite_url)
    assert await asyncio.to_thread(boxcars, "backup", "copy.db") == (0, "Copied to copy.db\n", "")
    assert (await asyncio.to_thread(boxcars, "backup", "copy.db"))[0] == 1


@pytest.mark.parametrize(
    ("env", "said"),
    [({"SHARD_IDS": "0,1"}, "needs SHARD_COUNT"), ({"TRACKER_DELAY": "soon"}, "TRACKER_DELAY")],
)
def test_a_bad_setting_is_named(env, said):
    code, _, error = boxcars("backup", "copy.db", **env)
    assert code == 1 and said in error


def test_settings_come_from_a_file_as_notepad_saves_it(tmp_path):
    text = "\ufeffdiscord_token = 'abc'\r\nSHARD_COUNT=4\r\nSHARD_IDS=0, 1\r\nDATABASE_URL=\r\n"
    (tmp_path / ".env").write_bytes(text.encode())
    settings = Settings()
    assert settings.discord_token.get_secret_value() == "abc" and settings.shard_ids == [0, 1]
    assert settings.database_url == "sqlite:///boxcars.db" and "abc" not in repr(settings)


def test_a_settings_file_in_another_encoding_is_named_and_the_demo_does_not_read_it(tmp_path):
    (tmp_path / ".env").write_text("DISCORD_TOKEN=abc", "utf-16")
    code, _, error = boxcars("backup", "copy.db")
    assert code == 1 and ".env is not saved as UTF-8" in error
    assert boxcars("demo", "--no-serve")[0] == 0


def test_a_forecast_takes_table_options_and_rolled_counts_that_may_be_none(files, tmp_path):
    (tmp_path / "foes.txt").write_text("1d6 Guards: HD 1\n1d4-1 Orcs: HD 1\n")
    code, out, _ = boxcars("forecast", files[0], "foes.txt", "--runs", "50", "--seed", "1")
    assert code == 0 and "Guards 1" not in out
    # Only the party's members are named, so the guards must be the party to show their names.
    code, out, _ = boxcars("forecast", "foes.txt", files[0], "--runs", "50", "--seed", "1")
    assert code == 0 and "Guard 1" in out and "Guards 1" not in out
    plain, exploding = (
        boxcars("forecast", *files, "--runs", "200", "--seed", "1", *more)
        for more in ((), ("--option", "exploding=on"))
    )
    assert exploding[0] == 0 and plain != exploding


def test_copy_reports_its_rows_and_then_refuses_the_same_target():
    async def prepare():
        database = Database("sqlite:///boxcars.db")
        await migrate(database)
        await note_synced(database, 1, "digest")
        await database.close()

    asyncio.run(prepare())
    code, out, _ = boxcars("copy", "sqlite:///new.db")
    assert code == 0 and " 1 synced" in out and "verified" in out
    code, _, said = boxcars("copy", "sqlite:///new.db")
    assert code == 1 and "not empty" in said

"""Every command prints to a Windows pipe, which lacks most characters."""

import subprocess
import sys

import pytest

from tests.standin.host import ROOT


async def piped(host, *arguments):
    process = await host.spawn(("bot", *arguments), pythonioencoding="cp1252")
    code = await process.exit_code()
    host.processes.remove(process)  # Its log is not UTF-8.
    said = max(host.folder.glob("process-*.log")).read_text("cp1252")
    assert "Traceback" not in said
    return code, said


async def test_doctor_names_a_server_with_an_emoji(host, discord):
    discord.guilds = [{"id": "1", "name": "Café 🎲", "permissions": "0"}]
    code, said = await piped(host, "doctor")
    assert code == 1 and "in 'Café ?' it lacks" in said and "Invite the bot" in said


@pytest.mark.parametrize(
    ("arguments", "code", "words"),
    [
        ("backup 🎲.db", 0, "Copied to ?.db"),
        ("forecast party.txt party.txt --runs 5", 0, "????"),
        ("forecast party.txt party.txt --option 🎲=on", 1, "\\U0001f3b2"),
        ("--help", 0, "doctor"),
    ],
)
async def test_a_command_prints_what_it_can(
    host, open_services, sqlite_url, arguments, code, words
):
    await open_services(sqlite_url)
    (host.folder / "party.txt").write_text("Иван: HD 1\n", "utf-8")
    exit_code, said = await piped(host, *arguments.split())
    assert exit_code == code and words in said


def test_the_demo_prints_what_it_can(monkeypatch):
    """It has a Discord of its own, so it does not go through the stand-in's launcher."""
    monkeypatch.setenv("PYTHONIOENCODING", "cp1252")
    monkeypatch.setenv("PYTHONPATH", str(ROOT))
    said = subprocess.check_output([sys.executable, "-m", "bot", "demo", "--no-serve"])
    assert "Goblin warren · round 1" in said.decode("cp1252")

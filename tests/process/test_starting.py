import re
import socket
import sqlite3
from contextlib import closing

import pytest

from tests.standin.host import ROOT
from tests.standin.launch import only_loopback
from tests.standin.payloads import APPLICATION
from tests.standin.server import until


async def two_lines(host, **settings):
    process = await host.spawn(**settings)
    assert await process.exit_code() == 1
    problem, advice = [line for line in process.log.splitlines() if " INFO " not in line]
    return problem, advice


async def test_it_logs_the_invite_link_and_each_command_but_no_token(host):
    process = await host.start()
    assert "Roll" in (await host.channel(4242).do("roll", dice="2d6")).text
    assert f"https://discord.com/oauth2/authorize?client_id={APPLICATION}" in process.log
    assert "/roll in channel 4242" in process.log


async def test_commands_sync_only_when_they_have_changed(host, discord, tmp_path):
    for _ in range(2):
        await (await host.start()).kill()
    assert discord.requests["sync"] == 1
    with closing(sqlite3.connect(tmp_path / "boxcars.db")) as database, database:
        database.execute("UPDATE synced SET digest = 'of an earlier release'")
    await host.start()
    assert discord.requests["sync"] == 2


@pytest.mark.parametrize(
    ("token", "said"),
    [
        ("", "There is no DISCORD_TOKEN"),
        ("wrong-secret", "did not accept DISCORD_TOKEN"),
        ("wrong\nsecret", "DISCORD_TOKEN"),
    ],
)
async def test_a_bad_token_gets_two_helpful_lines(host, token, said):
    problem, advice = await two_lines(host, discord_token=token)
    assert said in problem and ".env" in advice


async def test_a_token_that_the_gateway_refuses_gets_two_lines(host, discord):
    discord.gateway.refusing = 4004
    problem, advice = await two_lines(host)
    assert "4004" in problem and "DISCORD_TOKEN" in advice


async def test_a_sync_that_fails_stops_no_fight_and_is_tried_at_the_next_start(host, discord):
    discord.faults["sync"] = (429, 30034)
    process = await host.start()
    assert "Commands did not sync: Discord is rate limiting" in process.log
    assert "Roll" in (await host.channel().do("roll", dice="2d6")).text
    await process.kill()
    discord.faults.clear()
    assert "Synced" in (await host.start()).log


async def test_no_connection_gets_two_lines(host, discord):
    with socket.socket() as bound_but_not_listening:
        bound_but_not_listening.bind(("127.0.0.1", 0))
        discord.port = bound_but_not_listening.getsockname()[1]
        problem, _ = await two_lines(host)
    assert "could not be reached" in problem


@pytest.mark.parametrize(
    ("route", "fault", "said", "remedy"),
    [
        ("log_in", (429, 0), "(429)", "Wait 600 seconds"),
        ("log_in", (429, 0, 0.01), "(429)", "shared host"),  # discord.py gives up after five.
        ("shards", (429, 0, 0.01), "(429)", "shared host"),
        ("shards", (403, 0), "403", "connection"),
    ],
)
async def test_a_refused_request_gets_two_lines(host, discord, route, fault, said, remedy):
    discord.faults[route] = fault
    process = await host.spawn()
    assert await process.exit_code() == 1 and "Traceback" not in process.log
    problem, advice = process.log.splitlines()[-2:]
    assert said in problem and remedy in advice


async def test_a_database_in_a_missing_folder_gets_two_lines(host):
    problem, advice = await two_lines(host, database_url="sqlite:///no/such/folder.db")
    assert "could not be opened" in problem and "DATABASE_URL" in advice


async def test_a_newer_database_is_refused_before_the_gateway_opens(host, discord, tmp_path):
    path = tmp_path / "boxcars.db"
    with closing(sqlite3.connect(path)) as database, database:
        database.execute("CREATE TABLE alembic_version AS SELECT '9999' AS version_num")
    before = path.read_bytes()
    problem, advice = await two_lines(host)
    assert "newer release" in problem and "Upgrade" in advice
    assert path.read_bytes() == before and not discord.gateway.identified


async def test_a_second_bot_on_one_file_is_refused_until_the_first_is_killed(host, tmp_path):
    first = await host.start()
    (tmp_path / "link.db").symlink_to("boxcars.db")
    problem, advice = await two_lines(host, database_url="sqlite:///link.db")
    assert "already using" in problem and "Stop it" in advice
    assert await (await host.spawn(("bot", "backup", "copy.db"))).exit_code() == 0
    await first.kill()
    await host.start()


async def test_a_new_bot_loads_neither_alembic_nor_the_charset_guesser(host, monkeypatch):
    monkeypatch.setenv("PYTHONPROFILEIMPORTTIME", "1")
    process = await host.start()
    await process.kill()
    host.processes.clear()  # Its log names the module `secrets`, which is no leak.
    loaded = set(re.findall(r"\| +(\w+)", process.log))
    assert "sqlalchemy" in loaded
    assert not {"alembic", "charset_normalizer"} & loaded


def composes_command():
    words = re.search(r"command: \[boxcars, (.*?)]", (ROOT / "docker-compose.yml").read_text())
    return ("bot", *words[1].split(", "))


@pytest.mark.parametrize("token", ["", "wrong-secret"])
async def test_under_compose_a_bad_token_waits_to_be_stopped(host, token):
    process = await host.spawn(composes_command(), discord_token=token)
    await until(lambda: "Waiting to be stopped" in process.log)
    process.child.terminate()
    assert await process.exit_code() == 0 and "DISCORD_TOKEN" in process.log


async def test_under_compose_other_failures_exit_to_be_tried_again(host):
    process = await host.spawn(composes_command(), database_url="sqlite:///no/such/folder.db")
    assert await process.exit_code() == 1


def test_the_launcher_blocks_every_other_address():
    only_loopback("socket.connect", (None, ("127.0.0.1", 80)))
    with pytest.raises(RuntimeError, match="Blocked"):
        only_loopback("socket.getaddrinfo", ("elsewhere.invalid", 443))

import asyncio

import pytest
from sqlalchemy import text

from bot.errors import CannotStart, StorageFault
from bot.storage.database import Conflict, Database, Write
from tests.storage.conftest import PASSWORD
from tests.storage.test_database import keys, row
from tests.support.calls import open_fight, wound, wounds


@pytest.mark.parametrize(
    "query",
    [
        "sslmode=require",
        "ssl=require",
        "sslmode=require&channel_binding=require",
        "sslmode=disable&channel_binding=require",
        "sslmode=verify-full&channel_binding=require&ssl_min_protocol_version=TLSv1.3",
        "sslmode=require&sslrootcert={folder}/server.crt&channel_binding=require",
        "sslmode=verify-full&sslrootcert={folder}/server.crt&channel_binding=require",
        "sslmode=verify-full&sslrootcert=system",
        "sslmode=require&connect_timeout=15&application_name=boxcars&pgbouncer=true&supa=x",
        "keepalives=1&keepalives_idle=30&connection_limit=5&pool_timeout=0",
        "options=-c%20search_path%3Dpublic",
    ],
)
async def test_the_urls_that_hosts_give_out(
    query, tls_server, managed_url, open_services, monkeypatch
):
    monkeypatch.setenv("SSL_CERT_FILE", str(tls_server.folder / "server.crt"))
    services = await open_services(f"{managed_url}?{query.format(folder=tls_server.folder)}")
    await open_fight(services)
    await wound(services)
    assert await wounds(services) == 1


@pytest.mark.parametrize("mode", ["", "sslmode=require&", "sslmode=verify-ca&", "ssl=require&"])
@pytest.mark.parametrize(
    ("host", "authority"),
    [
        ("127.0.0.1", ""),
        ("127.0.0.1", "sslrootcert=&"),
        ("127.0.0.1", "sslrootcert={folder}/stranger.crt&"),
        ("localhost", "sslrootcert={folder}/server.crt&"),
    ],
)
async def test_channel_binding_refuses_an_unknown_certificate_or_a_wrong_name(
    mode, host, authority, tls_server, open_services
):
    url = tls_server.url("postgres").replace("127.0.0.1", host)
    query = f"{mode}{authority.format(folder=tls_server.folder)}channel_binding=require"
    with pytest.raises(CannotStart, match=r"verify failed.*\n.*host name.*sslrootcert=FILE"):
        await open_services(f"{url}?{query}")


async def test_channel_binding_refuses_a_server_without_tls(open_services):
    async def decline(reader, writer):
        await reader.readexactly(8)
        writer.write(b"N")
        writer.close()

    async with await asyncio.start_server(decline, "127.0.0.1", 0) as server:
        port = server.sockets[0].getsockname()[1]
        with pytest.raises(CannotStart, match="Turn its TLS on"):
            await open_services(f"postgresql://me@127.0.0.1:{port}/x?channel_binding=require")


@pytest.mark.parametrize("where", ["/x?", "/x?host={folder}&", "127.0.0.1/x?host={folder}&"])
def test_channel_binding_refuses_a_socket(where, tmp_path):
    with pytest.raises(CannotStart, match="needs its name"):
        Database(f"postgresql://me@{where.format(folder=tmp_path)}channel_binding=require")


@pytest.mark.parametrize(
    ("query", "said"),
    [
        ("sslmode=disable", "no encryption"),
        ("sslmode=verify-full&sslrootcert={folder}/stranger.crt", "certificate verify failed"),
        ("sslmode=verify-full&sslrootcert=system", "certificate verify failed"),
        ("sslmode=sometimes", "sslmode"),
        ("channel_binding=required", "Write require"),
        ("channel_binding=require&sslrootcert=nope.crt", "Check that sslrootcert"),
        ("channel_binding=require&sslcrl=nope.crl", "Check .* sslcrl"),
        ("channel_binding=require&ssl_min_protocol_version=new", "Write TLSv1.2"),
        ("connect_timeout=soon", "connect_timeout"),
        ("colour=red", "colour.*\n.*Take it out"),
        ("sslrootcert=system&sslcert=nope.crt", "Check sslcert"),
    ],
)
async def test_a_url_that_cannot_be_honoured_is_explained(query, said, tls_server, open_services):
    with pytest.raises(CannotStart, match=said) as refusal:
        await open_services(
            f"{tls_server.url('postgres')}?{query.format(folder=tls_server.folder)}"
        )
    assert PASSWORD not in str(refusal.value)


async def test_a_wrong_password_is_told_how_compose_cuts_one(tls_server, open_services):
    with pytest.raises(CannotStart, match="single quotes"):
        await open_services(tls_server.url("postgres").replace(PASSWORD, PASSWORD[:3]))


async def test_processes_start_and_play_through_pgbouncer(pooled_url, open_services):
    first, second = await asyncio.gather(open_services(pooled_url), open_services(pooled_url))
    await open_fight(first)
    await asyncio.gather(
        *(wound(first) for _ in range(10)),
        *(second.database.write(row(key)) for key in range(10)),
        *(keys(each.database) for each in (first, second) * 10),
    )
    assert await wounds(second) == 10 and await keys(first.database) == list(range(10))


async def test_a_lock_is_not_waited_on_for_ever_through_pgbouncer(
    pooled_url, open_services, monkeypatch
):
    holder = (await open_services(pooled_url)).database
    monkeypatch.setattr("bot.storage.database._LOCK_SECONDS", 1)
    database = (await open_services(pooled_url)).database
    async with holder.writer.begin() as connection:
        await connection.execute(text("LOCK TABLE synced"))
        with pytest.raises(StorageFault, match=r"is locked .* nothing was changed"):
            await asyncio.wait_for(database.write(row(1)), 60)


async def test_a_commit_whose_answer_is_lost_is_not_said_to_have_changed_nothing(
    managed_url, open_services, monkeypatch
):
    services = await open_services(managed_url)
    await open_fight(services)
    dialect = services.database.engine.dialect
    commit = dialect.do_commit

    def commit_unanswered(connection):
        commit(connection)
        raise ConnectionResetError

    with monkeypatch.context() as patch:
        patch.setattr(dialect, "do_commit", commit_unanswered)
        with pytest.raises(StorageFault, match="may or may not have been saved"):
            await wound(services)
    assert await wounds(services) == 1
    await wound(services)
    assert await wounds(services) == 2


@pytest.mark.parametrize(
    ("condition", "raised", "said"),
    [
        ("unique_violation", Conflict, None),
        ("lock_not_available", StorageFault, "is locked"),
        ("deadlock_detected", StorageFault, "is locked"),
        ("disk_full", StorageFault, "is out of space"),
        ("read_only_sql_transaction", StorageFault, "is read-only"),
        ("io_error", StorageFault, "its disk"),
    ],
)
async def test_an_error_is_known_in_any_language(
    managed_url, open_services, condition, raised, said
):
    database = (await open_services(managed_url)).database
    failing = text(f"DO $$ BEGIN RAISE {condition} USING MESSAGE = 'Fehler'; END $$")
    with pytest.raises(raised, match=said):
        await database.write(Write(failing))

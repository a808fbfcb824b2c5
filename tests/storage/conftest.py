"""A PostgreSQL that insists on TLS and a password, as managed ones do, and PgBouncer before it."""

import os
import shutil
import signal
import socket
import subprocess
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple
from uuid import uuid4

import pytest

PASSWORD = "hunter2"
# Neither server will run as root.
USER = "nobody" if hasattr(os, "geteuid") and os.geteuid() == 0 else None


class Server(NamedTuple):
    folder: Path
    port: int

    def url(self, name):
        return f"postgresql://boxcars:{PASSWORD}@127.0.0.1:{self.port}/{name}"

    def new_database(self):
        name = f"test_{uuid4().hex}"
        creating = [program("psql"), "-Xc", f"CREATE DATABASE {name}", self.url("postgres")]
        subprocess.run(creating, check=True)
        return name


def program(name):
    debian = sorted(Path("/usr/lib/postgresql").glob("*/bin"), reverse=True)
    path = os.pathsep.join(map(str, [*debian, os.environ["PATH"], "/usr/sbin"]))
    return shutil.which(name, path=path) or pytest.skip(f"{name} is not installed")


def run(folder, name, *arguments):
    subprocess.run([program(name), *arguments], cwd=folder, user=USER, check=True)


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


@contextmanager
def serving(folder, ready, stop, name, *arguments):
    command = [program(name), *arguments]
    with subprocess.Popen(
        command, cwd=folder, user=USER, stderr=subprocess.PIPE, text=True
    ) as child:
        try:
            assert any(ready in line for line in child.stderr), f"{name} did not start"
            yield
        finally:
            child.send_signal(stop)


@pytest.fixture(scope="session")
def tls_server():
    pytest.importorskip("asyncpg")
    with TemporaryDirectory() as name:
        folder, port = Path(name), free_port()
        if USER:
            shutil.chown(folder, USER)
        (folder / "password").write_text(PASSWORD)
        for each in ("server", "stranger"):
            request = (
                "req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -subj /CN=test "
                f"-addext subjectAltName=IP:127.0.0.1 -keyout {each}.key -out {each}.crt"
            )
            run(folder, "openssl", *request.split())
        setup = "-D data -U boxcars --pwfile password -A scram-sha-256 -E UTF8 --no-locale -N"
        run(folder, "initdb", *setup.split())
        (folder / "data/pg_hba.conf").write_text("hostssl all all 127.0.0.1/32 scram-sha-256")
        options = (
            f"-D data -h 127.0.0.1 -p {port} -F -l --unix_socket_directories= "
            "--ssl_cert_file=../server.crt --ssl_key_file=../server.key --log_min_messages=log"
        )
        with serving(folder, "ready to accept", signal.SIGINT, "postgres", *options.split()):
            yield Server(folder, port)


@pytest.fixture(scope="session")
def pgbouncer(tls_server):
    folder, port = tls_server.folder, free_port()
    (folder / "users").write_text(f'"boxcars" "{PASSWORD}"\n')
    # Round robin gives a client's next transaction to another server connection.
    (folder / "pgbouncer.ini").write_text(f"""
[databases]
* = host=127.0.0.1 port={tls_server.port}
[pgbouncer]
listen_addr = 127.0.0.1
listen_port = {port}
unix_socket_dir =
auth_type = scram-sha-256
auth_file = users
pool_mode = transaction
default_pool_size = 4
server_round_robin = 1
server_tls_sslmode = require
client_tls_sslmode = require
client_tls_cert_file = server.crt
client_tls_key_file = server.key
log_connections = 0
log_disconnections = 0
""")
    with serving(folder, "process up", signal.SIGQUIT, "pgbouncer", "pgbouncer.ini"):
        yield Server(folder, port)


@pytest.fixture
def managed_url(tls_server):
    return tls_server.url(tls_server.new_database())


@pytest.fixture
def pooled_url(tls_server, pgbouncer):
    return pgbouncer.url(tls_server.new_database()) + "?sslmode=require"

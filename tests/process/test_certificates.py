"""A Discord whose certificate this machine does not trust."""

import shutil
import ssl
import subprocess

import pytest

from tests.standin.server import StandIn


@pytest.fixture
def certificate(tmp_path):
    if not shutil.which("openssl"):
        pytest.skip("There is no openssl to make a certificate")
    request = (
        "openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -subj /CN=test "
        "-addext subjectAltName=IP:127.0.0.1 -keyout server.key -out server.crt"
    )
    subprocess.run(request.split(), cwd=tmp_path, check=True, capture_output=True)
    return tmp_path / "server.crt"


@pytest.fixture
async def discord(certificate):
    tls = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    tls.load_cert_chain(certificate, certificate.with_suffix(".key"))
    async with StandIn().serving(tls) as server:
        yield server


@pytest.mark.parametrize("command", ["run", "doctor"])
async def test_the_failure_is_named_with_its_remedies(host, command):
    process = await host.spawn(("bot", command), test_scheme="https")
    assert await process.exit_code() == 1
    for words in ("cannot verify (self", "Install Certificates", "Windows", "SSL_CERT_FILE"):
        assert words in process.log


async def test_the_remedy_for_a_proxy_works(host, certificate):
    process = await host.spawn(("bot", "doctor"), test_scheme="https", ssl_cert_file=certificate)
    await process.exit_code()
    assert "Token: accepted" in process.log and "cannot verify" not in process.log

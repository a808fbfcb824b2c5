"""An engine for PostgreSQL, from the URLs that hosts give out, direct or through a pooler."""

import ssl
from typing import Any
from urllib.parse import urlencode

from sqlalchemy import URL, Connection, event
from sqlalchemy.ext.asyncio import AsyncEngine, create_async_engine

from bot.errors import CannotStart

# asyncpg reads these from a DSN, but SQLAlchemy would pass them as keywords.
_IN_DSN = (
    "application_name",
    "options",
    "ssl_max_protocol_version",
    "ssl_min_protocol_version",
    "sslcert",
    "sslcrl",
    "sslkey",
    "sslmode",
    "sslnegotiation",
    "sslpassword",
    "sslrootcert",
)
# asyncpg knows none of these. All but the first two tune other clients.
_NOT_FOR_ASYNCPG = (
    "channel_binding",
    "connect_timeout",
    "connection_limit",
    "keepalives",
    "keepalives_count",
    "keepalives_idle",
    "keepalives_interval",
    "pgbouncer",
    "pool_timeout",
    "supa",
)
_OR_UNVERIFIED = "If you trust the way to it, take channel_binding out of the URL instead."


def open_postgres(url: URL, lock_seconds: int) -> AsyncEngine:
    try:
        engine = create_async_engine(
            url.difference_update_query(_IN_DSN + _NOT_FOR_ASYNCPG),
            hide_parameters=True,
            pool_pre_ping=True,
            connect_args=_arguments(url),
        )
    except ImportError:
        raise CannotStart(
            'PostgreSQL needs its driver.\nInstall it with: pip install ".[postgres]"'
        ) from None
    except OSError as error:
        raise CannotStart(
            f"A certificate could not be read: {error}\n"
            "Check sslcert, sslkey, sslpassword and sslcrl in the URL."
        ) from None

    @event.listens_for(engine.sync_engine, "begin")
    def begin(connection: Connection) -> None:
        # The timeout is set in each transaction, since a pooler refuses it at start-up, and would
        # pass a session's setting to other clients.
        connection.exec_driver_sql(f"SET LOCAL lock_timeout = '{lock_seconds}s'")

    return engine


def tls_advice(url: URL, error: Exception) -> str | None:
    """Returns what to write in the URL, if the error is that its server could not be verified."""
    if url.get_backend_name() != "postgresql":
        return None
    if isinstance(error, ssl.SSLCertVerificationError):
        return (
            "The server could not be verified. In the URL, use the host name on its certificate, "
            "and write sslrootcert=FILE, where FILE is its authority's certificate from your host."
        )
    if "sslrootcert" in url.query and isinstance(error, FileNotFoundError | ssl.SSLError):
        return "Check that sslrootcert, and any other file in the URL, is there and in PEM form."
    # The driver raises this very class, and no subclass, when a server declines TLS.
    if _asks_for_binding(url) and type(error) is ConnectionError:
        return f"A server without TLS cannot be verified. Turn its TLS on. {_OR_UNVERIFIED}"
    return None


def _asks_for_binding(url: URL) -> bool:
    return "require" in url.normalized_query.get("channel_binding", ())


def _arguments(url: URL) -> dict[str, Any]:
    given = {name: values[-1] for name, values in url.normalized_query.items()}
    dsn = {name: given[name] for name in _IN_DSN if name in given}
    seconds = given.get("connect_timeout", "10")
    if not seconds.isdecimal():
        raise CannotStart("The URL's connect_timeout is not a number.\nGive it in whole seconds.")
    arguments: dict[str, Any] = {
        "timeout": int(seconds) or None,
        # Behind a pooler each transaction may meet another server, so no statement is kept.
        "statement_cache_size": 0,
        "prepared_statement_cache_size": 0,
        "prepared_statement_name_func": lambda: "",
    }
    if given.get("channel_binding", "prefer") not in ("require", "prefer", "disable"):
        raise CannotStart(
            "The URL's channel_binding is not known.\nWrite require, prefer or disable."
        )
    if _asks_for_binding(url):
        # The driver has no channel binding, so the server proves who it is by its certificate.
        _refuse_a_socket(url)
        dsn.setdefault("sslrootcert", "system")
        # As an argument, this outranks both `sslmode` and `ssl` in the URL.
        arguments["ssl"] = "verify-full"
    if dsn.get("sslrootcert") == "system":
        arguments["ssl"] = _system_context(dsn)
    return arguments | {"dsn": f"postgresql://?{urlencode(dsn)}"}


def _refuse_a_socket(url: URL) -> None:
    """Refuses a URL that may lead to a Unix socket, on which the driver never uses TLS."""
    hosts = ",".join(url.normalized_query.get("host", [url.host or ""])).split(",")
    if any(not host or host.startswith("/") for host in hosts):
        raise CannotStart(
            "With channel_binding=require the server must be verified, which needs its name.\n"
            f"Write postgresql://user:password@host/name. {_OR_UNVERIFIED}"
        )


def _system_context(dsn: dict[str, str]) -> ssl.SSLContext:
    """Returns TLS settings that check a server against this machine's authorities.

    A driver that is given these ignores the URL's own, so those are applied here.
    """
    context = ssl.create_default_context()
    context.set_alpn_protocols(["postgresql"])
    if "sslcert" in dsn:
        context.load_cert_chain(dsn["sslcert"], dsn.get("sslkey"), dsn.get("sslpassword"))
    if "sslcrl" in dsn:
        context.load_verify_locations(dsn["sslcrl"])
        context.verify_flags |= ssl.VERIFY_CRL_CHECK_CHAIN
    if least := dsn.get("ssl_min_protocol_version"):
        context.minimum_version = _tls_version(least)
    if most := dsn.get("ssl_max_protocol_version"):
        context.maximum_version = _tls_version(most)
    return context


def _tls_version(name: str) -> ssl.TLSVersion:
    try:
        return ssl.TLSVersion[name.replace(".", "_")]
    except KeyError:
        raise CannotStart(
            f"The URL's TLS version, {name}, is not known.\nWrite TLSv1.2 or TLSv1.3."
        ) from None

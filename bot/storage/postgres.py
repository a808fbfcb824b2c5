"""An engine for PostgreSQL, from the URLs that hosts give out, direct or through a pooler."""

import logging
import ssl
from typing import Any
from urllib.parse import urlencode

from sqlalchemy import URL, Connection, event
from sqlalchemy.ext.asyncio import AsyncEngine, create_async_engine

from bot.errors import CannotStart

log = logging.getLogger(__name__)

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
            f"The client certificate could not be read: {error}\n"
            "Check sslcert, sslkey and sslpassword in the URL."
        ) from None

    @event.listens_for(engine.sync_engine, "begin")
    def begin(connection: Connection) -> None:
        # The timeout is set in each transaction, since a pooler refuses it at start-up, and would
        # pass a session's setting to other clients.
        connection.exec_driver_sql(f"SET LOCAL lock_timeout = '{lock_seconds}s'")

    return engine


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
    if dsn.get("sslrootcert") == "system":
        arguments["ssl"] = context = ssl.create_default_context()
        if "sslcert" in dsn:
            context.load_cert_chain(dsn["sslcert"], dsn.get("sslkey"), dsn.get("sslpassword"))
    elif given.get("channel_binding") == "require" and dsn.get("sslmode") != "verify-full":
        if dsn.get("sslmode") != "verify-ca":
            dsn["sslmode"] = "require"
        log.warning(
            "The PostgreSQL driver has no channel binding. The connection is encrypted; to check "
            "the server's identity too, put sslmode=verify-full&sslrootcert=system in the URL."
        )
    return arguments | {"dsn": f"postgresql://?{urlencode(dsn)}"}

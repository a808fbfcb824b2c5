"""`boxcars run`: the bot as a process, with its log and its exit code."""

import asyncio
import logging
import signal
import sys
import time
from contextlib import suppress
from typing import NoReturn

from bot.app import serve
from bot.config import read_settings
from bot.errors import CannotStart
from bot.storage.lock import sole_use


def run_bot(stay: bool) -> None:
    _start_logging()
    with suppress(KeyboardInterrupt):
        try:
            settings = read_settings()
            with sole_use(settings.database_url):
                asyncio.run(serve(settings))
        except CannotStart as error:
            if stay and "DISCORD_TOKEN" in str(error):
                _wait_to_be_stopped(error)
            sys.exit(str(error))


def _start_logging() -> None:
    logging.basicConfig(
        level=logging.WARNING, format="%(asctime)s %(levelname)s %(name)s: %(message)s"
    )
    logging.getLogger("bot").setLevel(logging.INFO)


def _wait_to_be_stopped(error: CannotStart) -> NoReturn:
    """Prints the error, and sleeps until the process is stopped.

    Docker restarts on any exit code. That mends an outage, but never a bad token.
    """
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    print(f"{error}\nWaiting to be stopped. Mend that, then start it again.", file=sys.stderr)
    while True:
        time.sleep(3600)

"""`python -m tests.released.killed URL WORDS`: an upgrade that dies after running such SQL."""

import asyncio
import os
import sys

from sqlalchemy import event

from bot.storage.database import Database
from bot.storage.migrate import migrate

KILLED = 9

if __name__ == "__main__":
    _, url, words = sys.argv
    database = Database(url)

    @event.listens_for(database.engine.sync_engine, "after_cursor_execute")
    def die(connection, cursor, statement, *rest):
        if words in statement:
            os._exit(KILLED)

    asyncio.run(migrate(database))

"""The digest of the commands, here and on Discord, as the last sync left them."""

from sqlalchemy import select

from bot.storage.database import Database, Write
from bot.storage.tables import synced


async def last_synced(database: Database, application_id: int) -> str | None:
    query = select(synced.c.digest).where(synced.c.application_id == application_id)
    return next((digest for (digest,) in await database.read(query)), None)


async def note_synced(database: Database, application_id: int, digest: str) -> None:
    row = {"application_id": application_id, "digest": digest}
    await database.write(Write(database.upsert(synced, "digest"), row))

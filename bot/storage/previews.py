"""The stat lines that wait for their owner to accept or mend them."""

from sqlalchemy import delete, select

from bot import limits
from bot.storage.database import Database, Write
from bot.storage.tables import previews

_SECONDS_KEPT = limits.PREVIEW_DAYS.most * 24 * 3600


async def read_preview(database: Database, user_id: int, key: int, now: int) -> str | None:
    """Returns one of a user's previews, still encoded, or None if it has gone or is too old."""
    query = select(previews.c.pending).filter_by(user_id=user_id, key=key)
    rows = await database.read(query.where(previews.c.at > now - _SECONDS_KEPT))
    return rows[0][0] if rows else None


def saving(database: Database, user_id: int, key: int, now: int, pending: str) -> list[Write]:
    """Returns the writes that keep a preview, and drop the user's oldest beyond the limit."""
    row = {"user_id": user_id, "key": key, "at": now, "pending": pending}
    others = previews.c.user_id == user_id, previews.c.key != key
    # A key is an interaction's id, and those grow with time.
    newest = select(previews.c.key).where(*others).order_by(previews.c.key.desc())
    is_surplus = previews.c.key.not_in(newest.limit(limits.PREVIEWS.most - 1))
    return [
        Write(database.upsert(previews, "at", "pending"), row),
        Write(delete(previews).where(*others, is_surplus)),
    ]


def deleting(user_id: int, key: int) -> Write:
    return Write(delete(previews).filter_by(user_id=user_id, key=key))


def deleting_expired(now: int) -> Write:
    return Write(delete(previews).where(previews.c.at <= now - _SECONDS_KEPT))

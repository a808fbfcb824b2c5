"""What a channel keeps: the table options that its new parties start with, and its tracker."""

from sqlalchemy import bindparam, select, update

from bot.rules import Options
from bot.storage.codec import OPTIONS, TRACKER, Posted
from bot.storage.database import Database, Write
from bot.storage.tables import channels

_READ = select(channels.c.options, channels.c.tracker, channels.c.last_deleted).where(
    channels.c.id == bindparam("channel")
)
_UPDATE = update(channels).where(channels.c.id == bindparam("channel"))


async def read_channel(database: Database, channel_id: int) -> tuple[Options | None, Posted, int]:
    """Returns its starting options, its tracker and the number of its last deleted fight."""
    for options, tracker, deleted in await database.read(_READ, channel=channel_id):
        return OPTIONS.load(options), TRACKER.load(tracker) if tracker else Posted(), deleted or 0
    return None, Posted(), 0


def setting_options(
    database: Database,
    channel_id: int,
    guild_id: int | None,
    parent_id: int | None,
    options: Options,
) -> Write:
    row = {
        "id": channel_id,
        "guild_id": guild_id,
        "parent_id": parent_id,
        "options": OPTIONS.dump(options),
    }
    return Write(database.upsert(channels, "options", "parent_id"), row)


def listing(database: Database, channel_id: int, guild_id: int | None) -> Write:
    """Returns the write that records a channel and its server, unless it is already stored.

    It lets a party whose fights are all in threads be deleted with its server.
    """
    row = {"id": channel_id, "guild_id": guild_id, "options": OPTIONS.dump(Options())}
    return Write(database.upsert(channels), row)


def setting_tracker(channel_id: int, posted: Posted) -> Write:
    return Write(_UPDATE, {"channel": channel_id, "tracker": TRACKER.dump(posted)})

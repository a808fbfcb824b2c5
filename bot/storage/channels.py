"""What a channel keeps: the table options that its new parties start with, and its tracker."""

from typing import NamedTuple

from sqlalchemy import bindparam, select, update

from bot.rules import Options
from bot.storage.codec import OPTIONS, TRACKER, Posted
from bot.storage.database import Database, Write
from bot.storage.tables import changes, channels

_READ = select(channels.c.options, channels.c.tracker, channels.c.last_deleted).where(
    channels.c.id == bindparam("channel")
)
_UPDATE = update(channels).where(channels.c.id == bindparam("channel"))
_LAST_AT = (
    select(changes.c.at)
    .where(changes.c.channel_id == channels.c.id, changes.c.fight > 0)
    .order_by(changes.c.fight.desc(), changes.c.version.desc())
    .limit(1)
    .scalar_subquery()
)
_PLAYED = select(channels.c.id, channels.c.parent_id, channels.c.guild_id, _LAST_AT)


class Played(NamedTuple):
    channel_id: int
    family_id: int
    guild_id: int
    at: int  # The time of its latest fight's last command.


async def read_channel(database: Database, channel_id: int) -> tuple[Options | None, Posted, int]:
    """Returns its starting options, its tracker and the number of its last deleted fight."""
    for options, tracker, deleted in await database.read(_READ, channel=channel_id):
        return OPTIONS.load(options), TRACKER.load(tracker) if tracker else Posted(), deleted or 0
    return None, Posted(), 0


async def last_played(database: Database) -> list[Played]:
    """Returns each channel of a server that has had a fight."""
    return [
        Played(channel_id, parent_id or channel_id, guild_id, at)
        for channel_id, parent_id, guild_id, at in await database.read(_PLAYED)
        if guild_id and at
    ]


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

"""What a channel keeps between fights: its table options, and where its tracker is."""

from typing import NamedTuple

from sqlalchemy import bindparam, select, update

from bot.rules import Options
from bot.storage.codec import OPTIONS, TRACKER, Posted
from bot.storage.database import Database, Write
from bot.storage.tables import channels

_READ = select(
    channels.c.options, channels.c.trust_party, channels.c.tracker, channels.c.last_deleted
).where(channels.c.id == bindparam("channel"))
_UPDATE = update(channels).where(channels.c.id == bindparam("channel"))


class Table(NamedTuple):
    """The rules that a channel plays by."""

    options: Options = Options()
    trust_party: int | None = None  # Only this party's GM may turn `trust` back to `players`.


async def read_channel(database: Database, channel_id: int) -> tuple[Table | None, Posted, int]:
    """Returns a channel's table if it has one, its tracker, and its highest deleted fight, or 0."""
    for options, trust_party, tracker, deleted in await database.read(_READ, channel=channel_id):
        posted = TRACKER.load(tracker) if tracker else Posted()
        return Table(OPTIONS.load(options), trust_party), posted, deleted or 0
    return None, Posted(), 0


def setting_table(
    database: Database, channel_id: int, guild_id: int | None, parent_id: int | None, table: Table
) -> Write:
    row = {
        "id": channel_id,
        "guild_id": guild_id,
        "parent_id": parent_id,
        "options": OPTIONS.dump(table.options),
        "trust_party": table.trust_party,
    }
    return Write(database.upsert(channels, "options", "trust_party", "parent_id"), row)


def listing(database: Database, channel_id: int, guild_id: int | None) -> Write:
    """Returns the write that records a channel and its server, unless it is already stored.

    It lets a party whose fights are all in threads be deleted with its server.
    """
    row = {"id": channel_id, "guild_id": guild_id, "options": OPTIONS.dump(Options())}
    return Write(database.upsert(channels), row)


def setting_tracker(channel_id: int, posted: Posted) -> Write:
    return Write(_UPDATE, {"channel": channel_id, "tracker": TRACKER.dump(posted)})

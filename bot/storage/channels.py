"""What a channel keeps between fights: its table options, and where its tracker is."""

from msgspec import Struct
from sqlalchemy import bindparam, select, update

from bot.engine.options import Options
from bot.storage.codec import OPTIONS, Codec
from bot.storage.database import Database, Write
from bot.storage.tables import channels


class Posted(Struct, frozen=True):
    """The messages of a tracker, and the step that it was posted for."""

    message_ids: tuple[int, ...] = ()
    fight: int = 0
    step: int = 0


_POSTED = Codec(Posted)
_READ = select(channels.c.options, channels.c.tracker).where(channels.c.id == bindparam("channel"))
_UPDATE = update(channels).where(channels.c.id == bindparam("channel"))


async def read_channel(database: Database, channel_id: int) -> tuple[Options | None, Posted]:
    for options, tracker in await database.read(_READ, channel=channel_id):
        return OPTIONS.load(options), _POSTED.load(tracker) if tracker else Posted()
    return None, Posted()


def setting_options(
    database: Database, channel_id: int, guild_id: int | None, options: Options
) -> Write:
    row = {"id": channel_id, "guild_id": guild_id, "options": OPTIONS.dump(options)}
    return Write(database.upsert(channels, "options"), row)


def setting_tracker(channel_id: int, posted: Posted) -> Write:
    return Write(_UPDATE, {"channel": channel_id, "tracker": _POSTED.dump(posted)})

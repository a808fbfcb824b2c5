"""The servers that the bot is in or has left, and the channels that are stored for them."""

from sqlalchemy import delete, func, select

from bot.storage.database import Database, Write
from bot.storage.tables import changes, channels, departures, memberships


async def stored_guilds(database: Database) -> set[int]:
    rows = await database.read(select(channels.c.guild_id).distinct())
    return {guild_id for (guild_id,) in rows if guild_id}


async def joined_guilds(database: Database) -> set[int]:
    return {guild_id for (guild_id,) in await database.read(select(memberships.c.guild_id))}


async def departed_guilds(database: Database) -> dict[int, int]:
    return {row[0]: row[1] for row in await database.read(select(departures))}


async def guild_channels(database: Database) -> list[tuple[int, int]]:
    """Returns the id of each stored channel that is in a server, with that server's id."""
    rows = await database.read(select(channels.c.id, channels.c.guild_id))
    return [(channel_id, guild_id) for channel_id, guild_id in rows if guild_id]


async def last_change_where(database: Database, **columns: int) -> int:
    """Returns the time of the latest change in the channels that match `columns`, or 0."""
    here = select(channels.c.id).filter_by(**columns)
    query = select(func.max(changes.c.at)).where(changes.c.channel_id.in_(here))
    return (await database.read(query))[0][0] or 0


async def channels_where(database: Database, **columns: int) -> list[tuple[int, int | None]]:
    """Returns the id of each channel that matches `columns`, with its parent's if it has one."""
    rows = await database.read(select(channels.c.id, channels.c.parent_id).filter_by(**columns))
    return [(channel_id, parent_id) for channel_id, parent_id in rows]


def joining(database: Database, guild_id: int) -> list[Write]:
    return [Write(database.upsert(memberships), {"guild_id": guild_id}), staying(guild_id)]


def departing(database: Database, guild_id: int, at: int) -> list[Write]:
    return [
        Write(database.upsert(departures, "at"), {"guild_id": guild_id, "at": at}),
        Write(delete(memberships).filter_by(guild_id=guild_id)),
    ]


def staying(guild_id: int) -> Write:
    """Returns the write that deletes the record of the bot's leaving a server."""
    return Write(delete(departures).filter_by(guild_id=guild_id))

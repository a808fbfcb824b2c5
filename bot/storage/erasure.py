"""Deleting what is stored about a user, or about a server that has removed the bot."""

from sqlalchemy import bindparam, delete, select, update

from bot.storage.codec import EVENTS, FIGHT
from bot.storage.database import Database, Write
from bot.storage.tables import (
    changes,
    channels,
    departures,
    fights,
    macros,
    participants,
    rooms,
    sheets,
)

_REWRITE = update(changes).where(
    changes.c.channel_id == bindparam("channel"),
    changes.c.fight == bindparam("number"),
    changes.c.version == bindparam("row"),
)


async def fights_of(database: Database, user_id: int) -> list[tuple[int, int]]:
    query = select(participants.c.channel_id, participants.c.fight).where(
        participants.c.user_id == user_id
    )
    return [(channel_id, number) for channel_id, number in await database.read(query)]


async def scrubbing(database: Database, user_id: int, channel_id: int, number: int) -> list[Write]:
    """The writes that take a user's id out of every state and event of a fight."""
    rows = await database.read(
        select(changes.c.version, changes.c.state, changes.c.events).where(
            changes.c.channel_id == channel_id, changes.c.fight == number
        )
    )
    writes = []
    for version, state, events in rows:
        old = FIGHT.load(state), EVENTS.load(events)
        fight, happened = old[0].without(user_id), [each.without(user_id) for each in old[1]]
        if (fight, happened) != old:
            where = {"channel": channel_id, "number": number, "row": version}
            values = {"state": FIGHT.dump(fight), "events": EVENTS.dump(happened)}
            writes.append(Write(_REWRITE, where | values))
    listed = delete(participants).filter_by(user_id=user_id, channel_id=channel_id, fight=number)
    return [*writes, Write(listed)]


def deleting_saved(user_id: int) -> list[Write]:
    return [Write(delete(table).filter_by(user_id=user_id)) for table in (sheets, macros, rooms)]


async def stored_guilds(database: Database) -> dict[int, int | None]:
    """Each server with data, and when it removed the bot, if it has."""
    present = await database.read(select(channels.c.guild_id).distinct())
    gone = await database.read(select(departures.c.guild_id, departures.c.at))
    guilds: dict[int, int | None] = {guild_id: None for (guild_id,) in present if guild_id}
    return guilds | {guild_id: at for guild_id, at in gone}  # noqa: C416 - rows are not pairs to mypy


def departing(database: Database, guild_id: int, at: int) -> Write:
    return Write(database.upsert(departures), {"guild_id": guild_id, "at": at})


def returning(guild_id: int) -> Write:
    return Write(delete(departures).where(departures.c.guild_id == guild_id))


async def channels_of(database: Database, guild_id: int) -> list[int]:
    rows = await database.read(select(channels.c.id).where(channels.c.guild_id == guild_id))
    return [channel_id for (channel_id,) in rows]


def deleting_channel(channel_id: int) -> list[Write]:
    columns = (changes.c.channel_id, fights.c.channel_id, participants.c.channel_id, channels.c.id)
    return [Write(delete(column.table).where(column == channel_id)) for column in columns]

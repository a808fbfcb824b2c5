"""The schema. A change here needs a migration; `alembic check` holds the two together."""

from sqlalchemy import (
    BigInteger,
    Column,
    Integer,
    MetaData,
    Table,
    Text,
    UniqueConstraint,
)

metadata = MetaData(
    naming_convention={"ix": "ix_%(column_0_label)s", "uq": "uq_%(column_0_label)s"}
)

channels = Table(
    "channels",
    metadata,
    Column("id", BigInteger, primary_key=True, autoincrement=False),
    Column("guild_id", BigInteger, index=True),
    Column("options", Text, nullable=False),
    Column("tracker", Text),
)

# One row a fight, for finding it. What happened in it is in `changes`.
fights = Table(
    "fights",
    metadata,
    Column("id", Integer, primary_key=True),
    Column("channel_id", BigInteger, nullable=False),
    Column("number", Integer, nullable=False),
    Column("title", Text, nullable=False),
    UniqueConstraint("channel_id", "number"),
)

# One row a command, holding the whole state after it. The key stops a second writer.
changes = Table(
    "changes",
    metadata,
    Column("channel_id", BigInteger, primary_key=True, autoincrement=False),
    Column("fight", Integer, primary_key=True, autoincrement=False),
    Column("version", Integer, primary_key=True, autoincrement=False),
    Column("interaction_id", BigInteger, unique=True),
    Column("at", BigInteger, nullable=False),
    Column("label", Text, nullable=False),
    Column("basis", Integer, nullable=False),
    Column("previous", Integer),
    Column("state", Text, nullable=False),
    Column("events", Text, nullable=False),
)

# Every fight that holds a user's id, so that /forget can find them.
participants = Table(
    "participants",
    metadata,
    Column("user_id", BigInteger, primary_key=True, autoincrement=False),
    Column("channel_id", BigInteger, primary_key=True, autoincrement=False, index=True),
    Column("fight", Integer, primary_key=True, autoincrement=False),
)

sheets = Table(
    "sheets",
    metadata,
    Column("user_id", BigInteger, primary_key=True, autoincrement=False),
    Column("shelf", Text, primary_key=True),
    Column("key", Text, primary_key=True),
    Column("sheet", Text, nullable=False),
)

macros = Table(
    "macros",
    metadata,
    Column("user_id", BigInteger, primary_key=True, autoincrement=False),
    Column("key", Text, primary_key=True),
    Column("name", Text, nullable=False),
    Column("dice", Text, nullable=False),
)

rooms = Table(
    "rooms",
    metadata,
    Column("user_id", BigInteger, primary_key=True, autoincrement=False),
    Column("key", Text, primary_key=True),
    Column("name", Text, nullable=False),
    Column("monsters", Text, nullable=False),
    Column("notes", Text, nullable=False),
)

departures = Table(
    "departures",
    metadata,
    Column("guild_id", BigInteger, primary_key=True, autoincrement=False),
    Column("at", BigInteger, nullable=False),
)

# What Discord was last told, so that commands sync only when they change.
synced = Table(
    "synced",
    metadata,
    Column("application_id", BigInteger, primary_key=True, autoincrement=False),
    Column("digest", Text, nullable=False),
)

"""The schema. A change here needs a migration; `alembic check` holds the two together."""

import zlib

from sqlalchemy import (
    BigInteger,
    Column,
    Dialect,
    Index,
    Integer,
    LargeBinary,
    MetaData,
    Table,
    Text,
    TypeDecorator,
    UniqueConstraint,
    text,
)

# A document with fewer characters takes more time to compress than the space is worth.
_WORTH_PACKING = 1_500


class Packed(TypeDecorator[str]):
    """A column of compressed JSON.

    A fight repeats itself so much that a fast level of compression saves nearly all that can be
    saved.
    """

    impl = LargeBinary
    cache_ok = True

    @property
    def python_type(self) -> type[str]:
        return str

    def process_bind_param(self, value: str | None, dialect: Dialect) -> bytes | None:
        if value is None:
            return None
        is_plain = len(value) < _WORTH_PACKING and value.startswith("{")
        return value.encode() if is_plain else zlib.compress(value.encode(), 1)

    def process_result_value(self, value: bytes | None, dialect: Dialect) -> str | None:
        if value is None:
            return None
        # Short documents and those of format 1 are plain. No zlib stream begins with a brace.
        return (value if value.startswith(b"{") else zlib.decompress(value)).decode()


metadata = MetaData(
    naming_convention={"ix": "ix_%(column_0_label)s", "uq": "uq_%(column_0_label)s"}
)

channels = Table(
    "channels",
    metadata,
    Column("id", BigInteger, primary_key=True, autoincrement=False),
    Column("guild_id", BigInteger, index=True),
    Column("options", Text, nullable=False),  # Those that a new party here starts with.
    Column("tracker", Text),
    Column("parent_id", BigInteger, index=True),  # Only a thread has a parent.
    # This is the highest number of a deleted fight, which is never used again.
    Column("last_deleted", Integer),
)

# Each fight has one row, by which it is found. What happened in it is in `changes`.
fights = Table(
    "fights",
    metadata,
    Column("id", Integer, primary_key=True),
    Column("channel_id", BigInteger, nullable=False),
    Column("number", Integer, nullable=False),
    Column("title", Text, nullable=False),
    UniqueConstraint("channel_id", "number"),
)

# A query must say this in so many words, or SQLite will not use the index that it limits.
OF_CAMPS = text("fight < 0")

# Each command has one row, with the whole state after it. The key stops a second writer.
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
    Column("state", Packed, nullable=False),
    Column("events", Packed, nullable=False),
    # This serves an old fight's log, which needs the undos that reach back to it from any later
    # time.
    Index(
        "ix_changes_basis",
        "channel_id",
        "fight",
        "basis",
        sqlite_where=OF_CAMPS,
        postgresql_where=OF_CAMPS,
    ),
)

# This lists every fight that holds a user's id, so that /forget can find them.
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

# The name and the die have columns of their own, so that autocomplete reads no rows.
random_tables = Table(
    "random_tables",
    metadata,
    Column("user_id", BigInteger, primary_key=True, autoincrement=False),
    Column("key", Text, primary_key=True),
    Column("name", Text, nullable=False),
    Column("die", Text, nullable=False),
    Column("content", Text, nullable=False),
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

# Each row is a stat line or a table that waits for its owner, under the id of its interaction.
previews = Table(
    "previews",
    metadata,
    Column("user_id", BigInteger, primary_key=True, autoincrement=False),
    Column("key", BigInteger, primary_key=True, autoincrement=False),
    Column("at", BigInteger, nullable=False),
    Column("pending", Text, nullable=False),
)

# These are display names that the bot gave to characters, and what /forget will call them instead.
display_names = Table(
    "display_names",
    metadata,
    Column("user_id", BigInteger, primary_key=True, autoincrement=False),
    Column("name", Text, primary_key=True),
    Column("replacement", Text, nullable=False),
)

# The bot's user is in these servers. One that installed only the commands is never here.
memberships = Table(
    "memberships",
    metadata,
    Column("guild_id", BigInteger, primary_key=True, autoincrement=False),
)

departures = Table(
    "departures",
    metadata,
    Column("guild_id", BigInteger, primary_key=True, autoincrement=False),
    Column("at", BigInteger, nullable=False),
)

# This records what Discord was last told, so that commands sync only when they change.
synced = Table(
    "synced",
    metadata,
    Column("application_id", BigInteger, primary_key=True, autoincrement=False),
    Column("digest", Text, nullable=False),
)

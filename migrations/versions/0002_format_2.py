"""Format 2: a sheet becomes a document, and users keep macros"""

import json
from uuid import uuid4

import sqlalchemy as sa
from alembic import op

from bot.storage.codec import SHEET

revision = "0002"
down_revision = "0001"


def upgrade() -> None:
    op.drop_index("ix_seats_channel_id", "seats")
    op.rename_table("seats", "participants")
    op.create_index("ix_participants_channel_id", "participants", ["channel_id"])
    _structure_sheets()
    op.create_table(
        "macros",
        sa.Column("user_id", sa.BigInteger(), primary_key=True, autoincrement=False),
        sa.Column("key", sa.Text(), primary_key=True),
        sa.Column("name", sa.Text(), nullable=False),
        sa.Column("dice", sa.Text(), nullable=False),
    )


def _structure_sheets() -> None:
    """Now, and not as each is read: reading thousands of lines again would slow every command."""
    connection = op.get_bind()
    rewrite = sa.text(
        "UPDATE sheets SET stats = :sheet WHERE user_id = :user AND shelf = :shelf AND key = :key"
    )
    rows = connection.execute(sa.text("SELECT user_id, shelf, key, name, stats FROM sheets")).all()
    for user, shelf, key, name, line in rows:
        old = {"format": 1, "data": {"id": uuid4().hex, "name": name, "line": line}}
        sheet = SHEET.dump(SHEET.load(json.dumps(old)))
        connection.execute(rewrite, {"sheet": sheet, "user": user, "shelf": shelf, "key": key})
    with op.batch_alter_table("sheets") as sheets:
        sheets.drop_column("name")
        sheets.alter_column("stats", new_column_name="sheet")

"""Format 2: a sheet becomes a document, users keep macros and rooms, and parties last"""

import json
from collections import Counter
from uuid import uuid4

import sqlalchemy as sa
from alembic import op

from bot.engine.party import survivors
from bot.storage.codec import EVENTS, FIGHT, SHEET

revision = "0002"
down_revision = "0001"


def upgrade() -> None:
    op.drop_index("ix_seats_channel_id", "seats")
    op.rename_table("seats", "participants")
    op.create_index("ix_participants_channel_id", "participants", ["channel_id"])
    _structure_sheets()
    _found_parties()
    _link_threads()
    _make_changes_binary()
    with op.batch_alter_table("fights") as fights:
        fights.drop_index("ix_fights_family_id")
        for column in ("family_id", "gm_id", "has_players"):
            fights.drop_column(column)
    op.create_table(
        "macros",
        sa.Column("user_id", sa.BigInteger(), primary_key=True, autoincrement=False),
        sa.Column("key", sa.Text(), primary_key=True),
        sa.Column("name", sa.Text(), nullable=False),
        sa.Column("dice", sa.Text(), nullable=False),
    )
    op.create_table(
        "rooms",
        sa.Column("user_id", sa.BigInteger(), primary_key=True, autoincrement=False),
        sa.Column("key", sa.Text(), primary_key=True),
        *(sa.Column(name, sa.Text(), nullable=False) for name in ("name", "monsters", "notes")),
    )
    op.create_table(
        "display_names",
        sa.Column("user_id", sa.BigInteger(), primary_key=True, autoincrement=False),
        sa.Column("name", sa.Text(), primary_key=True),
        sa.Column("replacement", sa.Text(), nullable=False),
    )
    op.create_table(
        "memberships", sa.Column("guild_id", sa.BigInteger(), primary_key=True, autoincrement=False)
    )


def _link_threads() -> None:
    op.add_column("channels", sa.Column("parent_id", sa.BigInteger()))
    op.add_column("channels", sa.Column("last_deleted", sa.Integer()))
    op.create_index("ix_channels_parent_id", "channels", ["parent_id"])
    op.execute(
        """UPDATE channels SET parent_id = (
            SELECT max(family_id) FROM fights
            WHERE channel_id = channels.id AND family_id <> channel_id
        )"""
    )


def _make_changes_binary() -> None:
    """Old rows stay uncompressed, and are read as they are."""
    with op.batch_alter_table("changes") as changes:
        for name in ("state", "events"):
            using = f"convert_to({name}, 'UTF8')"
            changes.alter_column(name, type_=sa.LargeBinary(), postgresql_using=using)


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


def _found_parties() -> None:
    """Until now, a party was whoever had lived through a GM's last fight with players in it."""
    connection, numbers = op.get_bind(), Counter[int]()
    last = """SELECT family_id, channel_id, number FROM fights WHERE id IN (
        SELECT max(id) FROM fights WHERE has_players AND gm_id IS NOT NULL GROUP BY family_id, gm_id
    ) ORDER BY id"""
    head = """SELECT at, state FROM changes WHERE channel_id = :channel AND fight = :fight
        ORDER BY version DESC LIMIT 1"""
    found = """INSERT INTO changes (channel_id, fight, version, at, label, basis, state, events)
        VALUES (:family, :party, 1, :at, 'Party', 1, :state, :events)"""
    seat = "INSERT INTO participants (user_id, channel_id, fight) VALUES (:user, :family, :party)"
    enlist = """INSERT INTO channels (id, guild_id, options)
        SELECT :family, guild_id, :options FROM channels WHERE id = :channel
        ON CONFLICT DO NOTHING"""
    for family, channel, number in connection.execute(sa.text(last)).all():
        at, state = connection.execute(sa.text(head), {"channel": channel, "fight": number}).one()
        camp = survivors(FIGHT.load(state))
        numbers[family] -= 1
        party = {"family": family, "party": numbers[family]}
        values = {"at": at, "state": FIGHT.dump(camp), "events": EVENTS.dump([])}
        connection.execute(sa.text(found), party | values)
        listed = {"family": family, "channel": channel, "options": '{"format":1,"data":{}}'}
        connection.execute(sa.text(enlist), listed)
        for user in camp.users():
            connection.execute(sa.text(seat), party | {"user": user})

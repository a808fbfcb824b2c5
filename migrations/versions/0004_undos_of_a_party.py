"""Find the undos of a stretch of a party's history without reading the rest"""

import sqlalchemy as sa
from alembic import op

revision = "0004"
down_revision = "0003"


def upgrade() -> None:
    of_camps = sa.text("fight < 0")
    op.create_index(
        "ix_changes_basis",
        "changes",
        ["channel_id", "fight", "basis"],
        sqlite_where=of_camps,
        postgresql_where=of_camps,
    )

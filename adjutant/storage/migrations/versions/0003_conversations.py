"""The log of turns, users' feedback, the working trackers and the server's secrets."""

import sqlalchemy as sa
from alembic import op

revision = "0003"
down_revision = "0002"


def upgrade() -> None:
    op.create_table(
        "turns",
        sa.Column("id", sa.Integer, primary_key=True),
        *(sa.Column(name, sa.Text, nullable=False) for name in ("project", "conversation", "channel", "text", "kind")),
        sa.Column("at", sa.DateTime, nullable=False),
        sa.Column("rejected", sa.Boolean, nullable=False),
        sa.Column("reply", sa.Text, nullable=False),
        sqlite_autoincrement=True,
    )
    op.create_index("turns_by_conversation", "turns", ["conversation", "id"])
    op.create_index("turns_by_time", "turns", ["project", "at"])
    op.create_table(
        "feedback",
        sa.Column("turn_id", sa.Integer, sa.ForeignKey("turns.id", ondelete="CASCADE"), primary_key=True),
        sa.Column("helpful", sa.Boolean, nullable=False),
    )
    op.create_table(
        "trackers",
        sa.Column("conversation", sa.Text, primary_key=True),
        sa.Column("project", sa.Text, nullable=False),
        sa.Column("at", sa.DateTime, nullable=False),
        sa.Column("events", sa.Text, nullable=False),
    )
    op.create_table(
        "secrets", sa.Column("name", sa.Text, primary_key=True), sa.Column("value", sa.Text, nullable=False)
    )

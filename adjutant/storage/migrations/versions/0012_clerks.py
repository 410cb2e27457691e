"""Clerks' accounts and sessions, the record of what they did, and how their uploads are going."""

import sqlalchemy as sa
from alembic import op

revision = "0012"
down_revision = "0011"


def upgrade() -> None:
    op.create_table(
        "clerks",
        sa.Column("key", sa.Text, primary_key=True),
        *(sa.Column(name, sa.Text, nullable=False) for name in ("name", "password")),
        *(sa.Column(name, sa.Boolean, nullable=False) for name in ("administrator", "disabled", "temporary")),
        sa.Column("signed_in", sa.DateTime),
    )
    op.create_table(
        "clerk_sessions",
        sa.Column("digest", sa.Text, primary_key=True),
        sa.Column("clerk", sa.Text, sa.ForeignKey("clerks.key", ondelete="CASCADE")),
        sa.Column("began", sa.DateTime, nullable=False),
    )
    op.create_table(
        "clerk_actions",
        sa.Column("id", sa.Text, primary_key=True),
        sa.Column("at", sa.DateTime, nullable=False),
        *(sa.Column(name, sa.Text, nullable=False) for name in ("clerk", "action", "subject")),
    )
    op.create_index("clerk_actions_by_time", "clerk_actions", ["at"])
    op.create_table(
        "uploads",
        *(sa.Column(name, sa.Text, primary_key=True) for name in ("clerk", "id")),
        *(sa.Column(name, sa.Text, nullable=False) for name in ("file", "state", "detail")),
        *(sa.Column(name, sa.DateTime, nullable=False) for name in ("began", "heard")),
    )

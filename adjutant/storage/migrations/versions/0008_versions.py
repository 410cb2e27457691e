"""Replaced and removed documents, kept for a time so that the change can be undone."""

import sqlalchemy as sa
from alembic import op

revision = "0008"
down_revision = "0007"


def upgrade() -> None:
    op.create_table(
        "versions",
        sa.Column("id", sa.Integer, primary_key=True),
        sa.Column("document_id", sa.Integer, sa.ForeignKey("documents.id", ondelete="SET NULL")),
        sa.Column("reason", sa.Text, nullable=False),
        sa.Column("successor", sa.Text),
        sa.Column("retired", sa.DateTime, nullable=False),
        sqlite_autoincrement=True,
    )

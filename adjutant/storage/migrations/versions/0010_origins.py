"""For a turn of LINE or Telegram: keyed hashes of its message and, in a group, of its user."""

import sqlalchemy as sa
from alembic import op

revision = "0010"
down_revision = "0009"


def upgrade() -> None:
    op.create_table(
        "origins",
        sa.Column("turn_id", sa.Integer, sa.ForeignKey("turns.id", ondelete="CASCADE"), primary_key=True),
        sa.Column("message", sa.Text),
        sa.Column("member", sa.Text),
    )
    op.create_index("origins_by_message", "origins", ["message"])

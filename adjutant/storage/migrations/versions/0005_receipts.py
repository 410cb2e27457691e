"""What the messaging connectors have already done, and must not do again."""

import sqlalchemy as sa
from alembic import op

revision = "0005"
down_revision = "0004"


def upgrade() -> None:
    op.create_table("receipts", sa.Column("digest", sa.Text, primary_key=True), sa.Column("expires", sa.DateTime))
    op.create_index("receipts_by_expiry", "receipts", ["expires"])

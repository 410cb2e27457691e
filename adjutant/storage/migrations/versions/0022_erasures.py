"""A mark of the last erasure, by which every instance knows to clear its own home folder."""

import sqlalchemy as sa
from alembic import op

revision = "0022"
down_revision = "0021"


def upgrade() -> None:
    op.create_table("last_erasure", sa.Column("token", sa.Text, primary_key=True))

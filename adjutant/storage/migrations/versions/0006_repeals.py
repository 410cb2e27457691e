"""With each edition, the regulations known to be repealed, so that an older export cannot bring one back."""

import sqlalchemy as sa
from alembic import op

revision = "0006"
down_revision = "0005"


def upgrade() -> None:
    op.add_column("editions", sa.Column("repeals", sa.JSON))

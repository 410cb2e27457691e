"""Every turn adds up the entries' stamps, which would otherwise mean reading past all their texts."""

from alembic import op

revision = "0021"
down_revision = "0020"


def upgrade() -> None:
    op.create_index("entries_by_stamp", "entries", ["stamp", "id"])

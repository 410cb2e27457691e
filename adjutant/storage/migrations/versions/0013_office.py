"""The office's contact details, and the questions left for a person."""

import sqlalchemy as sa
from alembic import op

revision = "0013"
down_revision = "0012"


def upgrade() -> None:
    op.create_table(
        "office", sa.Column("name", sa.Text, primary_key=True), sa.Column("details", sa.Text, nullable=False)
    )
    op.create_table(
        "left_questions",
        sa.Column("id", sa.Integer, primary_key=True),
        sa.Column("turn_id", sa.Integer, sa.ForeignKey("turns.id", ondelete="CASCADE"), nullable=False),
        *(sa.Column(name, sa.Text, nullable=False) for name in ("project", "conversation", "channel", "text", "state")),
        *(sa.Column(name, sa.DateTime, nullable=False) for name in ("at", "due")),
        *(sa.Column(name, sa.Text) for name in ("address", "answer", "clerk", "retry_key", "fault")),
        *(sa.Column(name, sa.DateTime) for name in ("handled", "push_from", "push_at", "announce_at")),
        sqlite_autoincrement=True,
    )
    op.create_index("left_questions_by_turn", "left_questions", ["turn_id"])
    op.create_index("left_questions_by_conversation", "left_questions", ["conversation"])
    op.create_index("left_questions_by_state", "left_questions", ["project", "state"])

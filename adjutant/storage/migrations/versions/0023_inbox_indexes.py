"""Indexes of the few turns that the console's inbox lists, so that it need not read all the others.

A database uses such an index only for a query that repeats its condition, which `conversations/log.py` does.
"""

import sqlalchemy as sa
from alembic import op

revision = "0023"
down_revision = "0022"


def upgrade() -> None:
    declined = """kind = 'no_answer' OR rejected OR reply LIKE '%"referral": "no_answer"%'"""
    _index("turns_declined_or_rejected", "turns", "at", declined)
    _index("turns_taking_an_entry", "turns", "at", """reply LIKE '%"entry_taken": "%'""")
    _index("feedback_unhelpful", "feedback", "turn_id", "NOT helpful")


def _index(name: str, table: str, column: str, condition: str) -> None:
    op.create_index(name, table, [column], sqlite_where=sa.text(condition), postgresql_where=sa.text(condition))

"""Clerks' accounts and sessions, and the record of what they did."""

revision = "0012"
down_revision = "0011"


def upgrade() -> None:
    pass

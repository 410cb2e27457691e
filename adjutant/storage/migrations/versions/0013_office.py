"""The office's contact details, and the questions left for a person."""

revision = "0013"
down_revision = "0012"


def upgrade() -> None:
    pass

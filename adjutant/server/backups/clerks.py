"""What a restore does about clerks: who may sign in, and the record of what they did, never go back in time."""

import sqlalchemy as sa

from adjutant.server.console.accounts.clerks import any_in
from adjutant.server.console.accounts.tables import actions, clerks, sessions
from adjutant.server.console.library.upload_states import uploads

# The tables that a restore does not replace.
KEPT = frozenset(table.name for table in (clerks, sessions, actions, uploads))
_ROWS_AT_ONCE = 500


def carry_over(reading: sa.engine.Connection, writing: sa.engine.Connection) -> list[str]:
    """Add the backup's lines to the record, and its accounts if there are none. Returns those that may sign in."""
    for page in reading.execute(actions.select()).mappings().partitions(_ROWS_AT_ONCE):
        held = set(writing.scalars(sa.select(actions.c.id).where(actions.c.id.in_([row["id"] for row in page]))))
        if missing := [dict(row) for row in page if row["id"] not in held]:
            writing.execute(actions.insert(), missing)
    accounts = [dict(row) for row in reading.execute(clerks.select().order_by(clerks.c.key)).mappings()]
    if not accounts or any_in(writing):
        return []
    # A new or rebuilt database. Without the accounts, the secret would open the console again.
    writing.execute(sessions.delete())
    writing.execute(clerks.insert(), accounts)
    return [account["name"] for account in accounts if not account["disabled"]]

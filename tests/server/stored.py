"""Reading what a server has stored."""

import subprocess

from adjutant.server.conversations.log import TurnLog
from adjutant.settings import Settings
from adjutant.storage.database import open_database


def database_of(server):
    return open_database(Settings(home=server.home, database_url=server.env.get("ADJUTANT_DATABASE_URL")))


def log_of(server, project="echo"):
    return TurnLog(database_of(server), project)


def said_by(server, sender, project="echo"):
    log = log_of(server, project)
    return [turn.text for turn in log.history(log.pseudonym("rest", sender), 1000)]


def stored_bytes(home):
    """Read by another process, because closing a file would drop the locks that this one's SQLite holds on it."""
    return subprocess.run(["cat", *home.glob("adjutant.db*")], capture_output=True, check=True).stdout

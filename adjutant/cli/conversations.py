"""Commands on the log of conversations."""

from datetime import datetime, timezone
from typing import Annotated

import typer

from adjutant.cli.serving import Project
from adjutant.errors import AdjutantError

app = typer.Typer()


@app.command()
def erase(
    user: Annotated[
        str | None, typer.Option(help="A pseudonym as the console shows it or, with --channel, the user's id there.")
    ] = None,
    channel: Annotated[str | None, typer.Option(help="The channel whose id --user is, such as line or rest.")] = None,
    before: Annotated[
        datetime | None, typer.Option(formats=["%Y-%m-%d"], help="Everyone's turns before this day, in local time.")
    ] = None,
    project: Project = None,
) -> None:
    """Erase one user's conversations, or all before a date, for good. The assistant may be running."""
    from adjutant.server.settings import assistant_id
    from adjutant.server.turns import TurnLog
    from adjutant.settings import Settings
    from adjutant.storage.database import open_database

    if bool(user) == bool(before) or (channel and not user):
        raise AdjutantError("Give either --user (with --channel for a channel's own id) or --before.")
    settings = Settings.load(project)
    log = TurnLog(open_database(settings), assistant_id(settings))
    if before:
        erased = log.erase_before(before.astimezone(timezone.utc).replace(tzinfo=None))
    elif not (erased := log.erase_user(log.pseudonym(channel, str(user)) if channel else str(user))):
        raise AdjutantError(
            f"No conversation of {user} is stored, so nothing was erased. "
            "Give a pseudonym from the console, or the user's own id with --channel."
        )
    print(f"Erased {erased:,} turn{'s' * (erased != 1)}. Earlier backups and exports still hold them.")

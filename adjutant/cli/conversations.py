"""Commands on the log of conversations."""

from datetime import datetime, timezone
from typing import TYPE_CHECKING, Annotated

import typer

from adjutant.cli.serving import Project
from adjutant.errors import AdjutantError

if TYPE_CHECKING:
    from adjutant.server.conversations.erasing import Erased

app = typer.Typer()
_GROUPS = (
    "What this user wrote in groups is left only where they last wrote under Adjutant 0.2 or earlier. "
    'Erase that with --user "GROUP_ID USER_ID" for each group, or by its pseudonym in the console.'
)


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
    from adjutant.server.channels.messaging.outbox import erase_owed
    from adjutant.server.conversations.askers import forget
    from adjutant.server.conversations.erasing import erase_everywhere
    from adjutant.server.conversations.log import TurnLog
    from adjutant.server.conversations.origins import with_groups
    from adjutant.server.settings import assistant_id
    from adjutant.settings import Settings
    from adjutant.storage.database import open_database

    if bool(user) == bool(before) or (channel and not user):
        raise AdjutantError("Give either --user (with --channel for a channel's own id) or --before.")
    settings = Settings.load(project)
    database = open_database(settings)
    log = TurnLog(database, assistant_id(settings))
    if before:
        moment = before.astimezone(timezone.utc).replace(tzinfo=None)
        _report(erase_everywhere(settings.home, log, lambda each: each.erase_before(moment)))
        return
    # Telegram's sender is the chat and the user, and a private chat has its user's id.
    senders = [str(user), f"{user} {user}"] if channel == "telegram" else [str(user)]

    def conversations(each: TurnLog) -> list[str]:
        return with_groups(each, [each.pseudonym(channel, sender) for sender in senders] if channel else senders)

    forgotten: list[str] = []

    def erase_user(each: TurnLog) -> int:
        forgotten.extend(forget(each, conversations(each)))
        return sum(map(each.erase_user, conversations(each)))

    groups = f"\n{_GROUPS}" if channel in ("line", "telegram") and " " not in str(user) else ""
    erase_owed(settings.home, conversations(log))
    erased = erase_everywhere(settings.home, log, erase_user)
    if not (erased.turns or erased.set_aside or erased.faults or forgotten):
        raise AdjutantError(
            f"No conversation of {user} is stored, so nothing was erased. "
            f"Give a pseudonym from the console, or the user's own id with --channel.{groups}"
        )
    for line in dict.fromkeys(forgotten):
        print(line)
    _report(erased, groups)


def _report(erased: "Erased", more: str = "") -> None:
    aside = f" Erased {erased.set_aside:,} in the before-restore files." if erased.set_aside else ""
    print(f"Erased {erased.turns:,} turn{'s' * (erased.turns != 1)}.{aside}", end=" ")
    print(f"Earlier backups and exports still hold them.{more}")
    if erased.faults:
        raise AdjutantError("\n".join(erased.faults))

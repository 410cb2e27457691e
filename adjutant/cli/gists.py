"""The command that has gists written."""

from typing import Annotated

import typer

from adjutant.cli.terminal import showing_progress
from adjutant.errors import AdjutantError

app = typer.Typer()


@app.command()
def gists(
    names: Annotated[
        list[str] | None, typer.Argument(metavar="[DOCUMENT]...", help="Only the documents with these names.")
    ] = None,
    status: Annotated[bool, typer.Option("--status", help="Say how far the run is, wherever it began.")] = False,
    stop: Annotated[bool, typer.Option("--stop", help="Stop the run. What it has written is put to use.")] = False,
    delete: Annotated[bool, typer.Option("--delete", help="Delete the written gists.")] = False,
    yes: Annotated[bool, typer.Option("--yes", help="Delete without asking.")] = False,
) -> None:
    """Have a language model write everyday questions for each article, by which search then finds it."""
    from adjutant.gists.applying import count_gists, delete_gists
    from adjutant.gists.runs import Runs
    from adjutant.gists.settings import GistSettings
    from adjutant.gists.writing import write_gists

    if status + stop + delete > 1 or (names and (status or stop)):
        raise AdjutantError("Give one of --status, --stop and --delete. Only --delete takes names of documents.")
    settings = GistSettings.load()
    runs = Runs(settings.home)
    if stop:
        print("The run is stopping." if runs.ask_to_stop() else "No run is in hand.")
        return
    if delete:
        if not yes:
            which = ", ".join(names or ["all documents"])
            typer.confirm(f"Delete the written gists of {which}? Writing them again may take hours.", abort=True)
        with showing_progress() as progress:
            delete_gists(settings, names or (), progress)
    elif not status:
        with showing_progress() as progress:
            write_gists(settings, names or (), progress)
    used, waiting = count_gists(settings)
    print(runs.status().describe())
    print(f"Written gists in use: {used}." + (f" Waiting for a run to end: {waiting}." if waiting else ""))

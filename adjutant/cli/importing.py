"""Importing documents."""

import shlex
import sys
import tempfile
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Annotated

import typer

from adjutant.cli.reports import print_changes, print_split, print_warnings, say_what_is_kept, some, summarise
from adjutant.cli.terminal import ask_about, showing_progress
from adjutant.cli.vectors import encode_after_import
from adjutant.errors import AdjutantError
from adjutant.library.options import Attachments, Choice, Choices, Progress
from adjutant.settings import Settings

app = typer.Typer()

_Moj = Annotated[bool, typer.Option("--moj", help="Download the Ministry of Justice's export.")]
_Categories = Annotated[
    list[str] | None, typer.Option(help="From the export, only regulations whose category holds this text.")
]


@app.command("import")
def import_(
    paths: Annotated[list[Path] | None, typer.Argument(help="Files or folders.", readable=False)] = None,
    moj: _Moj = False,
    category: _Categories = None,
    attachments: Annotated[
        bool, typer.Option("--attachments", help="Fetch and read the attachments that the export links.")
    ] = False,
    attachments_from: Annotated[
        Path | None, typer.Option(metavar="FOLDER", help="Read the export's attachments from this folder.")
    ] = None,
    same_title: Annotated[
        Choice, typer.Option(help="When a different file already has the title: refuse, replace it, or keep both.")
    ] = "refuse",
    unrelated: Annotated[
        Choice, typer.Option(help="When a file lacks most of what it would replace: refuse, replace it, or keep both.")
    ] = "refuse",
    dry_run: Annotated[bool, typer.Option("--dry-run", help="Show how files would be split; change nothing.")] = False,
) -> None:
    """Add or update documents from files, folders or the Ministry of Justice."""
    from adjutant.library.importing import preview_files
    from adjutant.search.publishing import import_documents

    if bool(paths) == moj:
        raise AdjutantError("Name the files or folders to import, or else give --moj.")
    if attachments_from:
        _check_folder(attachments_from, paths or [])
    settings, wanted = Settings.load(), Attachments(attachments, attachments_from)
    choices = Choices(same_title, unrelated)
    run = partial(import_documents, settings, categories=category or (), attachments=wanted, together=moj)
    # A downloaded export has to stay until the questions about it are answered.
    with tempfile.TemporaryDirectory() as folder:
        with showing_progress() as progress:
            files = paths or _download(settings, Path(folder), progress)
            if dry_run:
                report, found = preview_files(settings, files, category or (), choices, progress, wanted)
            else:
                report = run(files, choices=choices, progress=progress)
        # Asked after the import, so that no other import waits for the answer.
        if not dry_run and (answers := ask_about(report.refused)):
            again = [Path(refusal.file) for refusal in report.refused if refusal.question in answers]
            with showing_progress() as progress:
                second = run(again, choices=replace(choices, answers=answers), progress=progress)
            report = report.followed_by(second, answers)
    if dry_run:
        for contents in found:
            print_split(contents)
        print_changes(settings, report)
        print("This was a dry run: nothing changed.")
    else:
        print_changes(settings, report)
        summarise(report)
        say_what_is_kept(settings, report)
    if report.skipped:
        print(f"Skipped, as not documents: {some(report.skipped)}")
    print_warnings(report)
    for refusal in report.refused:
        print(f"Refused {refusal.file}: {refusal.advice}", file=sys.stderr)
    if not dry_run:
        encode_after_import(settings, {*report.added, *report.changed, *report.unchanged})
    raise typer.Exit(1 if report.refused else 0)


@app.command("fetch-attachments")
def fetch_attachments(
    folder: Annotated[Path, typer.Argument(help="The folder to fill.")],
    exports: Annotated[list[Path] | None, typer.Argument(help="The Ministry's export.", readable=False)] = None,
    moj: _Moj = False,
    category: _Categories = None,
) -> None:
    """Save the export's attachments in a folder, for `import --attachments-from` on a machine with no network."""
    from adjutant.library.attachments.carrying import fill_folder, regulations_in, writing

    if bool(exports) == moj:
        raise AdjutantError("Name the folder to fill and then the Ministry's export, or else give --moj.")
    settings = Settings.load()
    with showing_progress() as progress, writing(folder):
        files = exports or _download(settings, folder, progress)
        filling = fill_folder(settings, regulations_in(files, category or (), progress), folder, progress)
    for caution in filling.cautions:
        print(f"Warning: {caution.english}", file=sys.stderr)
    options = [word for each in category or () for word in ("--category", each)]
    command = shlex.join(["adjutant", "import", *map(str, files), *options, "--attachments-from", str(folder)])
    print(f"{filling.saved} saved in {folder}, {filling.failed} failed. Carry it over with the export, and run:")
    print(command)
    raise typer.Exit(1 if filling.failed else 0)


def _download(settings: Settings, folder: Path, progress: Progress) -> list[Path]:
    from adjutant.library.updates.download import download_export

    return download_export(settings.moj_url, folder, progress)


def _check_folder(folder: Path, paths: list[Path]) -> None:
    if not folder.is_dir():
        raise AdjutantError(f"{folder} is not a folder. Name the folder that holds the attachments.")
    if outer := next((path for path in paths if folder.resolve().is_relative_to(path.resolve())), None):
        raise AdjutantError(
            f"Importing {outer} would also add each attachment as a document of its own. Name the export's file."
        )

"""Importing, listing, showing and removing documents."""

import json
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import asdict
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from adjutant.errors import AdjutantError
from adjutant.library.options import Progress, SameTitle
from adjutant.settings import Settings

if TYPE_CHECKING:
    from adjutant.library.document import Contents
    from adjutant.library.revision import Report

app = typer.Typer()
documents = typer.Typer(help="List, show and remove imported documents.", no_args_is_help=True)
app.add_typer(documents, name="documents")

_MOST_NAMES = 20


class DownloadSettings(Settings):
    moj_url: str = "https://law.moj.gov.tw/api"


@app.command("import")
def import_(
    paths: Annotated[list[Path] | None, typer.Argument(help="Files or folders.", readable=False)] = None,
    moj: Annotated[bool, typer.Option("--moj", help="Download the Ministry of Justice's export.")] = False,
    category: Annotated[
        list[str] | None, typer.Option(help="From the export, only regulations whose category holds this text.")
    ] = None,
    same_title: Annotated[
        SameTitle, typer.Option(help="When a different file already has the title: refuse, replace it, or keep both.")
    ] = "refuse",
    dry_run: Annotated[bool, typer.Option("--dry-run", help="Show how files would be split; change nothing.")] = False,
) -> None:
    """Add or update documents from files, folders or the Ministry of Justice."""
    from adjutant.library.download import download_export
    from adjutant.library.importing import preview_files
    from adjutant.search.publishing import import_documents

    if bool(paths) == moj:
        raise AdjutantError("Name the files or folders to import, or else give --moj.")
    settings = DownloadSettings.load()
    with tempfile.TemporaryDirectory() as folder, _progress() as progress:
        files = paths or download_export(settings.moj_url, Path(folder), progress)
        if dry_run:
            report, found = preview_files(settings, files, category or (), same_title, progress)
        else:
            report = import_documents(
                settings, files, categories=category or (), same_title=same_title, together=moj, progress=progress
            )
    if dry_run:
        for contents in found:
            _show(contents)
        print("This was a dry run: nothing changed.")
    else:
        _summarise(report)
    if report.skipped:
        print(f"Skipped, as not documents: {_some(report.skipped)}")
    for warning in report.warnings:
        print(f"Warning: {warning.file}: {warning.caution.english}", file=sys.stderr)
    for refusal in report.refused:
        print(f"Refused {refusal.file}: {refusal.cause}", file=sys.stderr)
    raise typer.Exit(1 if report.refused else 0)


@documents.command("list")
def list_(as_json: Annotated[bool, typer.Option("--json", help="One JSON object a line.")] = False) -> None:
    """List the documents that answer: name, articles, amendment date and source."""
    from adjutant.library.listing import list_documents

    rows = list_documents(Settings.load())
    for document, articles in rows:
        if as_json:
            print(json.dumps(asdict(document) | {"articles": articles}, ensure_ascii=False))
        else:
            print(document.name, articles, document.amended or "-", document.url or document.source, sep="\t")
    if not rows:
        print("The library is empty. Add documents with `adjutant import`.", file=sys.stderr)


@documents.command()
def show(name: str) -> None:
    """Show how an imported document was split."""
    from adjutant.library.listing import stored_contents

    _show(stored_contents(Settings.load(), name))


@documents.command()
def remove(names: Annotated[list[str], typer.Argument(help="Names as `documents list` gives them.")]) -> None:
    """Remove documents from the library. Their files are left alone."""
    from adjutant.search.publishing import withdraw_documents

    with _progress() as progress:
        report = withdraw_documents(Settings.load(), names, progress=progress)
    print(f"Removed: {_some(report.removed)}")


@contextmanager
def _progress() -> Iterator[Progress]:
    """A live line on a terminal. In a log, each new kind of step, and a line every few seconds."""
    from rich.console import Console
    from rich.text import Text

    console = Console(stderr=True)
    last = ("", 0.0)

    def log(step: str) -> None:
        nonlocal last
        if step.split()[0] != last[0] or time.monotonic() - last[1] > 5:
            last = (step.split()[0], time.monotonic())
            print(step, file=sys.stderr)

    if console.is_terminal:
        with console.status("Starting") as status:
            yield lambda step: status.update(Text(step))
    else:
        yield log


def _show(contents: "Contents") -> None:
    print(f"# {contents.document.name}")
    heading = ""
    for article in contents.articles:
        if article.heading and article.heading != heading:
            print(f"\n## {article.heading}")
        heading = article.heading
        print(f"\n[{article.label}]\n{article.text}" + (f"\n({article.notice})" if article.notice else ""))
    print()


def _summarise(report: "Report") -> None:
    groups = {
        "Added": report.added,
        "Changed": report.changed,
        "Removed, as repealed or no longer in the file": report.removed,
        "Left alone, as a newer export has updated or repealed them": report.outdated,
    }
    for title, names in groups.items():
        if names:
            print(f"{title}: {_some(names)}")
    unchanged = len(report.unchanged) + len(report.outdated)
    print(
        f"{len(report.added)} added, {len(report.changed)} changed, {unchanged} unchanged, "
        f"{len(report.removed)} removed, {len(report.refused)} refused."
    )


def _some(names: list[str]) -> str:
    return ", ".join(names[:_MOST_NAMES]) + (f" and {len(names) - _MOST_NAMES} more" if names[_MOST_NAMES:] else "")

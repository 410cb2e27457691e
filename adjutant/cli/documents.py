"""Listing, showing, changing and removing documents, and bringing back or erasing their earlier versions."""

import json
import sys
from dataclasses import asdict
from pathlib import Path
from typing import Annotated

import typer

from adjutant.cli.reports import (
    local_time,
    print_changes,
    print_split,
    print_warnings,
    say_what_is_kept,
    some,
    summarise,
)
from adjutant.cli.terminal import ask_about, showing_progress
from adjutant.cli.vectors import encode_after_import
from adjutant.errors import AdjutantError
from adjutant.library.options import Choice, Choices
from adjutant.settings import Settings

app = typer.Typer()
documents = typer.Typer(
    help="List, show, rename and remove imported documents, and undo changes to them.", no_args_is_help=True
)
app.add_typer(documents, name="documents")


Name = Annotated[str | None, typer.Argument(help="A document's name.")]
Given = Annotated[str, typer.Argument(help="A name as `documents list` gives it.")]
VersionId = Annotated[int | None, typer.Option(help="A number from `documents versions`.")]
AsJson = Annotated[bool, typer.Option("--json", help="One JSON object a line.")]


@documents.command("list")
def list_(as_json: AsJson = False) -> None:
    """List the documents that answer: name, articles, amendment date and source."""
    from adjutant.library.changes.keeping import has_older_reading
    from adjutant.library.listing import list_documents

    rows = list_documents(_settings())
    for document, articles in rows:
        if as_json:
            more = {"articles": articles, "older_reading": has_older_reading(document)}
            print(json.dumps(asdict(document) | more, ensure_ascii=False))
        else:
            print(document.name, articles, document.amended or "-", document.url or document.source, sep="\t")
    if not rows:
        print("The library is empty. Add documents with `adjutant import`.", file=sys.stderr)
    if older := sum(has_older_reading(document) for document, _ in rows):
        print(f"{older} of these were read before an upgrade. Run `adjutant documents reread`.", file=sys.stderr)


@documents.command()
def show(name: Name = None, version: VersionId = None) -> None:
    """Show how an imported document, or a kept version, was split."""
    from adjutant.library.listing import stored_contents
    from adjutant.library.versions import Versions

    settings = _settings()
    which, kept = _one_of(name, version), Versions(settings)
    print_split(kept.contents(kept.find(which)) if isinstance(which, int) else stored_contents(settings, which))


@documents.command()
def original(
    name: Name = None,
    version: VersionId = None,
    to: Annotated[Path, typer.Option(help="A folder, or a file that does not exist yet.")] = Path(),
) -> None:
    """Save the file that a document, or a kept version, was read from."""
    from adjutant.library.listing import original_of
    from adjutant.server.console.accounts.record import TERMINAL, Record
    from adjutant.storage.database import open_database

    settings = _settings()
    file, data = original_of(settings, _one_of(name, version))
    path = to / Path(file).name if to.is_dir() else to
    try:
        with path.open("xb") as saved:
            saved.write(data)
    except OSError as error:
        raise AdjutantError(f"{path} cannot be written ({error.strerror}). Give another place with --to.") from error
    Record(open_database(settings)).add(TERMINAL, "export/original", file)
    print(path)


@documents.command()
def reread(
    names: Annotated[list[str] | None, typer.Argument(help="Without any, those read before an upgrade.")] = None,
    everything: Annotated[bool, typer.Option("--all", help="All but the Ministry's regulations.")] = False,
) -> None:
    """Read documents again from their kept files, with today's readers."""
    from adjutant.library.changes.keeping import has_older_reading
    from adjutant.library.listing import list_documents
    from adjutant.search.publishing import read_again

    settings = _settings()
    own = (document for document, _ in list_documents(settings) if not document.exported)
    if not (names := names or [document.name for document in own if everything or has_older_reading(document)]):
        print("No document was read before an upgrade, so there is nothing to read again.")
        return
    with showing_progress() as progress:
        report = read_again(settings, names, progress)
    summarise(report)
    print_changes(settings, report)
    say_what_is_kept(settings, report)
    if report.skipped:
        print(f"No file is kept for these, so import them again: {', '.join(report.skipped)}")
    print_warnings(report)
    for refusal in report.refused:
        print(f"Refused {refusal.file}, whose documents stay as they were: {refusal.cause}", file=sys.stderr)
    encode_after_import(settings, {*report.added, *report.changed})
    raise typer.Exit(1 if report.refused else 0)


@documents.command()
def rename(name: Given, new_name: Annotated[str, typer.Argument(help="What answers are to call it.")]) -> None:
    """Give a document another name, which it keeps when its file is imported again."""
    from adjutant.search.publishing import rename_document

    settings = Settings.load()
    with showing_progress() as progress:
        report = rename_document(settings, name, new_name, progress)
    print(f"Renamed {name} to {report.changed[0]}." if report.changed else f"It is already named {name}.")
    encode_after_import(settings, report.changed)


@documents.command()
def supersede(name: Given, by: Annotated[str, typer.Option(help="The document that takes its place.")]) -> None:
    """Set a document aside for another. Imports then leave it out, and whoever cites it is led to the other."""
    from adjutant.search.publishing import supersede_document

    settings = Settings.load()
    with showing_progress() as progress:
        report = supersede_document(settings, name, by, progress)
    print(f"{name} is superseded by {by}.")
    say_what_is_kept(settings, report)


@documents.command()
def reinstate(name: Annotated[str, typer.Argument(help="The superseded document.")]) -> None:
    """Take back a superseding, also after the old document's version has expired."""
    from adjutant.search.publishing import reinstate_document

    with showing_progress() as progress:
        report = reinstate_document(Settings.load(), name, progress)
    print(f"Brought back: {some(report.added)}" if report.added else f"{name} may now be imported again.")


@documents.command()
def remove(
    names: Annotated[list[str], typer.Argument(help="Names as `documents list` gives them.")],
    purge: Annotated[bool, typer.Option("--purge", help="Erase them at once, with their earlier versions.")] = False,
) -> None:
    """Remove documents from the library. Their files are left alone."""
    from adjutant.search.publishing import withdraw_documents

    settings = Settings.load()
    with showing_progress() as progress:
        report = withdraw_documents(settings, names, progress, purge)
    print(f"Removed{' and erased' if purge else ''}: {some(report.removed)}")
    say_what_is_kept(settings, report)
    if purge:
        _name_set_aside(settings)


@documents.command()
def versions(name: Name = None, as_json: AsJson = False) -> None:
    """List the kept versions, the latest first: number, name, why and when it was set aside, and when it expires."""
    from adjutant.library.listing import list_documents
    from adjutant.library.versions import Versions, successor_of

    settings = _settings()
    kept, successors = Versions(settings), [d for d, _ in list_documents(settings) if d.supersedes]
    found = kept.named(name) if name else kept.kept()
    for version in found:
        row = {"version": version.id, "name": version.name, "reason": version.reason}
        row |= {"retired": local_time(version.retired), "expires": local_time(version.expires)}
        if by := successor_of(version, successors):
            row["by"] = by
        elif version.reason == "renamed":
            row["from"] = version.document.name
        print(json.dumps(row, ensure_ascii=False) if as_json else "\t".join(map(str, row.values())))
    if not found:
        print("No earlier versions are kept.", file=sys.stderr)


@documents.command()
def undo(
    name: Name = None,
    version: VersionId = None,
    newer: Annotated[
        Choice, typer.Option(help="When the document has changed again since: refuse, replace it, or keep both.")
    ] = "refuse",
) -> None:
    """Bring back what a document was before it was last replaced or removed, or any kept version."""
    from adjutant.search.publishing import undo_change

    settings, which = Settings.load(), _one_of(name, version)
    with showing_progress() as progress:
        report = undo_change(settings, which, newer=newer, progress=progress)
    if answers := ask_about(report.refused):
        with showing_progress() as progress:
            report = undo_change(settings, which, Choices(answers=answers), progress=progress)
    if report.refused:
        refusal = report.refused[0]
        raise AdjutantError(f"Nothing changed. Bringing back {refusal.file} is in doubt: {refusal.advice}")
    print(f"Brought back: {some(report.added + report.changed + report.unchanged)}")
    print_changes(settings, report)
    for kept in report.versions if settings.keep_versions_days else ():
        print(f"What stood in its place is kept as version {kept}.")


@documents.command()
def purge(
    names: Annotated[list[str] | None, typer.Argument(help="Erase every kept version of these documents.")] = None,
    version: Annotated[list[int] | None, typer.Option(help="Erase this one. May be repeated.")] = None,
    everything: Annotated[bool, typer.Option("--all", help="Erase every kept version.")] = False,
    expired: Annotated[bool, typer.Option("--expired", help="Erase only those that have expired.")] = False,
) -> None:
    """Erase kept versions at once and for good. What answers now is left alone."""
    from adjutant.library.versions import Versions
    from adjutant.search.publishing import purge_versions

    if bool(names or version) + everything + expired != 1:
        raise AdjutantError("Name the documents or give --version; or else give --all, or --expired.")
    # A purge that was cut short has hidden its versions, and must be finished before they are said to be gone.
    settings = _settings() if names or version else Settings.load()
    kept = Versions(settings)
    chosen = kept.kept() if everything else [kept.find(number) for number in version or ()]
    chosen += [found for name in names or () for found in kept.named(name)]
    with showing_progress() as progress:
        erased = purge_versions(settings, [found.id for found in chosen], progress)
    print(f"Erased: {some([f'{v.name} (version {v.id})' for v in erased] or ['whatever had expired'])}")
    _name_set_aside(settings)


def _name_set_aside(settings: Settings) -> None:
    from adjutant.server.backups.backups import SET_ASIDE

    files = [str(file) for file in sorted(settings.home.glob(f"{SET_ASIDE}-*.db"))]
    print("Backups made before now still hold the text" + (f", and so may {some(files)}." if files else "."))


def _settings() -> Settings:
    """With no server running, it falls to the commands to erase what has expired."""
    from adjutant.library.changes.last_erasure import is_cleared
    from adjutant.library.versions import Versions

    settings = Settings.load()
    if Versions(settings).any_due() or not is_cleared(settings):
        from adjutant.search.publishing import expire_versions

        expire_versions(settings)
    return settings


def _one_of(name: str | None, version: int | None) -> str | int:
    if name is not None and version is None:
        return name
    if name is None and version is not None:
        return version
    raise AdjutantError("Give a document's name, or else --version with a number from `adjutant documents versions`.")

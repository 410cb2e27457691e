"""Importing, listing, showing and removing documents, and bringing back or erasing their earlier versions."""

import json
import sys
import tempfile
from dataclasses import asdict, replace
from datetime import datetime, timezone
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from adjutant.cli.terminal import ask_about, showing_progress
from adjutant.cli.vectors import encode_after_import
from adjutant.errors import AdjutantError
from adjutant.library.options import Choice, Choices
from adjutant.settings import Settings

if TYPE_CHECKING:
    from adjutant.library.changes.report import Report
    from adjutant.library.document import Contents

app = typer.Typer()
documents = typer.Typer(
    help="List, show and remove imported documents, and undo changes to them.", no_args_is_help=True
)
app.add_typer(documents, name="documents")

_MOST_NAMES = 20

Name = Annotated[str | None, typer.Argument(help="A document's name.")]
VersionId = Annotated[int | None, typer.Option(help="A number from `documents versions`.")]
AsJson = Annotated[bool, typer.Option("--json", help="One JSON object a line.")]


class DownloadSettings(Settings):
    """Adds where the Ministry's export is fetched from, which only `import --moj` needs."""

    moj_url: str = "https://law.moj.gov.tw/api"


@app.command("import")
def import_(
    paths: Annotated[list[Path] | None, typer.Argument(help="Files or folders.", readable=False)] = None,
    moj: Annotated[bool, typer.Option("--moj", help="Download the Ministry of Justice's export.")] = False,
    category: Annotated[
        list[str] | None, typer.Option(help="From the export, only regulations whose category holds this text.")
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
    from adjutant.library.changes.download import download_export
    from adjutant.library.importing import preview_files
    from adjutant.search.publishing import import_documents

    if bool(paths) == moj:
        raise AdjutantError("Name the files or folders to import, or else give --moj.")
    settings = DownloadSettings.load()
    choices = Choices(same_title, unrelated)
    with tempfile.TemporaryDirectory() as folder, showing_progress() as progress:
        files = paths or download_export(settings.moj_url, Path(folder), progress)
        run = partial(import_documents, settings, categories=category or (), together=moj)
        if dry_run:
            report, found = preview_files(settings, files, category or (), choices, progress)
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
            _show(contents)
        print("This was a dry run: nothing changed.")
    else:
        _summarise(report)
        _say_what_is_kept(settings, report)
    if report.skipped:
        print(f"Skipped, as not documents: {_some(report.skipped)}")
    for warning in report.warnings:
        print(f"Warning: {warning.file}: {warning.caution.english}", file=sys.stderr)
    for refusal in report.refused:
        print(f"Refused {refusal.file}: {refusal.advice}", file=sys.stderr)
    if not dry_run:
        encode_after_import(settings)
    raise typer.Exit(1 if report.refused else 0)


@documents.command("list")
def list_(as_json: AsJson = False) -> None:
    """List the documents that answer: name, articles, amendment date and source."""
    from adjutant.library.listing import list_documents

    rows = list_documents(_settings())
    for document, articles in rows:
        if as_json:
            print(json.dumps(asdict(document) | {"articles": articles}, ensure_ascii=False))
        else:
            print(document.name, articles, document.amended or "-", document.url or document.source, sep="\t")
    if not rows:
        print("The library is empty. Add documents with `adjutant import`.", file=sys.stderr)


@documents.command()
def show(name: Name = None, version: VersionId = None) -> None:
    """Show how an imported document, or a kept version, was split."""
    from adjutant.library.listing import stored_contents
    from adjutant.library.versions import Versions

    settings = _settings()
    which, kept = _one_of(name, version), Versions(settings)
    _show(kept.contents(kept.find(which)) if isinstance(which, int) else stored_contents(settings, which))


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
    print(f"Removed{' and erased' if purge else ''}: {_some(report.removed)}")
    _say_what_is_kept(settings, report)
    if purge:
        _name_set_aside(settings)


@documents.command()
def versions(name: Name = None, as_json: AsJson = False) -> None:
    """List the kept versions, the latest first: number, name, why and when it was set aside, and when it expires."""
    from adjutant.library.versions import Versions

    kept = Versions(_settings())
    found = kept.named(name) if name else kept.kept()
    for version in found:
        row = {"version": version.id, "name": version.document.name, "reason": version.reason}
        row |= {"retired": _local(version.retired), "expires": _local(version.expires)}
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
    for refusal in report.refused:
        raise AdjutantError(f"Nothing changed. Bringing back {refusal.file} is in doubt: {refusal.advice}")
    print(f"Brought back: {_some(report.added + report.changed + report.unchanged)}")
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
    settings = Settings.load()
    kept = Versions(settings)
    chosen = kept.kept() if everything else [kept.find(number) for number in version or ()]
    chosen += [found for name in names or () for found in kept.named(name)]
    with showing_progress() as progress:
        erased = purge_versions(settings, [found.id for found in chosen], progress)
    print(f"Erased: {_some([f'{v.document.name} (version {v.id})' for v in erased] or ['whatever had expired'])}")
    _name_set_aside(settings)


def _name_set_aside(settings: Settings) -> None:
    from adjutant.server.backups.backups import SET_ASIDE

    files = [str(file) for file in sorted(settings.home.glob(f"{SET_ASIDE}-*.db"))]
    print("Backups made before now still hold the text" + (f", and so may {_some(files)}." if files else "."))


def _settings() -> Settings:
    """With no server running, it falls to the commands to erase what has expired."""
    from adjutant.library.versions import Versions

    settings = Settings.load()
    if Versions(settings).any_due():
        from adjutant.search.publishing import expire_versions

        expire_versions(settings)
    return settings


def _one_of(name: str | None, version: int | None) -> str | int:
    if name is not None and version is None:
        return name
    if name is None and version is not None:
        return version
    raise AdjutantError("Give a document's name, or else --version with a number from `adjutant documents versions`.")


def _local(moment: datetime) -> str:
    return moment.replace(tzinfo=timezone.utc).astimezone().isoformat(timespec="minutes")


def _say_what_is_kept(settings: Settings, report: "Report") -> None:
    if report.versions and settings.keep_versions_days:
        print(
            f"What was there before is kept for {settings.keep_versions_days:g} days. "
            "`adjutant documents undo NAME` brings it back, and `adjutant documents purge NAME` erases it now."
        )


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

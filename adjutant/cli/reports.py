"""Printing documents, and what a change did to the library."""

import sys
from collections.abc import Mapping
from datetime import datetime, timezone
from typing import TYPE_CHECKING, Any

from adjutant.settings import Settings

if TYPE_CHECKING:
    from adjutant.library.changes.report import Report
    from adjutant.library.document import Contents
    from adjutant.library.history.comparison import Comparison

_MOST_NAMES = 20
_MOST_DOCUMENTS = 10
_MOST_ARTICLES = 5
_MOST_MARKS = 4
_CONTEXT = 30  # characters


def say_what_is_kept(settings: Settings, report: "Report") -> None:
    if report.versions and settings.keep_versions_days:
        print(
            f"What was there before is kept for {settings.keep_versions_days:g} days. "
            "`adjutant documents undo NAME` brings it back, and `adjutant documents purge NAME` erases it now."
        )


def print_split(contents: "Contents") -> None:
    from adjutant.library.document import page_beside

    print(f"# {contents.document.name}")
    heading = ""
    for article in contents.articles:
        if article.heading and article.heading != heading:
            print(f"\n## {article.heading}")
        heading = article.heading
        page = page_beside(article.label, article.page)
        print(f"\n[{article.label}]" + (f" page {page}" if page else ""))
        print(article.text + (f"\n({article.notice})" if article.notice else ""))
    print()


def summarise(report: "Report") -> None:
    groups = {
        "Added": report.added,
        "Changed": report.changed,
        "Removed, as repealed or no longer in the file": report.removed,
        "Left alone, as a newer export has updated or repealed them": report.outdated,
    }
    for title, names in groups.items():
        if names:
            print(f"{title}: {some(names)}")
    unchanged = len(report.unchanged) + len(report.outdated)
    print(
        f"{len(report.added)} added, {len(report.changed)} changed, {unchanged} unchanged, "
        f"{len(report.removed)} removed, {len(report.refused)} refused."
    )


def print_warnings(report: "Report") -> None:
    for warning in report.warnings:
        print(f"Warning: {warning.file}: {warning.caution.english}", file=sys.stderr)


def print_changes(settings: Settings, report: "Report") -> None:
    """The first few changed articles, and how to see the rest. A dry run shows them all, since none is recorded."""
    from adjutant.library.history.comparison import Comparison, Counts
    from adjutant.library.history.store import History

    for comparison in report.previews:
        if comparison.document.how != "added":
            print_comparison(comparison)
    if report.previews:
        print(f"Articles: {counted(vars(Counts.total(each.document.counts for each in report.previews)))}.")
    history = History(settings)
    for number in report.imports:
        for change in history.documents(number, most=_MOST_DOCUMENTS):
            if change.how != "added":
                print_comparison(history.compared(change) if change.how == "changed" else Comparison(change, []), True)
        print(f"Articles: {counted(vars(history.find(number).articles))}. `adjutant changes {number}` shows them all.")


def print_comparison(comparison: "Comparison", brief: bool = False) -> None:
    """Words that have gone are marked [-so-], and those that have come {+so+}."""
    from adjutant.library.history.comparison import side_by_side

    document, articles = comparison.document, comparison.articles
    formerly = f", formerly {document.formerly}" if document.formerly else ""
    print(f"{document.name} ({document.how}{formerly}; articles: {counted(vars(document.counts))})")
    if articles is None:
        print("  Its text cannot be shown, since a version has been erased or has expired.")
        return
    # Where few are shown, one inserted article must not hide an amendment behind those that it has renumbered.
    shown = sorted(articles, key=lambda change: change.how == "renumbered")[:_MOST_ARTICLES] if brief else articles
    for change in map(side_by_side, shown):
        labels = dict.fromkeys(side["label"] for side in (change["old"], change["new"]) if side)
        print(f"  {' → '.join(labels)}: {change['how']}")
        for side, brackets in (("old", ("[-", "-]")), ("new", ("{+", "+}"))):
            if change[side] and change["how"] != "renumbered":
                print(f"    {side}: " + _marked(change[side], *brackets, brief).replace("\n", "\n         "))
    if len(articles) > len(shown):
        print(f"  and {len(articles) - len(shown)} more")


def _marked(side: dict[str, Any], opening: str, closing: str, brief: bool) -> str:
    def piece(start: int, end: int | None) -> str:
        text = " ".join(side["text"][start:end].split()) if brief else str(side["text"][start:end])
        return f"{text[:_CONTEXT]}…{text[-_CONTEXT:]}" if brief and len(text) > 2 * _CONTEXT + 1 else text

    parts, done = [], 0
    for start, end in side["marks"][: _MOST_MARKS if brief else None]:
        parts += [piece(done, start), opening, piece(start, end), closing]
        done = end
    return "".join(parts) + ("…" if brief and side["marks"][_MOST_MARKS:] else piece(done, None))


def local_time(stored: datetime) -> str:
    return stored.replace(tzinfo=timezone.utc).astimezone().isoformat(timespec="minutes")


def counted(counts: Mapping[str, int]) -> str:
    return ", ".join(f"{count} {how}" for how, count in counts.items() if count) or "no change of text"


def some(names: list[str]) -> str:
    return ", ".join(names[:_MOST_NAMES]) + (f" and {len(names) - _MOST_NAMES} more" if names[_MOST_NAMES:] else "")

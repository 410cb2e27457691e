"""Giving regulations the articles of their attachments."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from pathlib import Path

from adjutant.library.attachments.cache import Cache
from adjutant.library.attachments.downloading import Linked, download
from adjutant.library.attachments.failures import Failure, cautions_of
from adjutant.library.attachments.folder import Folder
from adjutant.library.attachments.reading import Damaged, read_attachment
from adjutant.library.attachments.titles import stem_of, suffix_of
from adjutant.library.cautions import Caution
from adjutant.library.changes.report import FileWarning
from adjutant.library.changes.revision import Revision
from adjutant.library.document import Article, Contents, Document
from adjutant.library.options import Attachments, Progress
from adjutant.reply import Link
from adjutant.settings import Settings

# These say what a row is, while in a PDF or a picture that has to be made out.
_EDITABLE = (".docx", ".odt", ".xlsx", ".ods", ".doc", ".xls")


def with_attachments(
    settings: Settings, found: list[Contents], revision: Revision, wanted: Attachments, progress: Progress
) -> list[Contents]:
    """An attachment that is not read now keeps the articles that it has, for as long as its regulation links it."""
    if not any(contents.document.exported for contents in found):
        return found
    held = {document.source: document for document in revision.held().values()}
    dates = revision.repeals | {source: document.exported or "" for source, document in held.items()}
    # What an older export says is not taken, so its attachments are not fetched.
    current = [c for c in found if c.document.exported and c.document.exported >= dates.get(c.document.source, "")]
    linking = [contents.document for contents in current if contents.document.attachments and not contents.repealed]
    known = (held | {contents.document.source: contents.document for contents in found}).values()
    files = _files(settings, linking, known, wanted, progress) if linking else {}
    added: dict[str, list[Article]] = {}
    for number, document in enumerate(linking, 1):
        if files:
            progress(f"Reading the attachments of {document.name} ({number} of {len(linking)})")
        before = revision.contents(held[document.source].name).articles if document.source in held else ()
        shared = _shared_notice(before)
        earlier = [_without(shared, article) for article in before if article.attachment]
        attaching = _Attaching(document, earlier, files, Cache(settings.home, document), progress)
        added[document.source] = attaching.articles()
        revision.report.warnings.extend(FileWarning(document.name, caution) for caution in attaching.cautions())
    for contents in current:
        if contents.document.source in held and (contents.repealed or not contents.document.attachments):
            Cache(settings.home, contents.document).clear()
    return [_with(c, added.get(c.document.source, [])) for c in found]


def _shared_notice(articles: Sequence[Article]) -> str | None:
    """Such as that none of the text is in force yet, which then holds for its attachments too."""
    notices = {article.notice for article in articles if not article.attachment}
    return notices.pop() if len(notices) == 1 else None


def _with(contents: Contents, attached: Sequence[Article]) -> Contents:
    if not attached:
        return contents
    shared = _shared_notice(contents.articles)
    noticed = (replace(a, notice="\n".join(filter(None, (shared, a.notice))) or None) for a in attached)
    return replace(contents, articles=(*contents.articles, *noticed))


def _without(shared: str | None, article: Article) -> Article:
    return replace(article, notice=(article.notice or "").removeprefix(shared or "").strip() or None)


def _files(
    settings: Settings, linking: Sequence[Document], known: Iterable[Document], wanted: Attachments, progress: Progress
) -> dict[Linked, Path | Failure]:
    links = [(document, link) for document in linking for link in document.attachments]
    files: dict[Linked, Path | Failure] = {}
    if wanted.folder:
        folder = Folder(wanted.folder, known)
        files = {linked: folder.find(*linked) for linked in links}
    if wanted.fetch:
        files |= download(settings, [linked for linked in links if not isinstance(files.get(linked), Path)], progress)
    return files


class _Attaching:
    """One regulation's attachments."""

    def __init__(
        self,
        document: Document,
        before: Sequence[Article],
        files: Mapping[Linked, Path | Failure],
        cache: Cache,
        progress: Progress,
    ) -> None:
        self._document, self._before, self._cache, self._progress = document, before, cache, progress
        self._files = {link: files[document, link] for link in document.attachments if (document, link) in files}
        self._failures: dict[Link, Failure] = {}
        self._cautions: list[Caution] = []

    def articles(self) -> list[Article]:
        self._cache.prune()
        articles = [article for copies in _copies(self._document.attachments) for article in self._of_one(copies)]
        seen: Counter[str] = Counter()
        for at, article in enumerate(articles):
            seen[article.label] += 1
            if seen[article.label] > 1:
                articles[at] = replace(article, label=f"{article.label}（{seen[article.label]}）")
        return articles

    def cautions(self) -> list[Caution]:
        return [*cautions_of(self._document, self._failures), *self._cautions]

    def _of_one(self, copies: list[Link]) -> Sequence[Article]:
        """From the first of its copies that can be read, or that was read before."""
        failures: dict[Link, Failure] = {}
        for link in copies:
            try:
                if link in self._files:
                    return self._read(link)
            except Failure as failure:
                failures[link] = failure
            if earlier := [article for article in self._before if article.attachment == link.url]:
                self._failures |= failures
                return earlier
        self._failures |= failures
        return ()

    def _read(self, link: Link) -> Sequence[Article]:
        if isinstance(file := self._files[link], Failure):
            raise file
        try:
            reading = read_attachment(file, self._document, link, self._cache.reading(link), self._progress)
        except Damaged:
            self._cache.download(link).unlink(missing_ok=True)
            raise
        self._cautions += [
            replace(each, english=f"{link.title}: {each.english}", chinese=f"「{link.title}」{each.chinese}")
            for each in reading.cautions
        ]
        return reading.articles


def _copies(links: Iterable[Link]) -> Iterator[list[Link]]:
    """The Ministry often publishes one attachment in two formats, of which only one must answer."""
    groups: dict[tuple[str, int], list[Link]] = {}
    seen: Counter[str] = Counter()
    for link in {link.url: link for link in links}.values():
        name = "".join(link.title.casefold().split())
        seen[name] += 1
        groups.setdefault((stem_of(name), seen[name]), []).append(link)
    return (sorted(group, key=lambda link: suffix_of(link.title) not in _EDITABLE) for group in groups.values())

"""Working out what each file of an import changes: which documents are new, which replace others, and which clash."""

from collections import Counter
from collections.abc import Iterator
from functools import cache
from pathlib import Path

from adjutant.library.changes import questions
from adjutant.library.changes.naming import branch, file_of, second_name, title_of, uploaded_as, with_fields
from adjutant.library.changes.questions import ReplaceQuestion, decide
from adjutant.library.changes.resemblance import ENOUGH, is_related, share_kept
from adjutant.library.changes.revision import Revision
from adjutant.library.document import Contents, Document
from adjutant.library.options import Choice, Choices
from adjutant.library.readers import read
from adjutant.library.readers.files import Unreadable

# Each document that leaves a file is looked for in all that arrive. Past this many, it is quicker to ask.
_MOST_RETITLED = 20

DocumentsByName = dict[str, Document]


class Intake:
    """Takes the files of one import into a revision."""

    def __init__(self, revision: Revision, choices: Choices) -> None:
        self._revision = revision
        self._choices = choices
        self._imported: set[str] = set()
        self._names_in = cache(_names_in)

    def take(self, found: list[Contents]) -> None:
        """One file's documents, in place of all that came from the same sources.

        Raises Unanswered before changing anything.
        """
        revision, held = self._revision, self._revision.held()
        found = self._on_nearest_branch(found, held)
        dates = revision.repeals | {document.source: document.exported or "" for document in held.values()}
        current = [c for c in found if not _outdated(c, dates, held.get(c.document.name))]
        sources = {contents.document.source for contents in current}
        live = _named([contents for contents in current if contents.articles], held, sources)
        forerunners = self._forerunners(live, held)
        doubts = [*self._doubts(live, held, sources), *map(questions.retitled, forerunners)]
        if doubts and decide(min(sources), doubts, self._choices, self._default(doubts, sources)) == "keep":
            self._keep_both([doubt.old for doubt in doubts], live, current, sources)
            held, forerunners = revision.held(), []
        for old in forerunners:
            revision.remove(old.document.name, "replaced", next(iter(live)))
        revision.report.outdated.extend(
            c.document.name for c in found if c.articles and c.document.source not in sources
        )
        repealed = {c.document.source: c.document.exported or "" for c in current if c.repealed}
        revision.repeals |= repealed
        # Where a source gives one document, a new title takes the old one's place.
        counts = Counter(contents.document.source for contents in live.values())
        retitled = {c.document.source: n for n, c in live.items() if n not in held and counts[c.document.source] == 1}
        for name, document in held.items():
            if document.source in sources and name not in live:
                if successor := retitled.get(document.source):
                    revision.remove(name, "replaced", successor)
                else:
                    revision.remove(name, "repealed" if document.source in repealed else "removed")
        for name, contents in live.items():
            self._put(contents, held.get(name))

    def _on_nearest_branch(self, found: list[Contents], held: DocumentsByName) -> list[Contents]:
        """Where unrelated files of one name were all kept, a new one is taken for a version of the most alike."""
        if not found or found[0].document.exported:
            return found
        file = found[0].document.source
        branches: dict[str, list[str]] = {}
        for name, document in held.items():
            if file_of(document.source) == file:
                branches.setdefault(document.source, []).append(name)
        if branches.keys() <= {file}:
            return found
        new = [article for contents in found for article in contents.articles]

        def likeness(source: str) -> float:
            old = [article for name in branches[source] for article in self._revision.contents(name).articles]
            # A phrase in common by chance decides nothing, so that the same file always meets the same document.
            return share * share_kept(new, old) if (share := share_kept(old, new)) >= ENOUGH else 0

        nearest = max(sorted(branches), key=likeness)
        return [with_fields(c, source=nearest) if c.document.source == file else c for c in found]

    def _forerunners(self, live: dict[str, Contents], held: DocumentsByName) -> list[Contents]:
        """An upload is known by its title too, so with a new year in that, last year's would go on answering."""
        if len(live) != 1 or not live.keys().isdisjoint(held):
            return []
        (new,) = live.values()
        file = uploaded_as(new.document.source)
        olds = (self._revision.contents(n) for n, d in held.items() if file and uploaded_as(d.source) == file)
        return [o for o in olds if o.document.source != new.document.source and is_related(o.articles, new.articles)]

    def _doubts(self, live: dict[str, Contents], held: DocumentsByName, sources: set[str]) -> Iterator[ReplaceQuestion]:
        """What the file would displace that may not be an earlier version of it."""
        arrivals = [article for name, contents in live.items() if name not in held for article in contents.articles]
        if sum(d.source in sources and name not in live for name, d in held.items()) > _MOST_RETITLED:
            arrivals = []
        for name, document in held.items():
            new, own = live.get(name), document.source in sources
            if new is None:
                if own and not document.exported:
                    yield from filter(None, [questions.loss(self._revision.contents(name), arrivals)])
            elif not (document.exported and new.document.exported) and not self._revision.has(new):
                old = self._revision.contents(name)
                question = questions.loss(old, new.articles, clash=not own)
                if question := question or (None if own else questions.same_title(old)):
                    yield question

    def _default(self, doubts: list[ReplaceQuestion], sources: set[str]) -> Choice:
        """What the import was told beforehand, if that settles all of these."""
        told: set[Choice] = set()
        for doubt in doubts:
            choice = self._choices.same_title if doubt.kind == "same_title" else self._choices.unrelated
            if choice == "refuse" and doubt.old.document.source not in sources and self._choices.same_title == "keep":
                choice = "keep"
            # Of two files in one import, neither is known to be the newer.
            told.add("refuse" if choice == "replace" and doubt.old.document.name in self._imported else choice)
        return told.pop() if len(told) == 1 else "refuse"

    def _keep_both(
        self, olds: list[Contents], live: dict[str, Contents], found: list[Contents], sources: set[str]
    ) -> None:
        """The old documents keep their names, by which entries cite them."""
        held, titles = self._revision.held(), {contents.document.name for contents in found}
        taken = {document.source for document in held.values()} | sources
        for old in olds:
            if old.document.source in sources:
                self._revision.put(with_fields(old, source=branch(old.document.source, taken)))
            if new := live.pop(old.document.name, None):
                if new.document.name not in titles:
                    new = with_fields(new, name=title_of(new.document))
                name = second_name(new.document, old.document, held.keys() | live.keys())
                live[name] = with_fields(new, name=name)

    def _put(self, contents: Contents, before: Document | None) -> None:
        name, same, report = contents.document.name, self._revision.has(contents), self._revision.report
        if name not in self._imported:
            (report.unchanged if same else report.changed if before else report.added).append(name)
        elif same:
            return  # a second copy in one import: the first stays its source
        elif name in report.unchanged:  # as a copy of its old version made it seem
            report.unchanged.remove(name)
            report.changed.append(name)
        self._imported.add(name)
        if same and before and before.source != contents.document.source and name in self._names_in(before.source):
            return  # a copy and not a move, since the original is still there
        # An unchanged document is stored again when its file has moved, or its export's date has.
        if not same or before != contents.document:
            self._revision.put(contents)


def _named(found: list[Contents], held: DocumentsByName, sources: set[str]) -> dict[str, Contents]:
    """By the second name that each was given before, or else by its title if the Ministry has only one of that name."""
    titles = {(contents.document.source, contents.document.name) for contents in found}
    given = {(document.source, title_of(document)): name for name, document in held.items()}
    given = {key: name for key, name in given.items() if (key[0], name) not in titles}
    given |= {(document.source, name): name for name, document in held.items()}
    live: dict[str, Contents] = {}
    for contents in found:
        document = contents.document
        name = given.get((document.source, document.name), document.name)
        other = held.get(name)
        # On different dates, the Ministry has given the name to a successor.
        if not (other and other.source not in sources and document.exported and other.exported == document.exported):
            other = live[name].document if name in live else None
        if other and other.source != document.source:
            name = second_name(document, other, held.keys() | live.keys())
        live[name] = with_fields(contents, name=name)
    return live


def _outdated(contents: Contents, dates: dict[str, str], namesake: Document | None) -> bool:
    """Whether a newer export has spoken of this regulation, or has given its name to another."""
    exported = contents.document.exported
    taken = namesake.exported if namesake and contents.articles else None
    return exported is not None and exported < max(dates.get(contents.document.source, ""), taken or "")


def _names_in(source: str) -> set[str]:
    try:
        return {contents.document.name for contents in read(Path(source))}
    except Unreadable:
        return set()

"""One edition of the library, opened for searching."""

import hashlib
import threading
from collections.abc import Mapping
from copy import copy
from itertools import islice
from typing import NamedTuple

from adjutant.library.definitions import short_forms
from adjutant.library.document import Article, Contents
from adjutant.library.readers import read
from adjutant.library.store import Edition, Library
from adjutant.search.centrality import load_centrality
from adjutant.search.gists import Gists
from adjutant.search.index import CachedIndex, Place
from adjutant.search.indexes import open_index
from adjutant.search.profile import Profile, profile
from adjutant.settings import Settings
from adjutant.storage.database import memory_database, open_database
from adjutant.text.terms import squeeze

_KEPT_PROFILES = 10_000


class _Text(NamedTuple):
    articles: tuple[Article, ...]
    short_forms: Mapping[str, str]


class Snapshot:
    """The articles and the index of one edition, which stay the same whatever is imported meanwhile."""

    def __init__(self, settings: Settings, edition: Edition, gists: Gists, sample: bool = False) -> None:
        self.edition = edition
        self.gists = gists
        self.sample = sample
        self.index = open_index(settings, edition, gists)
        self.centrality = load_centrality(settings.home, edition)
        self.names: dict[str, list[int]] = {}
        for document_id, document in edition.documents.items():
            self.names.setdefault(squeeze(document.name), []).append(document_id)
        self._texts: dict[int, _Text] = {}  # by document id
        self._profiles: dict[Place, Profile] = {}  # the oldest first

    def articles(self, document_id: int) -> tuple[Article, ...]:
        return self._text(document_id).articles

    def profile(self, document_id: int, position: int) -> Profile:
        if (made := self._profiles.get((document_id, position))) is None:
            articles, forms = self._text(document_id)
            made = profile(self.edition.documents[document_id], articles[position], forms, self.gists)
            self._profiles[document_id, position] = made
            if len(self._profiles) > _KEPT_PROFILES:
                for oldest in list(self._profiles)[: _KEPT_PROFILES // 10]:
                    self._profiles.pop(oldest, None)
        return made

    def warm(self) -> list[Profile]:
        """Read every document, since a turn draws on dozens of them, and prepare as many articles as are kept.

        They are those of the documents most cited, which retrieval favours.
        """
        ids = sorted(self.edition.documents, key=lambda document_id: -self.centrality.documents[document_id])
        sizes = {document_id: len(self.articles(document_id)) for document_id in ids}
        places = ((document_id, position) for document_id, size in sizes.items() for position in range(size))
        return [self.profile(*place) for place in islice(places, _KEPT_PROFILES)]

    def take_over(self, earlier: "Snapshot") -> None:
        """Keep what that has prepared of the documents that are the same in both."""
        new, old = self.edition, earlier.edition
        same = {
            i
            for i, document in new.documents.items()
            # The id of a document that was deleted may be given again.
            if (new.digests[i], document) == (old.digests.get(i), old.documents.get(i))
            and self.gists.agree(earlier.gists, document.name)
        }
        # From copies, since turns in hand may be adding to them.
        self._texts.update((i, text) for i, text in earlier._texts.copy().items() if i in same)
        self._profiles.update((place, it) for place, it in earlier._profiles.copy().items() if place[0] in same)

    def for_one_turn(self) -> "Snapshot":
        snapshot = copy(self)
        snapshot.index = CachedIndex(self.index)
        return snapshot

    def named(self, name: str) -> list[int]:
        """The ids of the documents with this name, whatever its script or punctuation."""
        return self.names.get(squeeze(name), [])

    def place(self, document: str, label: str) -> Place | None:
        """The document id and position of a cited article, if this edition has it."""
        label = "".join(label.split())
        places = ((i, p, a) for i in self.named(document) for p, a in enumerate(self.articles(i)))
        return next(((i, p) for i, p, article in places if "".join(article.label.split()) == label), None)

    def _text(self, document_id: int) -> _Text:
        if document_id not in self._texts:
            articles = self.edition.articles(document_id)
            self._texts[document_id] = _Text(articles, short_forms(articles))
        return self._texts[document_id]


def memory_snapshot(settings: Settings, documents: list[Contents], gists: Gists, sample: bool = False) -> Snapshot:
    """A snapshot of documents that are not in the library, and never enter it."""
    database = memory_database("documents", "articles", "gists")
    library = Library(database)
    ids = [library.store(contents) for contents in documents if not contents.repealed]
    token = hashlib.sha256(repr(documents).encode()).hexdigest()
    return Snapshot(settings.copy(update={"search_url": None}), Edition(database, 0, token, ids), gists, sample)


def sample_documents(settings: Settings) -> list[Contents]:
    return [contents for path in sorted((settings.data / "handbook").glob("*")) for contents in read(path)]


class Snapshots:
    """Follows the library as imports publish editions."""

    def __init__(self, settings: Settings) -> None:
        self._settings = settings
        self._library = Library(open_database(settings))
        self._gists = Gists.load(settings.data / "gists")
        self._lock = threading.Lock()
        self._open: tuple[str, Snapshot] | None = None

    def current(self) -> Snapshot:
        """The published edition's snapshot, or the sample handbook's while the library is empty."""
        with self._lock:
            edition = self._library.edition()
            if self._open is None or self._open[0] != edition.token:
                snapshot = self._snapshot(edition)
                if self._open:
                    snapshot.take_over(self._open[1])
                self._open = edition.token, snapshot
            return self._open[1]

    def _snapshot(self, edition: Edition) -> Snapshot:
        if edition.documents:
            return Snapshot(self._settings, edition, self._gists.with_written(self._settings, edition))
        return memory_snapshot(self._settings, sample_documents(self._settings), self._gists, sample=True)

"""One edition of the library, opened for searching."""

import hashlib
import threading
from copy import copy
from functools import lru_cache
from itertools import islice

from adjutant.library.definitions import short_forms
from adjutant.library.document import Contents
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

_KEPT_PROFILES = 6000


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
        self.profile = lru_cache(maxsize=_KEPT_PROFILES)(self._profile)
        self._short_forms = lru_cache(maxsize=1024)(lambda document_id: short_forms(edition.articles(document_id)))

    def warm(self) -> list[Profile]:
        """Prepare as many articles as are kept."""
        places = ((i, position) for i in self.edition.documents for position in range(len(self.edition.articles(i))))
        return [self.profile(*place) for place in islice(places, _KEPT_PROFILES)]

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
        places = ((i, p, a) for i in self.named(document) for p, a in enumerate(self.edition.articles(i)))
        return next(((i, p) for i, p, article in places if "".join(article.label.split()) == label), None)

    def _profile(self, document_id: int, position: int) -> Profile:
        article = self.edition.articles(document_id)[position]
        return profile(self.edition.documents[document_id], article, self._short_forms(document_id), self.gists)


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
                self._open = edition.token, self._snapshot(edition)
            return self._open[1]

    def _snapshot(self, edition: Edition) -> Snapshot:
        if edition.documents:
            return Snapshot(self._settings, edition, self._gists.with_written(self._settings, edition))
        return memory_snapshot(self._settings, sample_documents(self._settings), self._gists, sample=True)

"""The vectors of an edition's articles, for retrieval by meaning. They lie in the home, beside any kind of index.

    vectors = Vectors(settings)
    if articles := vectors.of(edition):
        places = articles.near(vectors.encoder.vector("婚假幾天"), 10).nearest

Each piece is encoded once, whichever editions have it.
"""

import hashlib
import json
import logging
import threading
from collections.abc import Iterable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from functools import cache, cached_property
from itertools import count
from typing import TYPE_CHECKING
from weakref import WeakKeyDictionary

from adjutant.errors import AdjutantError
from adjutant.fingerprints import code_digest
from adjutant.library.options import Progress, quietly
from adjutant.library.store import Edition
from adjutant.neural.sources import ENCODER
from adjutant.neural.weights import converted_folder, model_name
from adjutant.search.nearest import ArticleVectors
from adjutant.search.pieces import pieces
from adjutant.search.vector_store import VectorStore
from adjutant.search.vector_table import DocumentVectors, VectorTable
from adjutant.settings import Settings

if TYPE_CHECKING:
    from adjutant.neural.encoder import Encoder

logger = logging.getLogger(__name__)

# So few pieces are encoded in a couple of seconds, when they are first needed.
FEW = 150
# With more new documents than this, even reading the vectors takes longer than a turn should wait.
_MANY_DOCUMENTS = 1000
_BATCH = 32
_DOCUMENTS_AT_ONCE = 50
_LONGEST_WAIT = 3.0  # seconds
_BATCHES_A_LOG_LINE = 64


def text_digest(text: str) -> bytes:
    return hashlib.sha256(text.encode(errors="replace")).digest()[:16]


@cache
def _kind() -> str:
    """Other code may cut the same document into other pieces."""
    return code_digest(pieces.__module__)[:8]


class Pieces:
    """What is encoded of an edition: each article's pieces, by their digests."""

    def __init__(self, edition: Edition, document_ids: Iterable[int] | None = None) -> None:
        self.articles: dict[int, list[list[bytes]]] = {}  # by document id
        self.texts: dict[bytes, str] = {}
        for document_id in edition.documents if document_ids is None else document_ids:
            name = edition.documents[document_id].name
            texts = [{text_digest(t): t for t in pieces(name, article)} for article in edition.articles(document_id)]
            self.articles[document_id] = list(map(list, texts))
            for each in texts:
                self.texts |= each


class Vectors:
    """An edition is searched by meaning only once all of its vectors are there, and until then by words alone."""

    def __init__(self, settings: Settings) -> None:
        self._settings = settings
        self._store = VectorStore(settings.home / "vectors" / f"{model_name(settings, ENCODER)}.db")
        self._ready: WeakKeyDictionary[Edition, ArticleVectors | None] = WeakKeyDictionary()
        self._table: VectorTable | None = None  # which the next edition takes over
        self._lock = threading.Lock()
        self._behind: ThreadPoolExecutor | None = None
        self._wanted: Edition | None = None  # the edition being filled behind

    @cached_property
    def encoder(self) -> "Encoder":
        from adjutant.neural.encoder import Encoder

        return Encoder(converted_folder(self._settings, ENCODER))

    def fill_behind(self) -> None:
        """From now on, encode on a thread whatever an edition lacks. For a process that keeps running."""
        _ = self.encoder
        self._behind = self._behind or ThreadPoolExecutor(1, thread_name_prefix="vectors")
        self._ready.clear()

    def of(self, edition: Edition) -> ArticleVectors | None:
        with self._lock:
            if edition not in self._ready:
                # The last may have turns in hand. Those before it could wait long for the garbage collector.
                for earlier in list(self._ready)[:-1]:
                    del self._ready[earlier]
                self._ready[edition] = self._wanted = None
                if not self._behind or len(_new_in(edition, self._table)) <= _MANY_DOCUMENTS:
                    self._ready[edition] = self._loaded_at_once(edition)
                if self._ready[edition] is None and self._behind:
                    self._wanted = edition
                    self._behind.submit(self._fill_behind, edition)
            return self._ready[edition]

    def missing(self, wanted: Pieces) -> list[bytes]:
        return self._store.lacking(wanted.texts)

    def fill(self, wanted: Pieces, progress: Progress = quietly, threads: int = 1, wait: float = -1) -> None:
        """Encode what is missing. It can be stopped at any point, and goes on from there the next time.

        It waits that many seconds for another process's batch, or else without limit.
        """
        missing, erasures = self.missing(wanted), self._store.erasures()
        with ThreadPoolExecutor(threads) as pool:
            for start in range(0, len(missing), _BATCH):
                progress(f"Encoding articles for search by meaning ({start} of {len(missing)} pieces)")
                with self._store.writing.acquire(wait):
                    if self._store.erasures() != erasures:
                        return  # some of these texts may have been erased meanwhile
                    batch = self._store.lacking(missing[start : start + _BATCH])
                    vectors = (pool.map if threads > 1 else map)(self.encoder.vector, [wanted.texts[d] for d in batch])
                    self._store.write({d: v.astype("<f2").tobytes() for d, v in zip(batch, vectors, strict=True)})

    def _loaded_at_once(self, edition: Edition) -> ArticleVectors | None:
        """Vectors are derived, so no trouble with them keeps a question from being answered by its words."""
        _ = self.encoder
        try:
            return self._loaded(edition)
        except (AdjutantError, OSError) as error:
            logger.warning("Questions are answered by their words, since the vectors cannot be made: %s", error)
            return None

    def _loaded(self, edition: Edition) -> ArticleVectors | None:
        """None if more than a few pieces would have to be encoded first."""
        if (table := self._table) and table.is_mostly_of(edition.digests.values()):
            if (new := self.read(edition, _new_in(edition, table))) is None:
                return None
            if table.add(new):
                return ArticleVectors(edition.digests, table)
        if not (documents := self.read(edition, list(edition.digests))):
            return None
        table = self._table = VectorTable(documents)
        return ArticleVectors(edition.digests, table)

    def read(self, edition: Edition, document_ids: list[int]) -> dict[str, DocumentVectors] | None:
        """By digest; or None, unless all of them can be had at once."""
        documents = self._kept_whole([edition.digests[i] for i in document_ids])
        unread = [i for i in document_ids if edition.digests[i] not in documents]
        lacking, incomplete = 0, []
        for start in range(0, len(unread), _DOCUMENTS_AT_ONCE):
            some = unread[start : start + _DOCUMENTS_AT_ONCE]
            if missing := self._gather(edition, some, documents):
                if (lacking := lacking + missing) > FEW:
                    return None
                incomplete += some
        if incomplete:
            self.fill(Pieces(edition, incomplete), wait=_LONGEST_WAIT)
            self._gather(edition, incomplete, documents)
        return documents if all(edition.digests[i] in documents for i in unread) else None

    def _kept_whole(self, digests: list[str]) -> dict[str, DocumentVectors]:
        kept = self._store.read_documents(_kind() + digest for digest in digests)
        return {key.removeprefix(_kind()): DocumentVectors.unpacked(*row) for key, row in kept.items()}

    def _gather(self, edition: Edition, document_ids: list[int], documents: dict[str, DocumentVectors]) -> int:
        """Add to `documents` those whose pieces all have vectors, and keep them whole. Returns how many have none."""
        erasures, wanted = self._store.erasures(), Pieces(edition, document_ids)
        kept, whole = self._store.read(wanted.texts), {}
        for document_id, articles in wanted.articles.items():
            digests = [digest for article in articles for digest in article]
            # A document has no articles once it is erased.
            if digests and all(digest in kept for digest in digests):
                row = json.dumps(list(map(len, articles))), b"".join(kept[digest] for digest in digests)
                whole[_kind() + edition.digests[document_id]] = row
                documents[edition.digests[document_id]] = DocumentVectors.unpacked(*row)
        if whole:
            with suppress(AdjutantError):  # a full disk only slows the next start
                self._store.write_documents(whole, _kind(), erasures)
        return len(wanted.texts) - len(kept)

    def _fill_behind(self, edition: Edition) -> None:
        batches = count()

        def progress(line: str) -> None:
            if self._wanted is not edition or not threading.main_thread().is_alive():
                raise _Superseded
            if next(batches) % _BATCHES_A_LOG_LINE == 0:
                logger.warning("%s. Until that is done, questions are answered by their words.", line)

        try:
            with suppress(TimeoutError):  # another process is encoding, and is waited for below
                self._ready[edition] = self._loaded(edition)
            if self._ready.get(edition) is None:
                self._fill_all(edition, progress)
                self._ready[edition] = self._loaded(edition)
        except _Superseded:
            pass
        except Exception:  # on a thread, where nobody else would see it
            logger.exception("Encoding stopped, so questions are answered by their words. Run `adjutant vectors`.")

    def _fill_all(self, edition: Edition, progress: Progress) -> None:
        wanted = Pieces(edition, _new_in(edition, self._table))
        self.fill(wanted, progress)
        # An erasure ends a fill early, which goes on only if its edition still stands.
        while self.missing(wanted):
            if not edition.is_published():
                raise _Superseded
            self.fill(wanted, progress)


class _Superseded(Exception):
    """A later edition is wanted, or the process is ending."""


def _new_in(edition: Edition, table: VectorTable | None) -> list[int]:
    return [i for i, digest in edition.digests.items() if table is None or digest not in table.extents]


def load_vectors(settings: Settings) -> Vectors | None:
    return None if ENCODER.chosen(settings) == "off" else Vectors(settings)


def drop_other_vectors(settings: Settings, edition: Edition) -> None:
    """For when text is erased: a vector is no copy of its text, but says much about it."""
    if stores := list((settings.home / "vectors").glob("*.db")):
        wanted = {digest for i in edition.documents for digest in Pieces(edition, [i]).texts}
        for path in stores:
            VectorStore(path).keep_only(wanted, {_kind() + digest for digest in edition.digests.values()})

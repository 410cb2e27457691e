"""Whether the documents that a file gave can be stored and indexed."""

import re
import zlib
from collections.abc import Iterable, Iterator, Sequence

from adjutant.library.clauses import split
from adjutant.library.document import Article, Contents
from adjutant.library.readers import limits
from adjutant.library.readers.limits import Limit

_SHORT = 1000  # characters. So short an article cannot repeat much, and most are not worth splitting to find out.
_WORD = re.compile("[A-Za-z]+|[0-9]+")
_BATCH = 2**20  # characters
_HASH_BITS, _MIXER = 26, 0x9E3779B97F4A7C15


def check_documents(found: Iterable[Contents]) -> None:
    for contents in found:
        for article in contents.articles:
            _spend(contents.document.name, article, limits.ARTICLES, limits.INDEXED_CHARACTERS)


def check_variety(found: Sequence[Contents]) -> None:
    """Each new pair of neighbours is a term of the index. Real wording repeats its pairs, and garbled text does not."""
    if sum(len(article.text) for contents in found for article in contents.articles) <= limits.PAIRS.allowed:
        return
    import numpy as np  # here, because few files are so long, and the commands start sooner without it

    seen = np.zeros(2**_HASH_BITS, bool)
    for text in _batches(found):
        # As in the index, a Latin word or a number counts as one character, and spaces part nothing.
        units = "".join(_WORD.sub(lambda word: chr(0x10000 + zlib.crc32(word[0].encode()) % 0x100000), text).split())
        codes = np.frombuffer(units.encode("utf-32-le", "replace"), np.uint32).astype(np.uint64)
        seen[(codes[:-1] << 32 | codes[1:]) * np.uint64(_MIXER) >> 64 - _HASH_BITS] = True
        limits.PAIRS.check(np.count_nonzero(seen))


def _batches(found: Iterable[Contents]) -> Iterator[str]:
    texts, size = [], 0
    for article in (article for contents in found for article in contents.articles):
        texts.append(article.text)
        if (size := size + len(article.text)) > _BATCH:
            yield "".join(texts)
            texts, size = [], 0
    yield "".join(texts)


def spend_on_record(name: str, article: Article) -> None:
    """For a file of records, which may hold a whole library, and so is counted as it is read."""
    _spend(name, article, limits.LIBRARY_ARTICLES, limits.LIBRARY_CHARACTERS)


def _spend(name: str, article: Article, articles: Limit, characters: Limit) -> None:
    """The index holds each clause with its lead-ins, under the names of its document and its article."""
    text, title = article.text, len(name) + len(article.label)
    articles.spend(1)
    limits.ARTICLE_CHARACTERS.check(len(text) + len(article.heading) + title)
    if len(text) < _SHORT:
        size = len(text) + title * (text.count("\n") + 1)
    else:
        size = sum(title + sum(end - start for start, end in clause.spans) for clause in split(text))
    characters.spend(size + len(article.heading) + sum(map(len, article.questions)))

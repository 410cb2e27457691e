"""What every index holds, and what it can be asked."""

import math
from collections.abc import Iterator, Mapping
from functools import cache
from typing import NamedTuple, Protocol

from adjutant.library.definitions import short_forms
from adjutant.library.document import Contents
from adjutant.search.gists import Gists
from adjutant.search.profile import profile
from adjutant.text.terms import spelt_terms

FIELDS = ("clause", "article", "gist")
K1, B = 1.2, 0.75
HITS = 100  # of each field, for one question

Place = tuple[int, int]  # an article: its document's id, and its position there


class Key(NamedTuple):
    """One clause of one article."""

    document_id: int
    position: int  # of the article in its document
    clause: int  # 0 outside the clause field


class Entry(NamedTuple):
    """A clause, an article or a gist, as the terms by which it is found."""

    field: str
    key: Key
    terms: list[str]


class Found(NamedTuple):
    """The result of one search."""

    hits: Mapping[str, Mapping[Key, float]]  # for each field, its best entries
    frequencies: Mapping[str, int]  # for each term asked, how many articles hold it
    articles: int  # how many there are


class Index(Protocol):
    """The embedded index, or a search server's."""

    def search(self, weights: Mapping[str, float], limit: int) -> Found:
        """Each field is its own BM25 collection (Lucene's formula), and a term's score is multiplied by its weight."""


class CachedIndex:
    """For one turn, which may search the same words to judge a follow-up, to answer it and to apply a status."""

    def __init__(self, index: Index) -> None:
        self._search = cache(lambda weights, limit: index.search(dict(weights), limit))

    def search(self, weights: Mapping[str, float], limit: int) -> Found:
        return self._search(tuple(weights.items()), limit)


def idf(found: Found, term: str) -> float:
    """Lucene's inverse document frequency."""
    frequency = found.frequencies.get(term, 0)
    return math.log(1 + (found.articles - frequency + 0.5) / (frequency + 0.5))


def entries(document_id: int, contents: Contents, gists: Gists) -> Iterator[Entry]:
    forms = short_forms(contents.articles)
    for position, article in enumerate(contents.articles):
        it = profile(contents.document, article, forms, gists)
        key = Key(document_id, position, 0)
        title = spelt_terms(f"{it.name}|{it.label}")
        yield Entry("article", key, title + spelt_terms(f"{it.heading}|{it.text}"))
        for number, text in enumerate(it.clause_texts):
            yield Entry("clause", Key(document_id, position, number), title + spelt_terms(text))
        if it.phrases:
            yield Entry("gist", key, spelt_terms("|".join((it.aliases, *it.phrases))))

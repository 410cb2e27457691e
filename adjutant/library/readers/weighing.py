"""Whether the documents that a file gave can be stored and indexed."""

from collections.abc import Iterable

from adjutant.library.clauses import split
from adjutant.library.document import Article, Contents
from adjutant.library.readers import limits
from adjutant.library.readers.limits import Limit

_SHORT = 1000  # characters. So short an article cannot repeat much, and most are not worth splitting to find out.


def check_documents(found: Iterable[Contents]) -> None:
    for contents in found:
        for article in contents.articles:
            _spend(contents.document.name, article, limits.ARTICLES, limits.INDEXED_CHARACTERS)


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

"""An article as the neural models read it: with its document's name and its heading before it."""

import re

from adjutant.library.document import Article
from adjutant.search.profile import has_words

_DIVISION = re.compile(r"第\s*\S{1,6}\s*[編章節款目编节](之\S)?\s*")
_LONGEST_HEADING = 20
_LONGEST_PIECE = 200
_MOST_PIECES = 4


def subject(article: Article) -> str:
    """Its label if that has words, and otherwise the end of its heading, without the numbers of chapters."""
    return article.label if has_words(article.label) else _DIVISION.sub("", article.heading).strip()[-_LONGEST_HEADING:]


def pieces(document: str, article: Article) -> list[str]:
    """The texts whose vectors stand for the article: its beginning, in parts of equal length."""
    text, about = article.text, subject(article)
    count = min(_MOST_PIECES, -(-len(text) // _LONGEST_PIECE)) or 1
    size = min(_LONGEST_PIECE, -(-len(text) // count))
    return [" ".join(filter(None, (document, about, text[i * size : (i + 1) * size]))) for i in range(count)]

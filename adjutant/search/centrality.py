"""How central each document and article is in its library, going by who cites whom.

People ask about the central law, and its satellites repeat its words, so words alone favour the satellites.
"""

import json
import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from adjutant.fingerprints import code_digest
from adjutant.library.document import Article
from adjutant.library.store import Edition
from adjutant.search.index import Place
from adjutant.text.normalise import fold
from adjutant.text.numerals import NUMERAL, arabic

_ENDING = 3  # characters of a name, by which it is looked for
# These match folded text.
_NUMBER = f"(?:{NUMERAL.pattern})"
_ARTICLE = re.compile(rf"第 ?({_NUMBER})(?:-(\d+))? ?条(?:之({_NUMBER}))?")
_OWN_ACT = re.compile(r"本(?:法|条例)$")
_JOINT = re.compile(rf"(?:第{_NUMBER}[项款目]|[前后]段|但书|[、及或至与])+")
_SOME_DOCUMENT = re.compile(r"(?<!本)(?:(?<!本办)法|条例|[规细准通]则|标准|[》」)])$")
_KEPT_FILES = 4

Number = tuple[str, str]


@dataclass(frozen=True)
class Centrality:
    """Counts that are missing are zero."""

    documents: Counter[int]  # how many other documents name this one
    articles: Counter[Place]  # how many other articles cite this one
    derived: frozenset[int]  # the documents whose first article names another, under which they were made

    @classmethod
    def of(cls, edition: Edition) -> "Centrality":
        names = _Names({fold(document.name): i for i, document in edition.documents.items()})
        documents: Counter[int] = Counter()
        cited: Counter[tuple[int, Number]] = Counter()
        places: dict[tuple[int, Number], Place] = {}
        derived = set()
        for document_id, contents in edition.contents():
            named: set[int] = set()
            parent = None
            for position, article in enumerate(contents.articles):
                text = fold(article.text)
                mentions = names.ending_at(text)
                named.update(mentions.values())
                if position == 0 and (parent := next((i for i in mentions.values() if i != document_id), None)):
                    derived.add(document_id)
                cited.update(set(_citations(text, mentions, document_id, parent)))
                if number := _label_number(article):
                    places[document_id, number] = document_id, position
            documents.update(named - {document_id})
        articles = Counter({places[key]: count for key, count in cited.items() if key in places})
        return cls(_with_own_documents(documents, edition), articles, frozenset(derived))


def load_centrality(home: Path, edition: Edition) -> Centrality:
    """Counted once for each edition, since that takes as long as reading all of it."""
    path = home / "centrality" / f"{edition.token}-{_format()}.json"
    with suppress(OSError, ValueError):
        documents, articles, derived = json.loads(path.read_bytes())
        return Centrality(Counter(dict(documents)), Counter({(i, p): n for i, p, n in articles}), frozenset(derived))
    counted = Centrality.of(edition)
    rows = [*counted.documents.items()], [(*place, n) for place, n in counted.articles.items()], [*counted.derived]
    # Without the file it is only slower, so a full disk does not stop an answer.
    with suppress(OSError):
        path.parent.mkdir(exist_ok=True)
        path.write_text(json.dumps(rows))
        for old in sorted(path.parent.iterdir(), key=lambda file: -file.stat().st_mtime_ns)[_KEPT_FILES:]:
            old.unlink()
    return counted


@cache
def _format() -> str:
    return code_digest(__name__)[:8]


def _with_own_documents(documents: Counter[int], edition: Edition) -> Counter[int]:
    """Nothing in the Ministry's export cites a unit's own rules, so beside it they count as its most central law."""
    own = [i for i, document in edition.documents.items() if not document.exported]
    if len(own) < len(edition.documents):
        return documents | Counter(dict.fromkeys(own, max(documents.values(), default=0)))
    return documents


class _Names:
    """Finds documents' names in folded text, the longest at each place."""

    def __init__(self, ids: Mapping[str, int]) -> None:
        self._ids = ids
        lengths: dict[str, set[int]] = defaultdict(set)
        for name in ids:
            lengths[name[-_ENDING:]].add(len(name))
        self._lengths = {ending: sorted(each, reverse=True) for ending, each in lengths.items() if len(ending) > 1}
        self._last = re.compile(
            f"[{re.escape(''.join({ending[-1] for ending in self._lengths}))}]" if self._lengths else "(?!)"
        )

    def ending_at(self, text: str) -> dict[int, int]:
        """From the offset at which a name ends to its document."""
        found = {}
        for end in (match.end() for match in self._last.finditer(text)):
            for length in self._possible(text, end):
                if length <= end and (document_id := self._ids.get(text[end - length : end])) is not None:
                    found[end] = document_id
                    break
        return found

    def _possible(self, text: str, end: int) -> Iterable[int]:
        return (*self._lengths.get(text[end - _ENDING : end], ()), *self._lengths.get(text[end - 2 : end], ()))


def _citations(text: str, mentions: Mapping[int, int], own: int, parent: int | None) -> Iterator[tuple[int, Number]]:
    """本法 is the act that a document was made under, and a citation with no name is of the document itself."""
    target: int | None = own
    done = 0
    for match in _ARTICLE.finditer(text):
        before = text[done : match.start()]
        if not (done and _JOINT.fullmatch(before)):
            name_end = match.start() - before.endswith(("》", "」"))
            unnamed = (parent or own) if _OWN_ACT.search(before[-3:]) else own
            target = mentions.get(name_end, None if _SOME_DOCUMENT.search(before[-4:]) and unnamed == own else unnamed)
        done = match.end()
        if target is not None:
            yield target, _number(match)


def _label_number(article: Article) -> Number | None:
    match = _ARTICLE.fullmatch(fold(article.label))
    return _number(match) if match else None


def _number(match: re.Match[str]) -> Number:
    return arabic(match[1]), arabic(match[2] or match[3] or "0")

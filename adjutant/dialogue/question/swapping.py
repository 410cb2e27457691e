"""Putting another thing into a question, in the place of its counterpart."""

from collections.abc import Iterable

from rapidfuzz.distance import Indel

from adjutant.library.clauses import Span
from adjutant.ranking.facets import Facets
from adjutant.text.normalise import fold, fold_aligned
from adjutant.text.patterns import folded_pattern
from adjutant.understanding.model import Understanding

_LONGEST_KEPT = 40
# Words are a counterpart from this likeness: two characters of which one is the same (婚假, 喪假) have 0.5.
_LEAST_LIKENESS = 0.45
# An entity of the same type needs only a character in common, and the question's only such entity needs none.
_SAME_TYPE = 0.2
_ONLY_OF_ITS_TYPE = _LEAST_LIKENESS - _SAME_TYPE


class Swapper:
    """Makes 喪假幾天 of 婚假幾天 and 喪假. Of each pattern of `contrasts`, a question names one thing at a time."""

    def __init__(self, contrasts: Iterable[str], facets: Facets, understanding: Understanding) -> None:
        self._contrasts = [folded_pattern(pattern) for pattern in contrasts]
        self._facets = facets
        self._understanding = understanding

    def swapped(self, question: str, focus: str, earlier: str = "") -> str:
        """With no counterpart, `focus` goes at the front. `earlier` is what the turn before swapped in."""
        spans = _joined([*self._facet_counterparts(question, focus), *self._contrasted(question, focus)])
        if not spans and earlier in question and earlier and not self._facets.said(earlier):
            spans = [(question.index(earlier), question.index(earlier) + len(earlier))]
        spans = spans or self._likest(question, focus)
        if not spans:
            return f"{focus} {question[-_LONGEST_KEPT:]}"
        for start, end in reversed(spans[1:]):
            question = question[:start] + question[end:]
        return _overlapped(_overlapped(question[: spans[0][0]], focus), question[spans[0][1] :])

    def _facet_counterparts(self, question: str, focus: str) -> Iterable[Span]:
        folded = fold_aligned(question)
        for facet in self._facets.all.values():
            new = facet.said(focus)
            for word, titles in facet.mentions(question) if new else ():
                if (titles == new or not titles & new) and (at := folded.text.find(fold(word))) >= 0:
                    yield folded.span(at, at + len(fold(word)))

    def _contrasted(self, question: str, focus: str) -> Iterable[Span]:
        folded = fold_aligned(question)
        for pattern in self._contrasts:
            if pattern.search(fold(focus)):
                yield from (folded.span(*match.span()) for match in pattern.finditer(folded.text))

    def _likest(self, question: str, focus: str) -> list[Span]:
        """The words most like `focus`: in their characters, or as an entity of the same type."""
        tokens = self._understanding.segment(question)
        types = {entity.type for entity in self._understanding.entities(focus)}
        kindred = {(e.start, e.end) for e in self._understanding.entities(question) if e.type in types}
        spans = kindred | {(a.start, b.end) for i, a in enumerate(tokens) for b in tokens[i : i + 3]}

        def likeness(span: Span) -> float:
            words = question[slice(*span)]
            alone = len(kindred) == 1 and span in kindred
            shared = Indel.normalized_similarity(fold(words), fold(focus))
            return 0.0 if len(words) < 2 else shared + _SAME_TYPE * (span in kindred) + _ONLY_OF_ITS_TYPE * alone

        best = max(sorted(spans), key=likeness, default=None)
        return [best] if best and likeness(best) >= _LEAST_LIKENESS else []


def _joined(spans: Iterable[Span]) -> list[Span]:
    joined: list[Span] = []
    for start, end in sorted(spans):
        if joined and start <= joined[-1][1]:
            joined[-1] = (joined[-1][0], max(end, joined[-1][1]))
        else:
            joined.append((start, end))
    return joined


def _overlapped(left: str, right: str) -> str:
    """The two joined, with what one ends and the other begins with said once."""
    shared = next((n for n in range(min(len(left), len(right)), 0, -1) if left.endswith(right[:n])), 0)
    return left + right[shared:]

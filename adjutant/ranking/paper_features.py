"""The ten features of Chuang and Cheng's Table 5."""

from collections.abc import Callable
from functools import lru_cache

from adjutant.ranking.candidate import Candidate, Question
from adjutant.ranking.similarity import cosine, lcs, tfidf
from adjutant.text.terms import spelt_terms
from adjutant.understanding.model import Understanding

_ENTITY_TYPES = ("unit", "person", "time", "event", "weapon")
PAPER_FEATURES = (
    *(f"has_{kind}" for kind in _ENTITY_TYPES),
    "has_document",
    "has_quantifier",
    "lcs",
    "cosine",
    "tfidf",
)
# The CRF is the slowest feature by far, and a clause's own words stand at its end, after its lead-in.
_LONGEST = 48


class PaperFeatures:
    def __init__(self, understanding: Understanding) -> None:
        self._understanding = understanding
        self._marks = lru_cache(maxsize=16384)(self._read_marks)

    def __call__(self, question: Question, candidate: Candidate, idf: Callable[[str], float]) -> dict[str, float]:
        asked = "".join(question.query.units)
        clause = candidate.profile.clause_texts[candidate.key.clause]
        asked_terms, clause_terms = spelt_terms(asked), spelt_terms(clause)
        named = any(e.type == "document" and e.text in candidate.profile.document.name for e in question.parse.entities)
        *entities, quantifier = self._marks(candidate.text[-_LONGEST:])
        values = (lcs(asked, clause), cosine(asked_terms, clause_terms), tfidf(asked_terms, clause_terms, idf))
        return dict(zip(PAPER_FEATURES, map(float, (*entities, named, quantifier, *values)), strict=True))

    def _read_marks(self, text: str) -> tuple[bool, ...]:
        types = {entity.type for entity in self._understanding.entities(text)}
        return *(kind in types for kind in _ENTITY_TYPES), self._understanding.has_quantifier(text)

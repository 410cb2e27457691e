"""The ten features of Chuang and Cheng's Table 5."""

from collections.abc import Callable, Collection
from functools import lru_cache

from adjutant.ranking.candidate import Candidate
from adjutant.ranking.question import Question
from adjutant.ranking.similarity import cosine, lcs, tfidf
from adjutant.text.terms import spelt_terms
from adjutant.understanding.model import Understanding

_OTHERS = ("has_document", "has_quantifier", "lcs", "cosine", "tfidf")


class PaperFeatures:
    """Five of the ten say whether the clause holds an entity of a type, so those follow the project's types."""

    def __init__(self, understanding: Understanding, wanted: Collection[str] = (), last: int = 0) -> None:
        """The CRF reads that many `last` characters of a clause, or else all of it.

        A model may have `wanted` an entity type that this project does not have, and which no clause then holds.
        """
        self._last = last
        own = (*(f"has_{kind}" for kind in understanding.entity_types), *_OTHERS)
        self._foreign = [name for name in wanted if name.startswith("has_") and name not in own]
        self.names = (*own, *self._foreign)
        self._marks = lru_cache(maxsize=16384)(understanding.marks)

    def __call__(self, question: Question, candidate: Candidate, idf: Callable[[str], float]) -> list[float]:
        asked = "".join(question.query.units)
        clause = candidate.profile.clause_texts[candidate.key.clause]
        asked_terms, clause_terms = spelt_terms(asked), spelt_terms(clause)
        named = any(e["type"] == "document" and e["text"] in candidate.profile.document.name for e in question.entities)
        *entities, quantifier = self._marks(candidate.text[-self._last :])
        values = (lcs(asked, clause), cosine(asked_terms, clause_terms), tfidf(asked_terms, clause_terms, idf))
        return [*entities, named, quantifier, *values, *[0.0] * len(self._foreign)]

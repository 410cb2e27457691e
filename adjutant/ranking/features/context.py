"""How a candidate stands to the answer that a follow-up follows."""

import numpy as np
from rapidfuzz.distance import Indel

from adjutant.ranking.candidate import Candidate
from adjutant.ranking.features.columns import Columns
from adjutant.ranking.question import Question

CONTEXT_FEATURES = ("follows_swap", "same_document", "kindred_document", "same_article", "same_clause")


def context_columns(question: Question, candidates: list[Candidate]) -> Columns:
    if not question.follows:
        return dict.fromkeys(CONTEXT_FEATURES, np.full(len(candidates), np.nan))
    document, article, clause = question.previous or ("", "", -1)
    rows = []
    for candidate in candidates:
        name, same_article = candidate.profile.document.name, candidate.citation == (document, article)
        kindred, same_clause = Indel.normalized_similarity(name, document), candidate.key.clause == clause
        rows.append((question.follows == "swap", name == document, kindred, same_article, same_article and same_clause))
    return dict(zip(CONTEXT_FEATURES, np.array(rows, float).T, strict=True))

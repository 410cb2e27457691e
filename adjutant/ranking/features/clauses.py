"""How well a clause covers the question, and whether it is of the kind that is asked for."""

from itertools import accumulate

import numpy as np

from adjutant.ranking.candidate import Candidate
from adjutant.ranking.facets import Facets, conflicts
from adjutant.ranking.features.columns import Columns, measured, named
from adjutant.ranking.features.coverage import Coverage
from adjutant.ranking.question import Question

_WITHIN_ARTICLE = ("own_telling", "own_telling_gap", "own_rank")
_FIT = (
    *("facet_conflicts", "facet_agreement", "facet_unasked", "own_has_type", "clause_has_type"),
    *("leads_list", "is_item", "wants_list", "clause_number", "own_length", "subject_length"),
)
CLAUSE_FEATURES = (*_WITHIN_ARTICLE, *measured("own", "clause"), "clause_telling", "clause_missing", *_FIT)
# How many clauses are kept of the first article, of the second and so on. Features cost time for each.
_CLAUSES_OF_FIRST_ARTICLES = (8, 6, 5, 4, 4, 3, 3, 3)
_CLAUSES_OF_OTHERS = 2


def likeliest_clauses(coverage: Coverage, articles: list[list[Candidate]]) -> tuple[list[Candidate], Columns]:
    """Within an article, the words that tell clauses apart are those that few of them share."""
    flat = [candidate for clauses in articles for candidate in clauses]
    starts = [0, *accumulate(map(len, articles))]
    each = coverage.telling_apart(coverage.presence([c.profile.own_texts[c.key.clause] for c in flat]), starts).tolist()
    kept: list[Candidate] = []
    rows = []
    for rank, clauses in enumerate(articles):
        telling = each[starts[rank] : starts[rank + 1]]
        bm25 = [candidate.evidence["bm25_clause"] for candidate in clauses]
        order = sorted(range(len(clauses)), key=lambda i: -telling[i] - bm25[i])
        most = _CLAUSES_OF_FIRST_ARTICLES[rank] if rank < len(_CLAUSES_OF_FIRST_ARTICLES) else _CLAUSES_OF_OTHERS
        kept += [clauses[i] for i in order[:most]]
        rows += [(telling[i], telling[i] - max(telling), place) for place, i in enumerate(order[:most])]
    return kept, dict(zip(_WITHIN_ARTICLE, np.array(rows).T, strict=True))


def clause_columns(coverage: Coverage, candidates: list[Candidate]) -> Columns:
    clause = coverage.presence([c.profile.clause_texts[c.key.clause] for c in candidates])
    titled = clause | coverage.presence([f"{c.profile.name}|{c.profile.label}" for c in candidates])
    own = coverage.presence([c.profile.own_texts[c.key.clause] for c in candidates])
    return {
        **named("own", coverage.measures(own)),
        **named("clause", coverage.measures(titled)),
        "clause_telling": coverage.telling(titled),
        "clause_missing": coverage.missing(titled),
    }


def fit_columns(question: Question, facets: Facets, candidates: list[Candidate]) -> Columns:
    rows = [_fit(question, facets, candidate) for candidate in candidates]
    return dict(zip(rows[0], np.array([list(row.values()) for row in rows], float).T, strict=True))


def _fit(question: Question, facets: Facets, candidate: Candidate) -> dict[str, float]:
    """Whether the clause is of the kind, and for the people, that the question asks about."""
    clause = candidate.profile.clauses[candidate.key.clause]
    values = facets.of(candidate.profile, candidate.key.clause)
    kind, texts = question.asks_for, candidate.profile.normalised
    typed = kind is not None and kind.held_by(texts[clause.own])
    shared = [len(values[n] & said) / len(values[n] | said) for n, said in question.facets.items() if n in values]
    unasked = [titles for name, titles in values.items() if name not in question.facets and facets.all[name].weighed]
    return {
        "facet_conflicts": len(conflicts(question.facets, values)),
        "facet_agreement": sum(shared) if question.facets else np.nan,
        "facet_unasked": sum(len(titles) == 1 for titles in unasked),
        "own_has_type": typed if kind else np.nan,
        "clause_has_type": typed or any(kind.held_by(texts[span]) for span in clause.needs) if kind else np.nan,
        "leads_list": clause.items is not None,
        "is_item": bool(clause.needs),
        "wants_list": question.wants_list,
        "clause_number": candidate.key.clause,
        "own_length": clause.own[1] - clause.own[0],
        "subject_length": len(question.query.units) - len(question.query.fillers),
    }

"""Choosing the few clauses that are worth the cross-encoder's time, and having it read them."""

import math
from collections import Counter
from collections.abc import Callable, Sequence

from rapidfuzz.distance import Indel

from adjutant.ranking.candidate import Candidate, Question, best_first
from adjutant.ranking.facets import Facets
from adjutant.ranking.sisters import sisters_of

Scorer = Callable[[str, Sequence[str]], list[float]]

_MOST = 8
_LEAST = 3
_MOST_OF_ONE_ARTICLE = 3
# A clause this far below the best on LambdaMART's scale is next to never the answer.
_REACH = 4.5
_SISTER_REACH = 7.0
_LIST_CHARACTERS = 60


def shortlist(question: Question, candidates: list[Candidate], facets: Facets) -> list[Candidate]:
    """Clear cases get three clauses and close ones eight. An article's further clauses must be closer to count."""
    taken: Counter[tuple[int, int]] = Counter()
    adjusted = []
    for candidate in candidates:
        earlier = taken[candidate.key[:2]]
        taken[candidate.key[:2]] += 1
        if earlier < _MOST_OF_ONE_ARTICLE:
            adjusted.append((candidates[0].score - candidate.score + math.log1p(2 * earlier), candidate))
    adjusted.sort(key=lambda pair: pair[0])
    chosen = [c for i, (gap, c) in enumerate(adjusted[:_MOST]) if i < _LEAST or gap <= _REACH]
    # The best sister is read from further down, since it decides whether to ask back.
    near = [c for c in candidates if candidates[0].score - c.score <= _SISTER_REACH]
    return best_first({c.key: c for c in (*chosen, *sisters_of(question, near, facets)[:1])}.values())


def passage_of(question: Question, candidate: Candidate) -> str:
    """The document's name, the gist's phrase most like the question, and the clause with the start of its list."""
    profile = candidate.profile
    items = profile.clauses[candidate.key.clause].items
    listed = profile.article.text[slice(*items)][:_LIST_CHARACTERS] if items else ""
    about = profile.article.label if profile.label else ""
    if profile.gist:
        asked = "".join(question.query.units)
        likeness = [Indel.normalized_similarity(asked, phrase) for phrase in profile.phrases]
        about = profile.gist.phrases[likeness.index(max(likeness))] + "？"
    return " ".join(filter(None, (profile.document.name, about, candidate.text + listed)))


def rerank(score: Scorer, question: Question, candidates: list[Candidate]) -> list[Candidate]:
    passages = [passage_of(question, candidate) for candidate in candidates]
    logits = score(question.text, passages)
    return best_first(c.scored(logit, reranker=logit) for c, logit in zip(candidates, logits, strict=True))

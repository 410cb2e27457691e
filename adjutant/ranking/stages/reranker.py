"""Having the cross-encoder read each clause of the shortlist beside the question."""

from collections.abc import Callable, Sequence

from rapidfuzz.distance import Indel

from adjutant.ranking.candidate import Candidate, best_first
from adjutant.ranking.pipeline import Search, Stage
from adjutant.ranking.question import Question

# From a question and passages to a logit for each passage.
Scorer = Callable[[str, Sequence[str]], list[float]]

_LIST_CHARACTERS = 60


class Reranker(Stage):
    """Orders candidates by the cross-encoder's logit, which is above zero where a clause more likely answers."""

    title = "Reranker"
    gives = ("reranker",)

    def __init__(self, score: Scorer) -> None:
        self._score = score

    def __call__(self, search: Search, candidates: list[Candidate]) -> list[Candidate]:
        logits = self._score(search.question.text, [passage_of(search.question, each) for each in candidates])
        return best_first(c.scored(logit, reranker=logit) for c, logit in zip(candidates, logits, strict=True))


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

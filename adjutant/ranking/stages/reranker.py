"""Having the cross-encoder read each clause of the shortlist beside the question."""

from collections.abc import Callable, Sequence

from rapidfuzz.distance import Indel

from adjutant.ranking.candidate import Candidate, best_first
from adjutant.ranking.pipeline import Search, Stage
from adjutant.search.pieces import subject
from adjutant.search.profile import Profile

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
        asked = "".join(search.question.query.units)
        passages = [passage_of(asked, each.profile, each.key.clause) for each in candidates]
        logits = self._score(search.question.dialogue or search.question.text, passages)
        return best_first(c.scored(logit, reranker=logit) for c, logit in zip(candidates, logits, strict=True))


def passage_of(asked: str, profile: Profile, clause: int) -> str:
    """The document's name, what the article is about, and the clause with the start of its list.

    Where there is a gist, what it is about is the phrase most like the spelt question.
    """
    text, about = profile.article.text, subject(profile.article)
    if not profile.is_short:
        items = profile.clauses[clause].items
        text = profile.clause_quote(clause) + (text[slice(*items)][:_LIST_CHARACTERS] if items else "")
    if profile.gist:
        likeness = [Indel.normalized_similarity(asked, phrase) for phrase in profile.phrases]
        about = profile.gist.phrases[likeness.index(max(likeness))] + "？"
    return " ".join(filter(None, (profile.document.name, about, text)))

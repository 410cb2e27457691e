"""From a question to what the neural models learn from: its right passages, and wrong ones that BM25 takes for them."""

import random
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from rapidfuzz.distance import Indel

from adjutant.dialogue.answer.references import References
from adjutant.evaluation.questions import Item
from adjutant.neural.cross_encoder import CrossEncoder
from adjutant.neural.encoder import Encoder
from adjutant.ranking.retrievers.words import WordScores
from adjutant.ranking.stages.reranker import passage_of
from adjutant.search.index import HITS, idf
from adjutant.search.pieces import pieces
from adjutant.search.profile import Profile
from adjutant.search.query import Query
from adjutant.text.terms import spell, squeeze

Example = dict[str, Any]

# An unlisted article is likely to answer too, and is not used as a wrong one, if its wording is this like a right
# one's, if it holds an answer of this length, or mostly if it is among the first and cites a right one.
_LIKE_A_RIGHT_ONE = 0.7
_TELLING_ANSWER = 6
_CITING_DROPPED = 0.7
# Of the first five wrong articles two are drawn, and one of the rest.
_HARDEST = 5


@dataclass(frozen=True)
class Miner:
    """For one library. Passages are put as the product puts them."""

    references: References
    query: Callable[[str], Query]
    reranker: CrossEncoder
    encoder: Encoder
    chance: random.Random

    def examples(self, item: Item) -> tuple[list[Example], list[Example]]:
        """For the reranker, and for the encoder."""
        snapshot, query = self.references.snapshot, self.query(item.question)
        found, asked = snapshot.index.search(query.weights, HITS), "".join(query.units)
        weights = {term: weight * idf(found, term) for term, weight in query.weights.items()}

        def overlap(spelt: str) -> float:
            return sum(weight for term, weight in weights.items() if term in spelt)

        def likeliest(profile: Profile, answer: str = "") -> int:
            numbers = range(len(profile.clauses))
            holding = [i for i in numbers if answer in profile.article.text[slice(*profile.clauses[i].own)]]
            return max(
                holding or numbers, key=lambda i: (overlap(profile.clause_texts[i]), overlap(profile.own_texts[i]))
            )

        answers = {place: g.answer for g in item.gold if (place := snapshot.place(g.document, g.article))}
        if item.gold and not answers:
            return [], []
        gold = [(snapshot.profile(*place), answer) for place, answer in answers.items()]
        right = [(profile, likeliest(profile, answer)) for profile, answer in gold]
        wrong: list[tuple[Profile, int]] = []
        for place in (place for place in WordScores(snapshot, query, found).ranks if place not in answers):
            profile = snapshot.profile(*place)
            text = profile.clause_quote(clause := likeliest(profile))
            likeness = (Indel.normalized_similarity(squeeze(text), squeeze(p.clause_quote(i))) for p, i in right)
            holds = any(len(answer) >= _TELLING_ANSWER and answer in text for answer in answers.values())
            cites = len(wrong) < 3 and not answers.keys().isdisjoint(self.references.cited_by(place, text))
            if not (
                holds
                or max(likeness, default=0) > _LIKE_A_RIGHT_ONE
                or (cites and self.chance.random() < _CITING_DROPPED)
            ):
                wrong.append((profile, clause))
        drawn = {
            "right": right[:1] + self._some(right[1:], 1),
            "wrong": self._some(wrong[:_HARDEST], 2) + self._some(wrong[_HARDEST:], 1),
        }
        group = {
            side: [self.reranker.encode(item.question, passage_of(asked, *clause)) for clause in clauses]
            for side, clauses in drawn.items()
        }
        pairs = [
            {
                "question": self.encoder.encode(item.question),
                "passage": self.encoder.encode(
                    max(texts, key=lambda t: (bool(answer) and answer in t, overlap(spell(t))))
                ),
                "document": profile.document.name,
                "article": profile.document.name + profile.article.label,
                "right": [each.document.name + each.article.label for each, _ in gold],
            }
            for profile, answer in gold[:2]
            for texts in [pieces(profile.document.name, profile.article)]
        ]
        return [group] if wrong else [], pairs

    def _some(self, clauses: list[tuple[Profile, int]], count: int) -> list[tuple[Profile, int]]:
        return self.chance.sample(clauses, min(count, len(clauses)))

"""The first stage: from BM25's hits to candidate clauses."""

from collections import defaultdict
from collections.abc import Collection, Mapping

from adjutant.ranking.candidate import Candidate, Question, best_first
from adjutant.ranking.coverage import idf
from adjutant.search.index import Found, Key
from adjutant.search.shelf import Shelf

HITS = 100
_ARTICLES = 20
_GIST_WEIGHT = 2.0
# A gist's weight, given to the wording of an article that has none, so that such articles still compete.
_STAND_IN_WEIGHT = 0.8


def plain_bm25(shelf: Shelf, weights: Mapping[str, float], limit: int) -> list[Candidate]:
    """Clause and article scores summed."""
    hits = shelf.index.search(weights, HITS).hits
    scores = {key: score + hits["article"].get(key._replace(clause=0), 0.0) for key, score in hits["clause"].items()}
    best = sorted(scores, key=lambda key: (-scores[key], key))[:limit]
    return [Candidate(key, shelf.profile(*key[:2]), scores[key]) for key in best]


def retrieve(
    shelf: Shelf, question: Question, found: Found, nearby: Collection[tuple[int, int]] = ()
) -> list[Candidate]:
    """Every clause of the best articles and of those `nearby`, with its BM25 scores as shares of the most possible."""
    ceiling = sum(weight * idf(found, term) for term, weight in question.query.weights.items()) or 1.0
    clause, article, gist = (found.hits[field] for field in ("clause", "article", "gist"))
    floors = [0.7 * min(hits.values()) if len(hits) >= HITS else 0.0 for hits in (clause, article, gist)]
    best_clause: dict[tuple[int, int], float] = defaultdict(lambda: floors[0])
    for key, score in clause.items():
        best_clause[key[:2]] = max(score, best_clause[key[:2]])

    def scores(place: tuple[int, int]) -> tuple[float, float, float]:
        key = Key(*place, 0)
        wording = best_clause[place], article.get(key, floors[1])
        if shelf.edition.documents[place[0]].name in shelf.gists.by_document:
            return *wording, _GIST_WEIGHT * gist.get(key, floors[2])
        return *wording, _STAND_IN_WEIGHT * sum(wording)

    totals = {place: sum(scores(place)) for place in {key[:2] for key in (*clause, *article, *gist)} | set(nearby)}
    places = sorted(totals, key=lambda place: (-totals[place], place))[:_ARTICLES]
    candidates = []
    for rank, place in enumerate(dict.fromkeys([*places, *nearby])):
        profile = shelf.profile(*place)
        best, whole, gisted = scores(place)
        shared = {
            "bm25_rank": rank,
            "bm25": totals[place] / ceiling,
            "bm25_best_clause": best / ceiling,
            "bm25_article": whole / ceiling,
            "bm25_gist": gisted / ceiling if profile.gist else float("nan"),
        }
        for number in range(len(profile.clauses)):
            key = Key(*place, number)
            own = clause.get(key, floors[0])
            candidates.append(Candidate(key, profile, whole + gisted + own, {**shared, "bm25_clause": own / ceiling}))
    return best_first(candidates)

"""The first stage: from BM25's hits to candidate clauses."""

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
_STAND_INS = 24
_LONGEST_FORMALITY = 50

Place = tuple[int, int]  # document id and position


def plain_bm25(shelf: Shelf, weights: Mapping[str, float], limit: int) -> list[Candidate]:
    """Clause and article scores summed."""
    hits = shelf.index.search(weights, HITS).hits
    scores = {key: score + hits["article"].get(key._replace(clause=0), 0.0) for key, score in hits["clause"].items()}
    best = sorted(scores, key=lambda key: (-scores[key], key))[:limit]
    return [Candidate(key, shelf.profile(*key[:2]), scores[key]) for key in best]


def retrieve(shelf: Shelf, question: Question, found: Found, nearby: Collection[Place] = ()) -> list[Candidate]:
    """Every clause of the best articles and of those `nearby`, with its BM25 scores as shares of the most possible."""
    ceiling = sum(weight * idf(found, term) for term, weight in question.query.weights.items()) or 1.0
    clause, article, gist = (_Field(found.hits[name]) for name in ("clause", "article", "gist"))
    wording = {place: clause[place] + article[place] for place in {*clause, *article, *gist, *nearby}}
    likeliest = sorted(wording, key=lambda place: (-wording[place], place))[:_STAND_INS]
    without = {place for place in likeliest if _lacks_gist(shelf, place)}
    everyday = {p: _STAND_IN_WEIGHT * wording[p] if p in without else _GIST_WEIGHT * gist[p] for p in wording}
    places = sorted(wording, key=lambda place: (-wording[place] - everyday[place], place))[:_ARTICLES]
    candidates = []
    for rank, place in enumerate(dict.fromkeys([*places, *nearby])):
        profile = shelf.profile(*place)
        rest = article[place] + everyday[place]
        shared = {
            "bm25_rank": rank,
            "bm25": (clause[place] + rest) / ceiling,
            "bm25_best_clause": clause[place] / ceiling,
            "bm25_article": article[place] / ceiling,
            "bm25_gist": everyday[place] / ceiling if profile.gist else float("nan"),
        }
        for number in range(len(profile.clauses)):
            key = Key(place[0], place[1], number)
            own = found.hits["clause"].get(key, clause.floor)
            candidates.append(Candidate(key, profile, rest + own, {**shared, "bm25_clause": own / ceiling}))
    return best_first(candidates)


def _lacks_gist(shelf: Shelf, place: Place) -> bool:
    """Among articles with gists, a short one without is a formality, and a long one is new or amended."""
    profile = shelf.profile(*place)
    formality = profile.document.name in shelf.gists.by_document and len(profile.article.text) <= _LONGEST_FORMALITY
    return profile.gist is None and not formality


class _Field(dict[Place, float]):
    """Each article's best score in one field. An article that missed the cut is taken to be somewhat under it."""

    def __init__(self, hits: Mapping[Key, float]) -> None:
        super().__init__((key[:2], hits[key]) for key in sorted(hits, key=hits.__getitem__))
        self.floor = 0.7 * min(hits.values()) if len(hits) >= HITS else 0.0

    def __missing__(self, place: Place) -> float:
        return self.floor

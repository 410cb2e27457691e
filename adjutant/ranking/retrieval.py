"""The first stage: from BM25's hits to candidate clauses."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass

from adjutant.ranking.candidate import Candidate, Question, best_first
from adjutant.ranking.coverage import idf
from adjutant.search.index import FIELDS, Found, Key
from adjutant.search.profile import Profile
from adjutant.search.shelf import Shelf

HITS = 100
_ARTICLES, _LEAST_ARTICLES = 20, 8
# Cutting at this share of the best score drops a third of the articles, and about one right article in a thousand.
_REACH = 0.55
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


@dataclass(frozen=True)
class Retrieved:
    """An article and its BM25 scores. `ceiling` is the most that a text could score for the question."""

    place: Place
    profile: Profile
    rank: int
    best_clause: float
    article: float
    everyday: float
    clauses: list[float]
    ceiling: float

    @property
    def share(self) -> float:
        return (self.best_clause + (self.article + self.everyday)) / self.ceiling

    def candidate(self, clause: int) -> Candidate:
        return Candidate(Key(*self.place, clause), self.profile, self.article + self.everyday + self.clauses[clause])


def best_articles(shelf: Shelf, question: Question, found: Found, nearby: Collection[Place] = ()) -> list[Retrieved]:
    """The best articles, and then those `nearby`."""
    ceiling = sum(weight * idf(found, term) for term, weight in question.query.weights.items()) or 1.0
    (clause, no_clause), (article, no_article), (gist, no_gist) = (_by_article(found.hits[name]) for name in FIELDS)
    places = sorted({*clause, *article, *gist, *nearby})
    wording = {place: clause.get(place, no_clause) + article.get(place, no_article) for place in places}
    everyday = {place: _GIST_WEIGHT * gist.get(place, no_gist) for place in wording}
    for place in sorted(wording, key=wording.__getitem__, reverse=True)[:_STAND_INS]:
        if _lacks_gist(shelf, place):
            everyday[place] = _STAND_IN_WEIGHT * wording[place]
    best = sorted(wording, key=lambda place: wording[place] + everyday[place], reverse=True)[:_ARTICLES]
    articles = []
    for rank, place in enumerate(dict.fromkeys([*best, *nearby])):
        profile = shelf.profile(*place)
        each = [found.hits["clause"].get(Key(*place, number), no_clause) for number in range(len(profile.clauses))]
        scores = clause.get(place, no_clause), article.get(place, no_article), everyday[place]
        articles.append(Retrieved(place, profile, rank, *scores, each, ceiling))
    return articles


def within_reach(articles: Sequence[Retrieved]) -> list[Place]:
    """Of articles in order, those that later stages have a real chance of putting first."""
    return [a.place for i, a in enumerate(articles) if i < _LEAST_ARTICLES or a.share >= _REACH * articles[0].share]


def clauses_of(articles: Iterable[Retrieved]) -> list[Candidate]:
    return best_first(article.candidate(number) for article in articles for number in range(len(article.clauses)))


def _lacks_gist(shelf: Shelf, place: Place) -> bool:
    """Among articles with gists, a short one without is a formality, and a long one is new or amended."""
    profile = shelf.profile(*place)
    formality = profile.document.name in shelf.gists.by_document and len(profile.article.text) <= _LONGEST_FORMALITY
    return profile.gist is None and not formality


def _by_article(hits: Mapping[Key, float]) -> tuple[dict[Place, float], float]:
    """Each article's best score in one field, and a score for those that missed the cut: somewhat under it."""
    best = {key[:2]: hits[key] for key in sorted(hits, key=hits.__getitem__)}
    return best, 0.7 * min(hits.values()) if len(hits) >= HITS else 0.0

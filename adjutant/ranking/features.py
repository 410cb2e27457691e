"""LambdaMART's features. Each is a share, a rank or a flag, and none names a word or a document."""

from collections import Counter
from functools import partial
from itertools import accumulate

import numpy as np
from rapidfuzz.distance import Indel, LCSseq

from adjutant.ranking.candidate import Candidate, Question, best_first, by_article, with_features
from adjutant.ranking.coverage import MEASURES, Coverage, idf
from adjutant.ranking.facets import Facets, conflicts
from adjutant.ranking.paper_features import PaperFeatures
from adjutant.ranking.retrieval import Place, Retrieved
from adjutant.search.index import Found
from adjutant.understanding.model import Understanding

_CLAUSES_OF_FIRST_ARTICLES = (8, 6, 5, 4, 4, 3, 3, 3)
_CLAUSES_OF_OTHERS = 2
# The CRF is the slowest feature by far. A clause's own words stand at its end, after its lead-in.
_ENTITY_DEPTH, _ENTITY_CHARACTERS = 2, 28
# These also enter as their distance below the best candidate's.
_COMPARED = (
    *("bm25", "bm25_clause", "bm25_article", "bm25_gist", "clause_words", "clause_pairs", "article_words"),
    *("all_words", "all_pairs", "all_telling", "phrase_words", "phrase_likeness", "name_words", "all_focus"),
)
_GAPS = [f"{name}_gap" for name in _COMPARED]
_CONTEXT = ("follows_swap", "same_document", "kindred_document", "same_article", "same_clause")
Columns = dict[str, np.ndarray]


class Features:
    def __init__(self, facets: Facets, understanding: Understanding) -> None:
        self._facets = facets
        self._paper = PaperFeatures(understanding, _ENTITY_CHARACTERS)

    def __call__(
        self, question: Question, found: Found, retrieved: list[Retrieved], candidates: list[Candidate]
    ) -> list[Candidate]:
        """Each article's likeliest clauses, with every feature as evidence."""
        coverage = Coverage(question.query, found)
        sources = {article.place: article for article in retrieved}
        articles = by_article(candidates)
        columns = _article_columns(question, coverage, [clauses[0] for clauses in articles])
        kept, within = _likeliest_clauses(coverage, articles, sources)
        place = {clauses[0].key[:2]: i for i, clauses in enumerate(articles)}
        rows = np.array([place[candidate.key[:2]] for candidate in kept])
        columns = {name: values[rows] for name, values in columns.items()} | within | _clause_columns(coverage, kept)
        columns |= _columns([_bm25(sources[c.key[:2]], c.key.clause) | self._fit(question, c) for c in kept])
        columns |= _context_columns(question, kept)
        compared = np.array([columns[name] for name in _COMPARED])
        columns |= zip(_GAPS, compared - np.fmax.reduce(compared, axis=1, keepdims=True), strict=True)
        paper = np.full((len(kept), len(self._paper.names)), np.nan)
        for i in np.argsort([-candidate.score for candidate in kept])[:_ENTITY_DEPTH]:
            paper[i] = self._paper(question, kept[i], partial(idf, found))
        columns |= zip(self._paper.names, paper.T, strict=True)
        return best_first(with_features(kept, list(columns), np.array(list(columns.values()), float).T))

    def _fit(self, question: Question, candidate: Candidate) -> dict[str, float]:
        """Whether the clause is of the kind, and for the people, that the question asks about."""
        clause = candidate.profile.clauses[candidate.key.clause]
        values = self._facets.of(candidate.profile, candidate.key.clause)
        kind, texts = question.asks_for, candidate.profile.normalised
        typed = kind is not None and kind.held_by(texts[clause.own])
        shared = [len(values[n] & said) / len(values[n] | said) for n, said in question.facets.items() if n in values]
        return {
            "facet_conflicts": len(conflicts(question.facets, values)),
            "facet_agreement": sum(shared) if question.facets else np.nan,
            "facet_unasked": sum(len(titles) == 1 and name not in question.facets for name, titles in values.items()),
            "own_has_type": typed if kind else np.nan,
            "clause_has_type": typed or any(kind.held_by(texts[span]) for span in clause.needs) if kind else np.nan,
            "leads_list": clause.items is not None,
            "is_item": bool(clause.needs),
            "wants_list": question.wants_list,
            "clause_number": candidate.key.clause,
            "own_length": clause.own[1] - clause.own[0],
            "subject_length": len(question.query.units) - len(question.query.fillers),
        }


def _columns(rows: list[dict[str, float]]) -> Columns:
    return dict(zip(rows[0], np.array([list(row.values()) for row in rows], float).T, strict=True))


def _bm25(source: Retrieved, clause: int) -> dict[str, float]:
    return {
        "bm25_rank": source.rank,
        "bm25": source.share,
        "bm25_best_clause": source.best_clause / source.ceiling,
        "bm25_article": source.article / source.ceiling,
        "bm25_gist": source.everyday / source.ceiling if source.profile.gist else np.nan,
        "bm25_clause": source.clauses[clause] / source.ceiling,
    }


def _context_columns(question: Question, candidates: list[Candidate]) -> Columns:
    """How each stands to the answer that a follow-up follows."""
    if not question.follows:
        return dict.fromkeys(_CONTEXT, np.full(len(candidates), np.nan))
    document, article, clause = question.previous or ("", "", -1)
    rows = []
    for candidate in candidates:
        name, same_article = candidate.profile.document.name, candidate.citation == (document, article)
        kindred, same_clause = Indel.normalized_similarity(name, document), candidate.key.clause == clause
        rows.append((question.follows == "swap", name == document, kindred, same_article, same_article and same_clause))
    return dict(zip(_CONTEXT, np.array(rows, float).T, strict=True))


def _named(view: str, measures: np.ndarray) -> Columns:
    return {f"{view}_{measure}": measures[:, i] for i, measure in enumerate(MEASURES)}


def _article_columns(question: Question, coverage: Coverage, articles: list[Candidate]) -> Columns:
    profiles = [candidate.profile for candidate in articles]
    name = coverage.presence([f"{p.name}|{p.aliases}" for p in profiles])
    heading = coverage.presence([f"{p.heading}|{p.label}" for p in profiles])
    wording = coverage.presence([p.text for p in profiles]) | heading | name
    # A heading or a stored question says what its article is about, as a gist does.
    phrases = [(*p.phrases, p.label) if p.label else p.phrases or ("",) for p in profiles]
    starts = np.cumsum([0, *map(len, phrases[:-1])])
    flat = [phrase for each in phrases for phrase in each]
    each_phrase = coverage.presence(flat)
    gist = np.logical_or.reduceat(each_phrase, starts)
    asked = "".join(question.query.units)
    gisted = _named("gist", coverage.measures(gist))
    gisted |= _named("phrase", np.maximum.reduceat(coverage.measures(each_phrase), starts))
    gisted["phrase_likeness"] = np.maximum.reduceat([Indel.normalized_similarity(asked, p) for p in flat], starts)
    gisted["phrase_asked"] = np.maximum.reduceat([LCSseq.similarity(asked, p) / (len(p) + 2) for p in flat], starts)
    without = np.array([each == ("",) for each in phrases])
    documents: Counter[int] = Counter()
    for rank, candidate in enumerate(articles):
        documents[candidate.key.document_id] += 100 // (rank + 2)
    return {
        **{key: np.where(without, np.nan, values) for key, values in gisted.items()},
        **_named("name", coverage.measures(name)),
        **_named("article", coverage.measures(wording)),
        **_named("all", coverage.measures(wording | gist)),
        "beyond_name": coverage.measures((wording | gist) & ~name)[:, MEASURES.index("words")],
        "heading_words": coverage.measures(heading)[:, MEASURES.index("words")],
        "all_telling": coverage.telling(wording | gist),
        "all_missing": coverage.missing(wording | gist),
        "name_asked": np.array([LCSseq.similarity(asked, p.name) / max(len(p.name), 1) for p in profiles]),
        "document_share": np.array([documents[c.key.document_id] / documents.total() for c in articles]),
        "article_length": np.array([len(p.text) for p in profiles]),
        "article_clauses": np.array([len(p.clauses) for p in profiles]),
    }


def _likeliest_clauses(
    coverage: Coverage, articles: list[list[Candidate]], sources: dict[Place, Retrieved]
) -> tuple[list[Candidate], Columns]:
    """Within an article, the words that tell clauses apart are those that few of them share."""
    flat = [candidate for clauses in articles for candidate in clauses]
    starts = [0, *accumulate(map(len, articles))]
    each = coverage.telling_apart(coverage.presence([c.profile.own_texts[c.key.clause] for c in flat]), starts).tolist()
    kept: list[Candidate] = []
    rows = []
    for rank, clauses in enumerate(articles):
        telling, source = each[starts[rank] : starts[rank + 1]], sources[clauses[0].key[:2]]
        bm25 = [source.clauses[candidate.key.clause] / source.ceiling for candidate in clauses]
        order = sorted(range(len(clauses)), key=lambda i: -telling[i] - bm25[i])
        most = _CLAUSES_OF_FIRST_ARTICLES[rank] if rank < len(_CLAUSES_OF_FIRST_ARTICLES) else _CLAUSES_OF_OTHERS
        kept += [clauses[i] for i in order[:most]]
        rows += [(telling[i], telling[i] - max(telling), place) for place, i in enumerate(order[:most])]
    return kept, dict(zip(("own_telling", "own_telling_gap", "own_rank"), np.array(rows).T, strict=True))


def _clause_columns(coverage: Coverage, candidates: list[Candidate]) -> Columns:
    clause = coverage.presence([c.profile.clause_texts[c.key.clause] for c in candidates])
    titled = clause | coverage.presence([f"{c.profile.name}|{c.profile.label}" for c in candidates])
    own = coverage.presence([c.profile.own_texts[c.key.clause] for c in candidates])
    return {
        **_named("own", coverage.measures(own)),
        **_named("clause", coverage.measures(titled)),
        "clause_telling": coverage.telling(titled),
        "clause_missing": coverage.missing(titled),
    }

"""How well an article, its gist and its document's name cover the question."""

from collections import Counter

import numpy as np
from rapidfuzz.distance import Indel, LCSseq

from adjutant.ranking.candidate import Candidate
from adjutant.ranking.features.columns import Columns, measured, named
from adjutant.ranking.features.coverage import MEASURES, Coverage
from adjutant.ranking.question import Question

ARTICLE_FEATURES = (
    *measured("gist", "phrase", "name", "article", "all"),
    *("phrase_likeness", "phrase_asked", "beyond_name", "heading_words", "all_telling", "all_missing", "name_asked"),
    *("document_share", "article_length", "article_clauses"),
)
# Added to a phrase's length, so that holding all of a very short phrase is not taken for a perfect match.
_SHORT_PHRASE = 2


def article_columns(question: Question, coverage: Coverage, articles: list[Candidate]) -> Columns:
    """For one candidate of each article, best first."""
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
    gisted = named("gist", coverage.measures(gist))
    gisted |= named("phrase", np.maximum.reduceat(coverage.measures(each_phrase), starts))
    gisted["phrase_likeness"] = np.maximum.reduceat([Indel.normalized_similarity(asked, p) for p in flat], starts)
    gisted["phrase_asked"] = np.maximum.reduceat(
        [LCSseq.similarity(asked, p) / (len(p) + _SHORT_PHRASE) for p in flat], starts
    )
    without = np.array([each == ("",) for each in phrases])
    # Each article votes for its document by its reciprocal rank, in whole hundredths: 50, 33, 25 and so on.
    documents: Counter[int] = Counter()
    for rank, candidate in enumerate(articles):
        documents[candidate.key.document_id] += 100 // (rank + 2)
    return {
        **{key: np.where(without, np.nan, values) for key, values in gisted.items()},
        **named("name", coverage.measures(name)),
        **named("article", coverage.measures(wording)),
        **named("all", coverage.measures(wording | gist)),
        "beyond_name": coverage.measures((wording | gist) & ~name)[:, MEASURES.index("words")],
        "heading_words": coverage.measures(heading)[:, MEASURES.index("words")],
        "all_telling": coverage.telling(wording | gist),
        "all_missing": coverage.missing(wording | gist),
        "name_asked": np.array([LCSseq.similarity(asked, p.name) / max(len(p.name), 1) for p in profiles]),
        "document_share": np.array([documents[c.key.document_id] / documents.total() for c in articles]),
        "article_length": np.array([len(p.text) for p in profiles]),
        "article_clauses": np.array([len(p.clauses) for p in profiles]),
    }

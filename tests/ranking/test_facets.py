"""What the facets make of a user's words and of a clause."""

import pytest

from adjutant.library.document import Article, Document
from adjutant.ranking.candidate import Candidate
from adjutant.ranking.facets import Facets
from adjutant.ranking.features.clauses import fit_columns
from adjutant.ranking.question import Question
from adjutant.search.gists import Gists
from adjutant.search.glossary import glossary
from adjutant.search.index import Key
from adjutant.search.profile import profile
from adjutant.search.query import QueryMaker
from tests.support import ROOT

FACETS = Facets(ROOT / "data" / "facets.yml")


@pytest.mark.parametrize(
    ("text", "words"),
    [("我弟是上士 收到教召", ["上士", "教召"]), ("不是軍官，是替代役", ["替代役"]), ("住高雄", [])],
)
def test_the_words_that_give_a_value_are_picked_out(text, words):
    assert FACETS.words(text) == words


@pytest.mark.parametrize(("document", "unasked"), [("志願士兵服役條例", 1), ("陸海空軍地雷補償辦法", 0)])
def test_only_a_weighed_facet_counts_when_the_question_leaves_it_open(document, unasked):
    candidate = Candidate(Key(1, 0, 0), profile(Document(document, ""), Article("1", "應予公告。"), {}, Gists()), 0.0)
    assert len(FACETS.of(candidate.profile, 0)) == 1
    question = Question("要公告嗎", QueryMaker(glossary({}), [])("要公告嗎"))
    assert list(fit_columns(question, FACETS, [candidate])["facet_unasked"]) == [unasked]

"""What goes on view, for each state of certainty."""

import pytest

from adjutant.dialogue.answer.agreement import Agreement
from adjutant.dialogue.answer.decision import Decider
from adjutant.dialogue.quotation.drafting import Drafting
from adjutant.library.document import Article, Document
from adjutant.ranking.answer_types import AnswerTypes
from adjutant.ranking.candidate import Candidate
from adjutant.ranking.facets import Facets
from adjutant.ranking.question import Question
from adjutant.search.gists import Gists
from adjutant.search.glossary import glossary
from adjutant.search.index import Key
from adjutant.search.profile import profile
from adjutant.search.query import QueryMaker
from tests.support import ROOT

FACETS = Facets(ROOT / "data" / "facets.yml")
DRAFTING = Drafting.load(ROOT / "data")
TEXTS = ["借書應先辦理借書證。", "逾期歸還者停止借閱。", "遺失圖書應照價賠償。", "館內不得飲食。"]


def decided(chances, texts=TEXTS, asked="如何借書", follows=None, pairs=0.1, replied=False, in_clause=0.1):
    candidates = [
        Candidate(Key(1, i, 0), profile(Document("規定", ""), Article(str(i), text), {}, Gists()), 0.0).scored(
            chance / max(sum(chances), 1), answers=chance, all_words=0.5, article_pairs=pairs, clause_pairs=in_clause
        )
        for i, (text, chance) in enumerate(zip(texts, chances, strict=False))
    ]
    question = Question(asked, QueryMaker(glossary({}), [])(asked), follows=follows)
    decision = Decider(FACETS, Agreement(DRAFTING, FACETS), DRAFTING)(question, candidates, replied)
    return decision.kind, [finding.best.key.position for finding in decision.shown]


@pytest.mark.parametrize(
    ("chances", "kind", "shown"),
    [
        ([0.95, 0.02], "answer", [0]),
        ([0.7, 0.8, 0.02], "answer", [1, 0]),
        ([0.9, 0.8, 0.7, 0.6], "answer", [0, 1, 2]),
        ([0.3, 0.25, 0.2, 0.15], "choose", [0, 1, 2]),
        ([0.3, 0.02], "decline", []),
        ([0.03, 0.02], "decline", []),
    ],
)
def test_each_article_has_its_own_chance(chances, kind, shown):
    assert decided(chances) == (kind, shown)


def test_two_rules_of_which_only_one_can_apply_are_not_given_as_an_answer():
    assert decided([0.8, 0.7], ["每次得借書五冊，借期十日。", "每次得借書五冊，借期三十日。"]) == ("choose", [0, 1])


def test_the_same_rule_twice_is_shown_once():
    assert decided([0.45, 0.45], ["每次得借書五冊。"] * 2) == ("answer", [0])


def test_a_story_needs_less_to_be_shown_what_may_be_related():
    story = "你好，我是今年剛入學的新生，下週要交報告，想請問要如何借書，謝謝"
    assert decided([0.3, 0.02], asked=story) == ("choose", [0, 1])


@pytest.mark.parametrize(
    ("chances", "pairs", "kind"),
    [([0.6, 0.1], 0.6, "answer"), ([0.6, 0.1], 0.1, "choose"), ([0.6, 0.4], 0.6, "choose")],
)
def test_an_unrivalled_article_in_the_questions_own_wording_needs_less_to_be_the_answer(chances, pairs, kind):
    assert decided(chances, pairs=pairs)[0] == kind


def test_a_documents_name_alone_does_not_echo_a_question():
    assert decided([0.6, 0.1], pairs=0.6, in_clause=0.0)[0] == "choose"


def test_a_follow_up_needs_less_to_be_answered():
    assert [decided([0.5], follows=follows)[0] for follows in (None, "aspect")] == ["choose", "answer"]


@pytest.mark.parametrize(
    ("text", "decision"), [("罰款之基準表，如附件。", ("choose", [1])), ("申請書之格式，如附件。", ("decline", []))]
)
def test_an_unlikely_article_is_shown_if_an_attached_table_may_settle_the_question(text, decision):
    assert decided([0.1, 0.05], [TEXTS[0], text]) == decision


@pytest.mark.parametrize(
    ("sisters_rule", "doubt", "kind"),
    [("禁足以二日為限。", 0.5, "facet"), ("禁足以二日為限。", 0.2, "answer"), ("禁足於例假日實施。", 0.5, "answer")],
)
def test_a_sister_that_reads_badly_is_asked_about_if_it_may_well_be_meant_and_has_a_figure(sisters_rule, doubt, kind):
    rules = [
        ("志願士兵懲罰辦法", "禁足以十日為限。", 0.9, 3.0, 0.0),
        ("替代役獎懲辦法", sisters_rule, 0.01, -3.0, doubt),
    ]
    candidates = [
        Candidate(Key(i, 0, 0), profile(Document(name, ""), Article("1", text), {}, Gists()), 0.0).scored(
            chance, answers=chance, reranker=logit, meant_too=meant_too
        )
        for i, (name, text, chance, logit, meant_too) in enumerate(rules)
    ]
    asked = "禁足最多幾天"
    kinds = AnswerTypes(ROOT / "data" / "lexicon" / "answer_types.yml")
    question = Question(asked, QueryMaker(glossary({}), [])(asked), asks_for=kinds.asked(asked))
    assert Decider(FACETS, Agreement(DRAFTING, FACETS), DRAFTING)(question, candidates).kind == kind


def test_a_reply_to_a_question_back_and_an_echo_do_not_both_lower_the_bar():
    assert decided([0.5], replied=True)[0] == "answer"
    assert decided([0.4], pairs=0.9, replied=True)[0] == "choose"

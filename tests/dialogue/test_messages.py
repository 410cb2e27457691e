"""Reading a message: its separate questions, and the facts that it gives about the user."""

from datetime import date
from unittest.mock import Mock

import pytest

from adjutant.datafiles import read_yaml
from adjutant.dialogue.parts import Parts
from adjutant.dialogue.question import circumstances
from adjutant.dialogue.question.circumstances import Circumstances
from adjutant.dialogue.question.splitting import Splitter
from adjutant.library.document import Article, Document
from adjutant.ranking.facets import Facets
from adjutant.search.gists import Gists
from adjutant.search.profile import profile
from tests.support import ROOT

DATA = ROOT / "data"
SPLITTER = Splitter(read_yaml(DATA / "lexicon" / "followups.yml"), Parts(DATA / "lexicon"), Facets(DATA / "facets.yml"))
CIRCUMSTANCES = Circumstances(DATA)


@pytest.mark.parametrize(
    "questions",
    [
        ["宿舍幾點關門？", "停車證要去哪裡辦？"],
        ["我下週要搬家 可以請假嗎 ", "另外加班費什麼時候發 謝謝"],
        ["病假要附證明嗎", "還有颱風天要上班嗎"],
        ["年終獎金怎麼算 ", "還有特休有幾天"],
        ["借書可以借幾本？", "期限多久？"],
        ["宿舍押金多少，", "停車證多久換一次"],
        ["颱風天要上班嗎？", "另外病假是不是要附證明"],
        ["你們到底在搞什麼 我等了三個禮拜 停車證可以補發嗎"],
        ["可以線上申請嗎？還是一定要本人到場？"],
        ["請問會客幾點開始？謝謝！"],
        ["有人在嗎？會客幾點開始"],
    ],
)
def test_a_message_is_cut_only_between_separate_questions(questions):
    assert SPLITTER.questions("".join(questions)) == [each.strip() for each in questions]


@pytest.mark.parametrize(
    ("text", "things"),
    [
        ("事假跟病假差在哪", ["事假", "病假"]),
        ("請問記過和申誡有什麼不同？", ["記過", "申誡"]),
        ("不好意思，撤职与休职的区别", ["撤职", "休职"]),
        ("婚假和喪假要附什麼證明", []),
    ],
)
def test_a_comparison_asks_about_each_side(text, things):
    assert SPLITTER.sides(text) == [f"什麼是{thing}" for thing in things]


@pytest.mark.parametrize(
    ("text", "sides"),
    [
        ("正職跟工讀生的加班費一樣嗎", ["正職的加班費", "工讀生的加班費"]),
        ("事假和病假扣薪方式有什麼不同", ["事假扣薪方式", "病假扣薪方式"]),
        ("請問替代役跟軍官喪假哪個比較多", ["替代役喪假", "軍官喪假"]),
    ],
)
def test_a_comparison_in_some_respect_asks_that_of_each_side(text, sides):
    assert SPLITTER.sides(text) == sides


@pytest.mark.parametrize(
    ("text", "bare"), [("我上個月搬家了，可以申請嗎？", True), ("可以申請嗎", False), ("我搬家了 停車證要換嗎", False)]
)
def test_background_may_be_followed_by_a_question_with_no_subject(text, bare):
    assert Parts(DATA / "lexicon").asks_of_nothing(text) == bare


@pytest.mark.parametrize(
    ("text", "born", "searched"),
    [
        ("我九十四年次要上幾天課", 2005, "我，要上幾天課"),
        ("民國96年3月生", 2007, "，"),
        ("兒子2006/7/1出生 今年20歲 可以出國嗎", 2006, "兒子， ， 可以出國嗎"),
        ("我113年8月到職 有特休嗎", None, "我，到職 有特休嗎"),
        ("身高才152公分體重 48.5kg 可以報考嗎", None, "身高，體重， 可以報考嗎"),
        ("散光三百度能考駕照嗎", None, "散光，能考駕照嗎"),
        ("身高160公分以上的規定", None, "身高160公分以上的規定"),
        ("行李20公斤要加錢嗎", None, "行李20公斤要加錢嗎"),
        ("滿65歲可以退休嗎", None, "滿65歲可以退休嗎"),
        ("這個辦法112年生效嗎", None, "這個辦法112年生效嗎"),
        ("83年次以後的適用哪一條", None, "83年次以後的適用哪一條"),
    ],
)
def test_a_birth_an_age_a_date_or_a_measurement_is_a_fact_and_no_keyword(text, born, searched):
    assert (CIRCUMSTANCES.born(text), CIRCUMSTANCES.without(text)) == (born, searched)


@pytest.mark.parametrize(
    ("question", "born", "applying"),
    [
        ("補助多少", None, [False, True, True, True]),
        ("補助多少", 1975, [True, False, False, True]),
        ("補助多少", 2000, [False, True, False, True]),
        ("幾年次的補助最多", 2000, [True] * 4),
    ],
)
def test_a_clause_for_other_years_of_birth_does_not_apply(question, born, applying, monkeypatch):
    monkeypatch.setattr(circumstances, "date", Mock(today=lambda: date(2026, 1, 1)))
    clauses = [
        "民國六十九年次以前出生者，補助一千元。",
        "民國八十三年次以後至九十三年次以前出生者，補助二千元。",
        "民國九十四年一月一日以後出生者，補助三千元。",
        "補助於每月五日發給。",
    ]
    it = profile(Document("補助規定", "test"), Article("第 1 條", "\n".join(clauses)), {}, Gists())
    years = CIRCUMSTANCES.years(question, born)
    assert [CIRCUMSTANCES.applies(it, number, years) for number in range(4)] == applying

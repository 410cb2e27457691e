"""How a turn is put together."""

import pytest

from adjutant.dialogue.care import Care
from adjutant.dialogue.handlers.distress import DistressHandler
from adjutant.dialogue.memory import Answered, Cited, Memory
from adjutant.dialogue.parts import Parts
from adjutant.dialogue.question.builder import QuestionBuilder
from adjutant.dialogue.turn import Turn
from adjutant.evaluation.recording import recording
from adjutant.reply import Reply
from adjutant.understanding.parse import Parse
from tests.support import ROOT


@pytest.mark.parametrize(
    "turns",
    [
        ["軍官婚假幾天"],
        ["軍官婚假幾天", "那喪假呢"],
        ["軍官婚假幾天", "誰決定勤務支援的優先順序"],
        ["軍官婚假幾天", "不是這個"],
        ["婚假有幾天", "2"],
        ["婚假有幾天", "我志願役中士"],
        ["我是志願士兵", "婚假有幾天"],
    ],
)
def test_a_question_is_built_once_for_each_search(chat, monkeypatch, turns):
    *before, last = ["你好", *turns]
    chat.say(*before)
    built, build = [], QuestionBuilder.build
    monkeypatch.setattr(QuestionBuilder, "build", lambda *arguments: built.append(1) or build(*arguments))
    chat.assistant, searches = recording(chat.assistant)
    chat.say(last)
    assert 1 <= len(built) == len(searches) <= 2


def test_a_handler_runs_with_nothing_but_what_it_is_given():
    data, answer = ROOT / "data", (Reply.plain("answer", "條文"), Memory())
    handler = DistressHandler(Care(data / "care.yml"), Parts(data / "lexicon"), lambda _: None, lambda _: answer)
    assert handler(Turn(Parse("婚假幾天"), Memory())) is None
    reply, _ = handler(Turn(Parse("我被學長霸凌可以跟誰申訴"), Memory()))
    assert ("1985" in reply.text, reply.text.splitlines()[-1]) == (True, "條文")


def test_every_passage_of_an_answer_survives_the_slots():
    shown = [Cited(document="甲", article="第 1 條", clauses=(2,)), Cited(document="乙", article="第 9 條")]
    assert Memory.from_slots(Memory(answered=Answered.of(shown)).as_slots()).answered.every == shown

"""From the question in memory to the reply: a clerk's answer, a quotation, a question back, or no answer."""

from dataclasses import dataclass, replace

from adjutant.dialogue.answer.decision import worth_offering
from adjutant.dialogue.answer.replies import Replies, ask_facet, prompt
from adjutant.dialogue.answer.searcher import Result, Searcher
from adjutant.dialogue.corrections.answers import OwnAnswers
from adjutant.dialogue.memory import Memory
from adjutant.dialogue.question.builder import QuestionBuilder
from adjutant.dialogue.turn import Outcome
from adjutant.dialogue.wording import Wording


@dataclass(frozen=True)
class Answerer:
    """Every handler that ends in a search ends here."""

    builder: QuestionBuilder
    searcher: Searcher
    own_answers: OwnAnswers
    replies: Replies
    say: Wording
    sample: bool  # whether the library is the sample handbook

    def answer(self, memory: Memory) -> Outcome:
        if own := self.own_answers.answer(memory):
            return own
        result = self.searcher.search(self.builder.build(memory), memory)
        if result.decision.kind == "answer":
            sources = self.replies.sources_of(result.question, result.decision.shown, sure=True)
            reply, memory = self.replies.answer(sources, memory, result.question, result.status)
        else:
            reply, memory = self.replies.with_status(self._without_answer(result, memory), result.status)
        return replace(reply, confidence=round(result.decision.confidence, 3)), memory

    def _without_answer(self, result: Result, memory: Memory) -> Outcome:
        decision = result.decision
        if decision.facet:
            return ask_facet(decision.facet, decision.values, memory)
        findings = [*decision.shown, *(f for f in worth_offering(decision.findings) if f not in decision.shown)]
        near, articles = self.own_answers.near(memory), self.replies.article_offers(result.question, findings)
        if decision.kind == "choose":
            sources = self.replies.sources_of(result.question, decision.shown, sure=False)
            return self.replies.possibly_related(
                self.say("related"), sources, [*articles[: len(sources)], *near, *articles[len(sources) :]], memory
            )
        offers = [*near, *articles]
        message = self.say("no_answer_sample" if self.sample else "no_answer")
        return prompt("no_answer", message + (self.say("nearest") if offers else ""), offers, memory)

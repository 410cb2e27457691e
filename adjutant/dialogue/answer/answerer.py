"""From the question in memory to the reply: a clerk's answer, a quotation, a question back, or no answer."""

from dataclasses import dataclass, replace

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
            sources = [self.replies.source_of(result.question, finding) for finding in result.decision.findings[:1]]
            reply, memory = self.replies.answer(sources, memory, result.question, result.status)
        else:
            reply, memory = self.replies.with_status(self._without_answer(result, memory), result.status)
        return replace(reply, confidence=round(result.decision.confidence, 3)), memory

    def _without_answer(self, result: Result, memory: Memory) -> Outcome:
        decision = result.decision
        if decision.facet:
            return ask_facet(decision.facet, decision.values, memory)
        offers = [*self.own_answers.near(memory), *self.replies.article_offers(result.question, decision.findings)]
        if decision.kind == "choose" and offers:
            return prompt("clarify", self.say("choose"), offers, memory, awaiting="choice")
        message = self.say("no_answer_sample" if self.sample else "no_answer")
        return prompt("no_answer", message + (self.say("nearest") if offers else ""), offers, memory)

"""From the question in memory to the reply: a clerk's answer, a quotation, a question back, or no answer."""

from dataclasses import dataclass, replace

from adjutant.dialogue.answer.decision import worth_offering
from adjutant.dialogue.answer.replies import Replies
from adjutant.dialogue.answer.searcher import Result, Searcher
from adjutant.dialogue.answer.several import SeveralAnswers
from adjutant.dialogue.entries.answers import OwnAnswers
from adjutant.dialogue.memory import Memory
from adjutant.dialogue.question.separating import Separator
from adjutant.dialogue.turn import Outcome
from adjutant.dialogue.wording import Wording
from adjutant.text.trimming import unspaced


@dataclass(frozen=True)
class Answerer:
    """Every handler that ends in a search ends here."""

    separate: Separator
    searcher: Searcher
    own_answers: OwnAnswers
    replies: Replies
    say: Wording
    sample: bool  # whether the library is the sample handbook

    def answer(self, memory: Memory) -> Outcome:
        # A message has been tried by meaning already. One that is completed from an earlier question holds that
        # question's words too, and would get its entry again.
        if own := self.own_answers.answer(memory, by_meaning=memory.awaiting == "facet" and not memory.saved.follows):
            return own
        parts = self.separate(memory)
        results = [self.searcher.search(part) for part in parts.values()]
        if len(results) > 1 and any(result.decision.shown for result in results):
            results = list(map(self._unasked, parts.values(), results))
            return SeveralAnswers(self.replies, self.say)(list(parts), results, memory)
        asking = next((result for result in results if result.decision.kind == "facet"), None)
        result = asking or max(results, key=lambda each: each.decision.confidence)
        reply_to = self._with_answer if result.decision.kind == "answer" else self._without_answer
        reply, memory = reply_to(result, memory)
        return replace(reply, confidence=round(result.decision.confidence, 3)), memory

    def can_answer(self, memory: Memory) -> bool:
        """Whether the documents settle the question, if need be once the user has said who they are."""
        return self.searcher.search(memory).decision.kind in ("answer", "facet", "cases")

    def _unasked(self, part: Memory, result: Result) -> Result:
        """A question back about one part would hold up the others' answers, so that part's cases are shown."""
        if result.decision.kind != "facet":
            return result
        return self.searcher.search(part.but(question=part.saved.but(asked=tuple(self.searcher.facets.all))))

    def _with_answer(self, result: Result, memory: Memory) -> Outcome:
        decision, question = result.decision, result.question
        sources = self.replies.sources_of(question, decision.shown, sure=True)
        if result.through:
            document, article = result.through.best.citation
            notice = self.say("borrowed", document=document, article=unspaced(article))
            sources = [replace(sources[0], notice=notice), replace(sources[1], doubtful=False)]
        others = [f for f in worth_offering(decision.ranked) if f not in decision.shown] if question.broad else []
        return self.replies.answer(
            sources, memory, question, result.status, self.replies.article_offers(question, others)
        )

    def _without_answer(self, result: Result, memory: Memory) -> Outcome:
        decision, replies = result.decision, self.replies
        if decision.kind == "facet" and decision.facet:
            asking = replies.ask_facet(decision.facet, replies.covered(decision.facet, decision.values), memory)
            return replies.with_status(asking, result.status)
        findings = [*decision.shown, *(f for f in worth_offering(decision.findings) if f not in decision.shown)]
        offers = replies.article_offers(result.question, findings)
        if decision.shown:
            sources = replies.sources_of(result.question, decision.shown, sure=False)
            message = self.say("cases" if decision.kind == "cases" else "related")
            return replies.possibly_related(message, sources, offers, memory, result.status)
        message = self.say("no_answer_sample" if self.sample else "no_answer")
        return replies.no_answer(message + (self.say("nearest") if offers else ""), offers, memory, result.status)

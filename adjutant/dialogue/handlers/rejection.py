"""Turning down the last answer, or the articles last offered. A button and a plain no both come here."""

from dataclasses import dataclass, replace

from adjutant.dialogue.answer.rejections import Rejections
from adjutant.dialogue.answer.replies import Replies, prompt
from adjutant.dialogue.answer.searcher import Searcher
from adjutant.dialogue.memory import Memory, Offer
from adjutant.dialogue.question.builder import QuestionBuilder
from adjutant.dialogue.question.templates import Templates
from adjutant.dialogue.turn import Outcome
from adjutant.dialogue.wording import Wording
from adjutant.search.snapshot import Snapshot


@dataclass(frozen=True)
class RejectionHandler:
    """Offers what comes next in the ranking, with a question generated from a template."""

    snapshot: Snapshot
    builder: QuestionBuilder
    searcher: Searcher
    rejections: Rejections
    replies: Replies
    templates: Templates
    say: Wording

    def __call__(self, memory: Memory) -> Outcome:
        was_answer = memory.answered is not None
        offered = [offer.cited for offer in memory.offers if offer.does == "open" and offer.cited]
        refused = memory.answered.every if memory.answered else offered
        if memory.question is None or memory.awaiting in ("yes", "subject"):
            reply, memory = prompt("clarify", self.say("rephrase"), [], memory.but(question=None))
            return replace(reply, rejected=bool(refused)), memory
        reply, memory = self._next(self.rejections.adding(memory, memory.question, refused), was_answer)
        return replace(reply, rejected=was_answer), memory

    def _next(self, memory: Memory, was_answer: bool) -> Outcome:
        result = self.searcher.search(self.builder.build(memory), memory)
        offers = self.replies.article_offers(result.question, result.decision.ranked, self.rejections.in_force(memory))
        generated = self.templates.generate_for(self.snapshot, memory.saved.text, memory.entities) if was_answer else []
        if guess := next((each.text for each in generated if each.intent == memory.intent), None):
            message = self.say("rejected_guess" if offers else "guess", question=guess)
            offers.append(Offer(title=guess, does="search", text=guess))
            return prompt("clarify", message, offers, memory, awaiting="choice", proposal=guess)
        if offers:
            return prompt("clarify", self.say("rejected"), offers, memory, awaiting="choice")
        return prompt("no_answer", self.say("nothing_else"), [], memory)

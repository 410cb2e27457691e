"""Turning down the last answer, or the articles last offered. A button and a plain no both come here."""

from dataclasses import dataclass, replace

from adjutant.dialogue.answer.answerer import Answerer
from adjutant.dialogue.answer.decision import BESIDE_FROM, worth_offering
from adjutant.dialogue.answer.proposing import Proposer
from adjutant.dialogue.answer.rejections import Rejections
from adjutant.dialogue.answer.replies import Replies, prompt
from adjutant.dialogue.answer.searcher import Result, Searcher
from adjutant.dialogue.memory import UNSAID, Memory, Offer
from adjutant.dialogue.turn import Outcome
from adjutant.dialogue.wording import Wording
from adjutant.reply import MOST_OPTIONS, MOST_PASSAGES, Referral


@dataclass(frozen=True)
class RejectionHandler:
    """Offers what comes next in the ranking, with a question generated from a template."""

    answerer: Answerer
    searcher: Searcher
    rejections: Rejections
    replies: Replies
    proposer: Proposer
    say: Wording

    def __call__(self, memory: Memory) -> Outcome:
        if memory.awaiting == "facet" and memory.question:
            unsaid = (*memory.status.get(UNSAID, ()), *memory.question.asked[-1:])
            return self.answerer.answer(memory.but(status=memory.status | {UNSAID: unsaid}))
        was_answer = memory.answered is not None
        offered = [offer.cited for offer in memory.offers if offer.does == "open" and offer.cited]
        refused = memory.answered.every[:1] if memory.answered else offered
        referral: Referral | None = "rejection" if memory.rejected else None
        if memory.question is None or memory.awaiting == "subject":
            reply, memory = prompt("clarify", self.say("rephrase"), [], memory.but(question=None))
            return replace(reply, rejected=bool(refused), referral=referral), memory
        memory = self.rejections.adding(memory, memory.question, refused)
        reply, memory = self._offering(self.searcher.search(memory), memory, was_answer)
        return replace(reply, rejected=was_answer, referral=referral), memory

    def _offering(self, result: Result, memory: Memory, was_answer: bool) -> Outcome:
        findings = worth_offering(result.decision.ranked)[:MOST_OPTIONS]
        # What stood beside the answer is still offered, but its text has been read.
        read = {cited.place[:2] for cited in memory.answered.beside} if memory.answered else set()
        unread = [f for f in findings[:MOST_PASSAGES] if f.best.citation not in read and f.chance >= BESIDE_FROM]
        ordered = [*unread, *(finding for finding in findings if finding not in unread)]
        offers = self.replies.article_offers(result.question, ordered, self.rejections.in_force(memory))
        sources = self.replies.sources_of(result.question, unread, sure=False)
        guesses = self.proposer.questions(memory, memory.entities, [memory.intent]) if was_answer else []
        if guess := next(iter(guesses), None):
            # With no room for its button, a plain yes still takes it.
            message = self.say("rejected_guess" if offers else "guess", question=guess)
            offers.append(Offer(title=guess, does="search", text=guess))
            return self.replies.possibly_related(message, sources, offers, memory, result.status, proposal=guess)
        if offers:
            return self.replies.possibly_related(self.say("rejected"), sources, offers, memory, result.status)
        return self.replies.no_answer(self.say("nothing_else"), [], memory, result.status)

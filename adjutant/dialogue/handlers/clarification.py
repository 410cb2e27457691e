"""Free text in reply to a question of ours."""

from dataclasses import dataclass

from adjutant.dialogue.answer.answerer import Answerer
from adjutant.dialogue.answer.decision import ANSWER_FROM
from adjutant.dialogue.answer.refining import Refiner
from adjutant.dialogue.memory import Memory, SavedQuestion
from adjutant.dialogue.parts import LONGEST_REPLY, Parts
from adjutant.dialogue.question.builder import QuestionBuilder
from adjutant.dialogue.question.statuses import Statuses, titles_of
from adjutant.dialogue.turn import Handler, Outcome, Turn
from adjutant.ranking.facets import Facets, conflicts
from adjutant.text.terms import squeeze


@dataclass(frozen=True)
class ClarificationHandler:
    """Adds the reply to the question in memory, unless it is a whole new question."""

    builder: QuestionBuilder
    answerer: Answerer
    refiner: Refiner
    citation: Handler
    statuses: Statuses
    facets: Facets
    parts: Parts

    def __call__(self, turn: Turn) -> Outcome | None:
        memory, text = turn.memory, turn.text
        if not memory.question or not memory.awaiting or len(squeeze(text)) > LONGEST_REPLY:
            return None
        if memory.awaiting == "request":
            if len("".join(self.parts.own_words(text))) > 1:
                return None
            whole = f"{memory.question.text} {text}"
            return self.answerer.answer(self.builder.understood(turn, whole).but(question=SavedQuestion(text=whole)))
        asks = self.parts.asks(text) or (memory.awaiting != "subject" and self.parts.marked_as_question(text))
        if asks and (memory.awaiting != "facet" or self.statuses.other_characters(text) > 1):
            return None
        if memory.awaiting == "subject":
            completed = Turn(self.builder.parse(f"{text} {memory.question.text}"), memory)
            saved = SavedQuestion(text=completed.text)
            return self.citation(completed) or self.answerer.answer(
                self.builder.understood(completed).but(question=saved)
            )
        return self._narrowed(text, memory)

    def _narrowed(self, text: str, memory: Memory) -> Outcome | None:
        values = self.facets.said(text)
        if conflicts(values, self.facets.said(memory.saved.text)):
            return None
        said = titles_of(values)
        outcome = self.refiner.answer(memory, said, text)
        if not said:
            # Words that led neither to an article on offer nor to one that holds them were a new topic.
            return outcome if _was_offered(outcome[1], memory) or self.refiner.borne_out(text, outcome[1]) else None
        if _confidence(outcome) >= ANSWER_FROM:
            return outcome
        # The reply may have led the search astray, so its facet words are tried alone, and then the values' own words.
        plainer = dict.fromkeys(words for words in (" ".join(self.facets.words(text)), "") if words != text)
        outcomes = [outcome, *(self.refiner.answer(memory, said, words) for words in plainer)]
        return max((each for each in outcomes if each[0].kind == "answer"), key=_confidence, default=outcome)


def _confidence(outcome: Outcome) -> float:
    return outcome[0].confidence or 0.0


def _was_offered(after: Memory, before: Memory) -> bool:
    offered = {offer.cited.place[:2] for offer in before.offers if offer.cited}
    return after.answered is not None and after.answered.place[:2] in offered

"""A question about the documents, which is what a message is if it is nothing else."""

from dataclasses import dataclass, replace

from adjutant.dialogue.answer.answerer import Answerer
from adjutant.dialogue.answer.decision import ANSWER_FROM
from adjutant.dialogue.entries.answers import OwnAnswers
from adjutant.dialogue.handlers.missing import MissingParts
from adjutant.dialogue.memory import Memory, SavedQuestion
from adjutant.dialogue.parts import Parts
from adjutant.dialogue.question.builder import QuestionBuilder
from adjutant.dialogue.question.followups import TELLING_TURN
from adjutant.dialogue.question.respelling import Respelling
from adjutant.dialogue.turn import Outcome, Turn
from adjutant.search.snapshot import Snapshot


@dataclass(frozen=True)
class QuestionHandler:
    """Carries out the policy's act: to ask for what the question lacks, or to search."""

    snapshot: Snapshot
    builder: QuestionBuilder
    answerer: Answerer
    own_answers: OwnAnswers
    missing: MissingParts
    respelling: Respelling
    parts: Parts

    def __call__(self, turn: Turn) -> Outcome:
        return self.respelling.trying_homophones(turn, self._respond)

    def _respond(self, turn: Turn) -> Outcome:
        memory = self.builder.remember(turn, self.snapshot)
        asking = self.missing.ask(memory) if turn.act == "ask" else None
        outcome = (
            (self.own_answers.answer(memory, by_meaning=False) or asking) if asking else self.answerer.answer(memory)
        )
        if outcome[0].kind != "answer" and self._may_keep_the_topic(turn, memory):
            kept = self.answerer.answer(self.builder.remember(turn, self.snapshot, continuing=True))
            # It is only a guess that the topic is kept, so an answer must be as sure as one to a new question.
            least = ANSWER_FROM if kept[0].kind == "answer" else outcome[0].confidence or 0.0
            outcome = kept if (kept[0].confidence or 0.0) > least else outcome
        if outcome[0].kind == "no_answer" and self._has_left_the_topic(turn, outcome[1]):
            alone = outcome[1].but(question=SavedQuestion(text=turn.text))
            return replace(outcome[0], question=turn.text), alone
        return outcome

    def _has_left_the_topic(self, turn: Turn, memory: Memory) -> bool:
        """Whatever the library lacks looks like a follow-up, so such questions would pile up into one."""
        guessed_twice = turn.memory.saved.follows == memory.saved.follows == "aspect"
        return guessed_twice and not turn.memory.answered and len(self.parts.own_words(turn.text)) >= TELLING_TURN

    def _may_keep_the_topic(self, turn: Turn, memory: Memory) -> bool:
        """Its background has words enough to pass for a new question, and only a search can tell."""
        return bool(turn.memory.question) and not memory.saved.follows and self.parts.asks_of_nothing(turn.text)

"""A message that a clerk has corrected."""

from dataclasses import dataclass

from adjutant.dialogue.answer.references import References
from adjutant.dialogue.corrections.answers import OwnAnswers
from adjutant.dialogue.memory import SavedQuestion
from adjutant.dialogue.parts import Parts
from adjutant.dialogue.question.builder import QuestionBuilder
from adjutant.dialogue.question.followups import FollowUpForms
from adjutant.dialogue.question.statuses import Statuses
from adjutant.dialogue.turn import Outcome, Turn
from adjutant.ranking.facets import Facets
from adjutant.text.terms import squeeze
from adjutant.understanding.parse import QUESTION_INTENTS


@dataclass(frozen=True)
class CorrectionHandler:
    """Answers from the correction for the message's own words, unless the conversation gives them another meaning."""

    own_answers: OwnAnswers
    builder: QuestionBuilder
    references: References
    followup_forms: FollowUpForms
    statuses: Statuses
    facets: Facets
    parts: Parts

    def __call__(self, turn: Turn) -> Outcome | None:
        if not self.own_answers or self._replies_to_us(turn) or self._follows_up(turn):
            return None
        status = turn.memory.status | self.statuses.declared(turn.text)
        memory = self.builder.understood(turn).but(question=SavedQuestion(text=turn.text), status=status)
        return self.own_answers.answer(memory)

    def _replies_to_us(self, turn: Turn) -> bool:
        """Whether it answers our question, or accepts or turns down what was shown."""
        text, awaiting = turn.text, turn.memory.awaiting
        if self.parts.asks(text) or not (awaiting or turn.memory.offers):
            return False
        if awaiting == "facet" and self.facets.said(text) and self.statuses.other_characters(text) <= 1:
            return True
        return turn.parse.intent in ("affirm", "deny") or (awaiting == "subject" and not self.parts.has_request(text))

    def _follows_up(self, turn: Turn) -> bool:
        """Whether it has no subject but that of the question before it. Its correction may then be about another."""
        last = turn.memory.question
        if last is None or not self.parts.own_words(last.text) or squeeze(last.text) == squeeze(turn.text):
            return False
        settled = self.followup_forms.complete(turn.text, last)
        if not (settled and settled.follows) or turn.parse.intent not in (None, *QUESTION_INTENTS):
            return False
        return self.references.typed(last.text) is None

"""Questions generated from templates, of which only those that the library answers are put to the user."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from itertools import islice

from adjutant.dialogue.answer.answerer import Answerer
from adjutant.dialogue.answer.rejections import Rejections
from adjutant.dialogue.memory import Memory, SavedQuestion
from adjutant.dialogue.question.builder import QuestionBuilder
from adjutant.dialogue.question.templates import Templates
from adjutant.dialogue.turn import Turn
from adjutant.search.snapshot import Snapshot


@dataclass(frozen=True)
class Proposer:
    """Each question that is tried costs a search, so only an intent's best is."""

    snapshot: Snapshot
    builder: QuestionBuilder
    answerer: Answerer
    rejections: Rejections
    templates: Templates

    def questions(
        self, memory: Memory, entities: Iterable[Mapping[str, str]], intents: Iterable[str | None]
    ) -> list[str]:
        """About the question in memory: at most one for each intent."""
        generated = self.templates.generate_for(self.snapshot, memory.saved.text, entities)
        best = (text for intent in intents for text in islice((g.text for g in generated if g.intent == intent), 1))
        return [text for text in best if self.answerer.can_answer(self._asking(text, memory))]

    def _asking(self, text: str, memory: Memory) -> Memory:
        """A question is no help if it only leads back to what was turned down."""
        saved, refused = SavedQuestion(text=text, given=memory.saved.given), self.rejections.in_force(memory)
        asking = self.builder.understood(Turn(self.builder.parse(text), memory)).but(question=saved)
        return self.rejections.adding(asking, saved, refused)

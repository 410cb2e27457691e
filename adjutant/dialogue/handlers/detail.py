"""A detail that the user adds after an answer, such as 自費的 or 弟弟還在念書."""

from dataclasses import dataclass

from adjutant.dialogue.answer.refining import Refiner
from adjutant.dialogue.handlers.question import QuestionHandler
from adjutant.dialogue.parts import Parts
from adjutant.dialogue.question.statuses import Statuses, titles_of
from adjutant.dialogue.turn import Outcome, Turn
from adjutant.ranking.facets import Facets
from adjutant.reply import Reply

# A message that is this likely to have an answer of its own is a new topic.
_STANDS_ALONE_FROM = 0.55
_BORNE_OUT_FROM = 0.35  # the share of a detail's characters that the article must hold


@dataclass(frozen=True)
class DetailHandler:
    """A message that asks nothing and finds little by itself narrows the last question, if that gives an answer."""

    question: QuestionHandler
    refiner: Refiner
    statuses: Statuses
    facets: Facets
    parts: Parts

    def __call__(self, turn: Turn) -> Outcome | None:
        text, memory = turn.text, turn.memory
        if not (memory.question and memory.answered) or memory.awaiting or not self.parts.only_tells(text):
            return None
        alone = self.question(turn)
        if _stands_alone(text, alone[0]):
            return alone
        said = titles_of(self.facets.said(text))
        reply, after = self.refiner.answer(memory, said, text)
        only_a_facet = said and self.statuses.other_characters(text) <= 1
        borne_out = only_a_facet or self.refiner.borne_out(text, after) >= _BORNE_OUT_FROM
        return (reply, after) if reply.kind == "answer" and borne_out else alone


def _stands_alone(text: str, reply: Reply) -> bool:
    if reply.kind == "answer":
        return True
    if reply.confidence is None:  # it offers questions about a bare topic, which is none if 的 leaves its noun out
        return not text.rstrip().endswith("的")
    return bool(reply.passages) and reply.confidence >= _STANDS_ALONE_FROM

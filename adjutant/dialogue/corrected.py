"""Matching a question to a clerk's corrections."""

from collections.abc import Sequence

from adjutant.dialogue.followups import Completed
from adjutant.dialogue.questions import Questions
from adjutant.library.corrections import Correction
from adjutant.ranking.candidate import Question
from adjutant.ranking.similarity import cosine
from adjutant.text.normalise import fold
from adjutant.text.patterns import folded_pattern
from adjutant.text.terms import spelt_terms
from adjutant.understanding.parse import Parse

_NEAR = 0.55
_OPEN = folded_pattern("怎|如何|為何|[什甚]麼|啥|哪")  # as against a question of yes or no


def _signature(question: Question) -> tuple[str, str | bool]:
    """Moving the topic to the front keeps a question the same. Exchanging two of its words does not."""
    subject = question.query.subject or "".join(question.query.units)
    turned = min((subject[i:] + subject[:i] for i in range(len(subject))), default="")
    return turned, question.asks_for.name if question.asks_for else bool(_OPEN.search(fold(question.text)))


class Corrected:
    """A correction answers the same question however it is padded, and wherever its topic stands.

    One character can turn a question into another, so a question that is only similar is offered it as an option.
    """

    def __init__(self, corrections: Sequence[Correction], questions: Questions) -> None:
        answers = [c for c in corrections if c.kind != "glossary"]
        self._asked = [(c, questions.question(Completed(c.question), Parse(c.question))) for c in answers]
        self._same = {_signature(question): correction for correction, question in self._asked}
        self.by_id = {str(correction.id): correction for correction in answers}

    def same(self, question: Question) -> Correction | None:
        return self._same.get(_signature(question))

    def near(self, question: Question) -> Correction | None:
        asked = spelt_terms(question.query.subject)
        scored = ((cosine(asked, spelt_terms(other.query.subject)), c.id, c) for c, other in self._asked)
        return max((entry for entry in scored if entry[0] >= _NEAR), default=(0, 0, None))[2]

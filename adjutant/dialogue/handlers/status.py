"""A message that only says what the user is, or is not."""

from dataclasses import dataclass

from adjutant.dialogue.answer.answerer import Answerer
from adjutant.dialogue.answer.refining import Refiner
from adjutant.dialogue.answer.replies import chat
from adjutant.dialogue.memory import Memory
from adjutant.dialogue.parts import Parts
from adjutant.dialogue.question.statuses import Statuses
from adjutant.dialogue.turn import Outcome, Turn
from adjutant.dialogue.wording import Wording
from adjutant.ranking.facets import Facets

_MOST_OTHER_CHARACTERS = 2


@dataclass(frozen=True)
class StatusHandler:
    """What is said applies to the question in memory, if there is one."""

    answerer: Answerer
    refiner: Refiner
    statuses: Statuses
    facets: Facets
    parts: Parts
    say: Wording

    def __call__(self, turn: Turn) -> Outcome | None:
        return self._denial(turn.text, turn.memory) or self._declaration(turn.text, turn.memory)

    def _says_nothing_else(self, text: str) -> bool:
        return not self.parts.asks(text) and self.statuses.other_characters(text) <= _MOST_OTHER_CHARACTERS

    def _declaration(self, text: str, memory: Memory) -> Outcome | None:
        said = self.statuses.declared(text)
        if not said or memory.awaiting or not self._says_nothing_else(text):
            return None
        if memory.question and memory.answered:
            return self.refiner.answer(memory, said)
        status = self.say("or").join(title for titles in said.values() for title in titles)
        return chat(self.say("status_noted", status=status), memory.but(status={**memory.status, **said}))

    def _denial(self, text: str, memory: Memory) -> Outcome | None:
        """The values that are left narrow the question, but are nobody's status."""
        facets = [facet for facet in self.facets.all.values() if facet.denied(text)]
        if not facets or not self._says_nothing_else(text):
            return None
        if instead := {f.name: tuple(sorted(titles)) for f in facets if (titles := f.affirmed(text))}:
            return self.refiner.answer(memory, instead) if memory.question else None
        given, left = memory.saved.given, {}
        for facet in facets:
            others = facet.said(text)
            left[facet.name] = tuple(sorted(others.intersection(given.get(facet.name, others)) or others))
        status = {name: titles for name, titles in memory.status.items() if set(titles) <= set(left.get(name, titles))}
        memory = memory.but(status=status)
        if memory.question is None:
            return chat(self.say("affirm"), memory)
        return self.answerer.answer(memory.but(question=memory.question.but(given=given | left, replied=False)))

"""A message that only says what the user is, or is not, or when they were born."""

from dataclasses import dataclass

from adjutant.dialogue.answer.answerer import Answerer
from adjutant.dialogue.answer.refining import Refiner
from adjutant.dialogue.answer.replies import chat
from adjutant.dialogue.memory import BORN, Memory, Titles
from adjutant.dialogue.parts import Parts
from adjutant.dialogue.question.circumstances import BEFORE_THE_REPUBLIC, Circumstances
from adjutant.dialogue.question.statuses import Statuses, titles_of
from adjutant.dialogue.turn import Outcome, Turn
from adjutant.dialogue.wording import Wording
from adjutant.ranking.facets import Facets
from adjutant.text.terms import squeeze

_MOST_OTHER_CHARACTERS = 2


@dataclass(frozen=True)
class StatusHandler:
    """What is said applies to the question in memory, if there is one."""

    answerer: Answerer
    refiner: Refiner
    statuses: Statuses
    circumstances: Circumstances
    facets: Facets
    parts: Parts
    say: Wording

    def __call__(self, turn: Turn) -> Outcome | None:
        born, text, memory = self.circumstances.born(turn.text), self.circumstances.without(turn.text), turn.memory
        if born:
            memory = memory.but(status=memory.status | {BORN: (str(born),)})
        return self._denial(text, memory) or self._declaration(text, memory) or self._birth(born, text, memory)

    def _birth(self, born: int | None, text: str, memory: Memory) -> Outcome | None:
        if not born or not self._says_nothing_else(text) or self.facets.said(text):
            return None
        if memory.question and memory.offers:
            return self.answerer.answer(memory)
        return chat(self.say("birth_noted", year=born, republic=born - BEFORE_THE_REPUBLIC), memory)

    def _says_nothing_else(self, text: str) -> bool:
        return not self.parts.asks(text) and self.statuses.other_characters(text) <= _MOST_OTHER_CHARACTERS

    def _declaration(self, text: str, memory: Memory) -> Outcome | None:
        said = self.statuses.declared(text)
        searched = memory.answered or (memory.question and memory.offers and not memory.awaiting)
        # After a search's result, or the offer to change it, a status needs no 我是 before it.
        if not said and (searched or (memory.awaiting == "facet" and not memory.question)):
            said = self._bare(text)
        if not said or (memory.awaiting and memory.question) or not self._says_nothing_else(text):
            return None
        return (self.refiner.answer if searched else self.refiner.note)(memory, said)

    def _bare(self, text: str) -> Titles:
        rest = squeeze(self.parts.topic(text))
        words = {squeeze(word) for facet in self.facets.all.values() for word, _ in facet.mentions(text)}
        for word in sorted(words, key=len, reverse=True):
            rest = rest.replace(word, "")
        said = () if rest else self.facets.said(text).items()
        return titles_of({name: titles for name, titles in said if self.facets.all[name].remembered})

    def _denial(self, text: str, memory: Memory) -> Outcome | None:
        """The values that are left narrow the question, but are nobody's status."""
        facets = [facet for facet in self.facets.all.values() if facet.denied(text)]
        if not facets or not self._says_nothing_else(text):
            return None
        if instead := titles_of({f.name: titles for f in facets if (titles := f.affirmed(text))}):
            return self.refiner.answer(memory, instead) if memory.question else None
        given, others = memory.saved.given, {facet.name: facet.said(text) for facet in facets}
        left = titles_of({name: each.intersection(given.get(name, each)) or each for name, each in others.items()})
        status = {name: titles for name, titles in memory.status.items() if set(titles) <= set(left.get(name, titles))}
        memory = memory.but(status=status)
        if memory.question is None:
            return chat(self.say("affirm"), memory)
        narrower = memory.question.but(given=given | left, asked=(), replied=False)
        return self.answerer.answer(memory.but(question=narrower))

"""One message of the user's, with all that it is read against."""

from dataclasses import dataclass

from adjutant.dialogue.memory import Memory
from adjutant.dialogue.situation import Situation
from adjutant.text.normalise import fold
from adjutant.understanding.parse import Parse


@dataclass(frozen=True)
class Message:
    now: Situation
    parse: Parse
    memory: Memory

    @property
    def text(self) -> str:
        return self.parse.text.strip()

    @property
    def asks(self) -> bool:
        return bool(self.now.questions.parts.asking.search(fold(self.text)))

    def heard(self, whole: str | None = None) -> Memory:
        """Memory with the message's intent and entities. A follow-up's are those of the `whole` question it means."""
        entities = self.now.understanding.entities(whole) if whole else self.parse.entities
        named = tuple({"type": entity.type, "text": entity.text} for entity in entities)
        return self.memory.but(intent=self.parse.question_intent, entities=named)

    def reworded(self, text: str) -> "Message":
        return Message(self.now, self.now.understanding.parse(text), self.memory)

    def beyond_facets(self) -> int:
        """How many characters of the message's subject give no facet."""
        text = fold(self.text)
        for facet in self.now.questions.facets.all.values():
            for word, _ in facet.mentions(text):
                text = text.replace(fold(word), " ")
        return len(self.now.questions.parts.own_words(text))

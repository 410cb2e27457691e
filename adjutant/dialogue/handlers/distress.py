"""Someone in distress, who gets a humane line and hotlines before anything else."""

from collections.abc import Callable
from dataclasses import dataclass, replace

from adjutant.dialogue.answer.replies import chat, prefaced
from adjutant.dialogue.care import Care
from adjutant.dialogue.memory import Memory
from adjutant.dialogue.parts import Parts
from adjutant.dialogue.turn import Handler, Outcome, Turn


@dataclass(frozen=True)
class DistressHandler:
    """Where data/care.yml allows it, a question in the same message is answered after the hotlines."""

    care: Care
    parts: Parts
    entry: Handler
    otherwise: Callable[[Turn], Outcome]  # what the turn would be without the concern

    def __call__(self, turn: Turn) -> Outcome | None:
        concern = self.care.concern(turn.parse.text)
        if concern is None:
            return None
        if concern.answers and self.parts.asks(turn.text):
            return prefaced(concern.message, self.otherwise(replace(turn, act="search")))
        if concern.answers and (own := self.entry(turn)):
            return prefaced(concern.message, own)
        return chat(concern.message, Memory(status=turn.memory.status))

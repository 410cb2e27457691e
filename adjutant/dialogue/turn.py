"""What goes into one turn of a conversation, and what comes out."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Literal

from adjutant.dialogue.memory import Memory
from adjutant.reply import Reply
from adjutant.understanding.parse import Parse

# What the dialogue policy would do with the message, if it turns out to be a question.
Act = Literal["search", "confirm", "ask"]
Outcome = tuple[Reply, Memory]


@dataclass(frozen=True)
class Turn:
    """The user's message as understood, with what is remembered of the conversation before it."""

    parse: Parse
    memory: Memory
    act: Act = "ask"

    @property
    def text(self) -> str:
        return self.parse.text.strip()


Handler = Callable[[Turn], Outcome | None]

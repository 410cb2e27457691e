"""Remembering the answers that the user has turned down, and for which question."""

from collections.abc import Callable, Iterable

from adjutant.dialogue.memory import Cited, Memory, Rejection, SavedQuestion
from adjutant.ranking.answer_types import AnswerTypes
from adjutant.search.query import Query

_MOST_REJECTIONS = 12
_WORD = 2  # characters


class Rejections:
    """A rejection holds for its question, with a word more or less or with a reply added, and for no other."""

    def __init__(self, query: Callable[[str], Query], answer_types: AnswerTypes) -> None:
        self._query = query
        self._answer_types = answer_types

    def adding(self, memory: Memory, saved: SavedQuestion, refused: Iterable[Cited]) -> Memory:
        subject, asks_for = self._about(saved)
        added = (Rejection(subject=subject, asks_for=asks_for, cited=cited) for cited in refused)
        return memory.but(rejected=(*memory.rejected, *added)[-_MOST_REJECTIONS:])

    def in_force(self, memory: Memory) -> list[Cited]:
        """What has been turned down for the question in memory."""
        if not memory.rejected or not memory.question:
            return []
        (subject, asks_for), replied = self._about(memory.question), memory.question.replied

        def holds(earlier: Rejection) -> bool:
            fewer, more = sorted((set(earlier.subject), set(subject)), key=len)
            reworded = len(more - fewer) <= _WORD and earlier.asks_for == asks_for
            return fewer <= more and (reworded or replied)

        return [earlier.cited for earlier in memory.rejected if holds(earlier)]

    def _about(self, saved: SavedQuestion) -> tuple[str, str | None]:
        kind = self._answer_types.asked(saved.text)
        return self._query(saved.text).subject, kind.name if kind else None

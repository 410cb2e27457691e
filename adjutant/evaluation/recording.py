"""Seeing what the assistant ranked in a turn, so that scoring it does not run the reranker again."""

from collections.abc import Iterator
from copy import copy
from dataclasses import dataclass, field, replace

from adjutant.dialogue.assistant import Assistant
from adjutant.ranking.candidate import Candidate, Question
from adjutant.ranking.cascade import Allowed
from adjutant.ranking.recipes import Recipe
from adjutant.search.shelf import Shelf


@dataclass(frozen=True)
class _Recorder:
    recipe: Recipe
    rankings: list[list[Candidate]] = field(default_factory=list)

    def stages(self, shelf: Shelf, question: Question, allowed: Allowed) -> Iterator[tuple[str, list[Candidate]]]:
        stages = list(self.recipe.stages(shelf, question, allowed))
        self.rankings.append(stages[-1][1])
        return iter(stages)


def recording(assistant: Assistant) -> tuple[Assistant, list[list[Candidate]]]:
    """A twin on the same models, and the list to which it adds the final ranking of each search."""
    twin, recorder = copy(assistant), _Recorder(assistant.situation().recipe)
    twin.situation = lambda: replace(assistant.situation(), recipe=recorder)  # type: ignore[method-assign]
    return twin, recorder.rankings

"""Seeing what the assistant ranked in a turn, so that scoring it does not run the reranker again."""

from copy import copy

from adjutant.dialogue.assistant import Assistant
from adjutant.ranking.candidate import Candidate
from adjutant.ranking.pipeline import Pipeline, Search


class _Recorder(Pipeline):
    def __init__(self, pipeline: Pipeline) -> None:
        self.stages = pipeline.stages
        self.rankings: list[list[Candidate]] = []

    def rank(self, search: Search) -> list[Candidate]:
        self.rankings.append(super().rank(search))
        return self.rankings[-1]


def recording(assistant: Assistant) -> tuple[Assistant, list[list[Candidate]]]:
    """A twin on the same models, and the list to which it adds the final ranking of each search."""
    twin, recorder = copy(assistant), _Recorder(assistant.pipeline)
    twin.pipeline = recorder
    return twin, recorder.rankings

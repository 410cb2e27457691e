"""Giving the office's contact details, and taking a question for a person."""

from collections.abc import Callable

from adjutant.dialogue.project_data import ProjectData
from adjutant.dialogue.turn import Outcome, Turn
from adjutant.settings import Settings


class Referrals:
    """Stands round the handlers of every turn."""

    def __init__(self, settings: Settings, data: ProjectData) -> None:
        self._data = data

    def __call__(self, turn: Turn, respond: Callable[[Turn], Outcome]) -> Outcome:
        return respond(turn)

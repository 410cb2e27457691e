"""Who asked a question, and what they had said of themselves by then. All of it blocks."""

import json
from collections.abc import Iterable, Sequence
from functools import cached_property
from pathlib import Path

import sqlalchemy as sa

from adjutant.datafiles import read_with_defaults
from adjutant.library.entries.entry import Entry
from adjutant.ranking.facets import Facets, Values
from adjutant.server.conversations.log import LoggedTurn, TurnLog, turns
from adjutant.server.conversations.transcript import titled
from adjutant.text.normalise import fold
from adjutant.text.patterns import folded_pattern

_MOST_TURNS_FOUND = 500
_MOST_ASKERS_READ = 50
_TURNS_BACK = 50


class Audiences:
    """Reads users' statuses from the log, which outlasts their trackers."""

    def __init__(self, data: Path, log: TurnLog) -> None:
        self.facets = Facets(data / "facets.yml")
        self.remembered = {name: facet for name, facet in self.facets.all.items() if facet.remembered}
        self._data = data
        self._log = log

    def asking(self, wordings: Sequence[str]) -> dict[str, list[LoggedTurn]]:
        """For each wording, the latest turns that hold it, as typed or as the question that they were taken for."""
        questions = (f'"question": {json.dumps(wording, ensure_ascii=False)}' for wording in wordings)
        holds = sa.or_(
            *(turns.c.text.contains(wording, autoescape=True) for wording in wordings),
            *(turns.c.reply.contains(question, autoescape=True) for question in questions),
        )
        found = self._latest(holds, _MOST_TURNS_FOUND * len(wordings))
        return {w: [turn for turn in found if w in turn.text or w == turn.reply.get("question")] for w in wordings}

    def of(self, asking: Iterable[LoggedTurn]) -> Values:
        """The statuses of those who asked or, if some of them had trouble with the reply, of those."""
        asked = list(asking)
        troubled = [turn for turn in asked if turn.troubled]
        latest = {turn.conversation: turn for turn in troubled or asked}
        audience: dict[str, frozenset[str]] = {}
        for turn in list(latest.values())[-_MOST_ASKERS_READ:]:
            for name, titles in self.status_at(turn).items():
                audience[name] = audience.get(name, frozenset()) | titles
        return audience

    def serves(self, entry: Entry, turn: LoggedTurn) -> bool:
        """Whether the entry may be for this turn's user."""
        status = self.status_at(turn) if entry.audience else {}
        return all(titles.intersection(entry.audience.get(name, titles)) for name, titles in status.items())

    def status_at(self, turn: LoggedTurn) -> Values:
        status: dict[str, frozenset[str]] = {}
        before = self._latest((turns.c.conversation == turn.conversation) & (turns.c.id <= turn.id), _TURNS_BACK)
        for earlier in titled(before) if self.remembered else ():
            declared = [words[1] for words in folded_pattern(self._declaration).finditer(fold(earlier.text))]
            for name, facet in self.remembered.items():
                applied = frozenset(
                    t for t in facet.values if t in (earlier.reply.get("status") or "") or t == earlier.text
                )
                stated = next((facet.said(words) for words in declared if facet.opens(words)), None)
                if titles := applied or stated:
                    status[name] = titles
        return status

    @cached_property
    def _declaration(self) -> str:
        return str(read_with_defaults(self._data, "wording.yml")["declaration"])

    def _latest(self, which: sa.sql.ColumnElement, most: int) -> list[LoggedTurn]:
        """Oldest first."""
        latest = sa.select(turns.c.id).where(turns.c.project == self._log.project, which).order_by(turns.c.id.desc())
        with self._log.database.connect() as connection:
            ids = connection.scalars(latest.limit(min(most, 10_000))).all()
        return list(self._log.turns(turns.c.id.in_(ids)))

"""When a message is taken as other than it was typed, and how the user is told."""

import threading
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, replace
from pathlib import Path

from adjutant.dialogue.answer.replies import prefaced
from adjutant.dialogue.question.builder import QuestionBuilder
from adjutant.dialogue.turn import Outcome, Turn
from adjutant.dialogue.wording import Wording
from adjutant.reply import Reply
from adjutant.search.snapshot import Snapshot
from adjutant.search.spelling.sounds import ZHUYIN
from adjutant.search.spelling.speller import Speller
from adjutant.search.spelling.vocabulary import library_vocabulary
from adjutant.understanding.examples import example_texts

_HELPFULNESS = {"answer": 2, "clarify": 1}
# How much surer the respelt question must make us.
_CLEARLY = 0.1
# A turn can wait while so few are read.
_FEW_CHARACTERS = 100_000

Respond = Callable[[Turn], Outcome]


class Spellers:
    """The speller of the library as it stands, made when it is first needed. `listed` are the project's own words."""

    def __init__(self, listed: Sequence[str], data: Path, home: Path) -> None:
        self._listed, self._data, self._home = listed, data, home
        self._lock = threading.Lock()
        self._token = ""  # of the edition that was last asked for
        self._speller: Speller | None = None
        self._slow = False
        self._behind = ThreadPoolExecutor(1, thread_name_prefix="speller")

    def of(self, snapshot: Snapshot) -> Speller:
        """After a change to a large library, the speller from before it serves for the second that the next takes."""
        with self._lock:
            if self._speller is None or (self._token != snapshot.edition.token and not self._slow):
                self._speller = self._make(snapshot)
            elif self._token != snapshot.edition.token:
                self._behind.submit(self._renew, snapshot)
            self._token = snapshot.edition.token
            return self._speller

    def _make(self, snapshot: Snapshot) -> Speller:
        vocabulary = library_vocabulary(self._home, snapshot, self._listed)
        self._slow = len(vocabulary.text) > _FEW_CHARACTERS
        return Speller(vocabulary, example_texts(self._data))

    def _renew(self, snapshot: Snapshot) -> None:
        speller = self._make(snapshot)
        with self._lock:
            if self._token == snapshot.edition.token:
                self._speller = speller


@dataclass(frozen=True)
class Respelling:
    """Each method has `respond` take the turn as it was probably meant, so that is what the memory keeps."""

    spellers: Spellers
    snapshot: Snapshot
    builder: QuestionBuilder
    say: Wording

    def reading_zhuyin(self, turn: Turn, respond: Respond) -> Outcome:
        """Zhuyin is always read: as typed it matches nothing, and the rest of the message may mean something else."""
        if not ZHUYIN.search(turn.text):
            return respond(turn)
        read = self.spellers.of(self.snapshot).read_zhuyin(turn.text)
        return self._told(read, respond(self._meaning(turn, read))) if read != turn.text else respond(turn)

    def trying_homophones(self, turn: Turn, respond: Respond) -> Outcome:
        """Characters may be right however odd they look, so they change only for a clearly better reply."""
        typed = respond(turn)
        if typed[0].kind == "answer":
            return typed
        query = self.builder.query(turn.text)
        glossed = ["".join(query.units[each.start : each.end]) for each in query.expansions]
        respelt = self.spellers.of(self.snapshot).respell(turn.text, keep=glossed)
        if respelt == turn.text:
            return typed
        outcome = respond(self._meaning(turn, respelt))
        return self._told(respelt, outcome) if _is_better(outcome[0], typed[0]) else typed

    def _meaning(self, turn: Turn, respelt: str) -> Turn:
        return replace(turn, parse=self.builder.parse(respelt))

    def _told(self, respelt: str, outcome: Outcome) -> Outcome:
        """A message with both Zhuyin and a wrong character is told of once, as it was last read."""
        reply, opening = outcome[0], self.say["respelt"].partition("{")[0]
        if reply.kind == "chat" or (opening and opening in reply.message):
            return outcome
        return prefaced(self.say("respelt", question=respelt), outcome)


def _is_better(reply: Reply, than: Reply) -> bool:
    """A reply made without a search has no confidence: it is a clerk's answer, or asks about a topic that we know."""
    helpful, before = _HELPFULNESS.get(reply.kind, 0), _HELPFULNESS.get(than.kind, 0)
    if not helpful or helpful < before:
        return False
    if reply.confidence is None or than.confidence is None:
        return helpful > before or than.confidence is not None
    return reply.confidence >= than.confidence + _CLEARLY

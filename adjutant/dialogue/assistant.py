"""The assistant: everything loaded once, and one call for each turn.

assistant = Assistant(Settings.load())
reply, memory = assistant.hear("婚假有幾天")
reply, memory = assistant.hear("那喪假呢", memory)
"""

import threading
from dataclasses import dataclass, replace

from adjutant.dialogue.answer.replies import chat
from adjutant.dialogue.entries.in_force import EntriesInForce
from adjutant.dialogue.entries.judging import Judge
from adjutant.dialogue.entries.review import Reviewer, Standing
from adjutant.dialogue.entries.vectors import TextVectors
from adjutant.dialogue.memory import Memory
from adjutant.dialogue.office.referrals import Referrals
from adjutant.dialogue.project_data import ProjectData
from adjutant.dialogue.question.builder import QuestionBuilder
from adjutant.dialogue.question.followups import FollowUpModel
from adjutant.dialogue.router import route, searcher_of
from adjutant.dialogue.turn import Act, Outcome, Turn
from adjutant.library.entries.entry import Entry, today
from adjutant.library.entries.following import documents_of
from adjutant.library.entries.store import Entries
from adjutant.ranking.pipeline import Search
from adjutant.ranking.recipes import load_pipeline
from adjutant.reply import MOST_CHARACTERS, Reply
from adjutant.search.index import Place
from adjutant.search.snapshot import Snapshot, Snapshots
from adjutant.search.vectors import load_vectors
from adjutant.settings import Settings
from adjutant.storage.database import open_database
from adjutant.understanding.library_names import LibraryNames
from adjutant.understanding.model import load_understanding
from adjutant.understanding.parse import Parse


@dataclass(frozen=True)
class Situation:
    """What changes under a running assistant, at one moment."""

    snapshot: Snapshot
    standings: list[Standing]
    entries: EntriesInForce
    builder: QuestionBuilder  # which knows the unit's slang

    @property
    def shelf(self) -> Snapshot:
        """The name by which the actions/service.py of a project made by 0.2.0 reads the snapshot."""
        return self.snapshot


class Assistant:
    """Safe to share between threads. It keeps nothing of a conversation: that is in the Memory passed to and fro."""

    def __init__(self, settings: Settings) -> None:
        self._understanding = load_understanding(settings)
        self._names = LibraryNames(settings)
        self._data = ProjectData.load(settings, self._understanding)
        self.say = self._data.say
        self._vectors = load_vectors(settings) if settings.recipe == "default" else None
        self.pipeline = load_pipeline(settings, self._understanding, self._data.facets, self._vectors)
        self._followups = FollowUpModel.load(settings.data / "models" / "followups.json", self._data.followup_forms)
        self._snapshots = Snapshots(settings)
        self.database = open_database(settings)
        self._entries = Entries(self.database)
        self._reviewer = Reviewer(settings.data, self._data.facets)
        self.text_vectors = TextVectors(settings) if self._vectors else None
        self._judge = Judge(settings, self._data.slang.query, self._reviewer.sameness, self._data.answer_types)
        self._referrals = Referrals(settings, self._data)
        self._situation: tuple[tuple[object, ...], Situation] | None = None
        self._stored: list[Entry] = []
        self._lock = threading.Lock()

    def warm(self) -> None:
        """Read of each article what no question changes, so that the first questions are as quick as later ones.

        This is for a process that keeps running, so from now on missing vectors are made behind its turns.
        """
        if self._vectors:
            self._vectors.fill_behind()
            self._vectors.of(self.snapshot().edition)
        for profile in self.snapshot().warm():
            self._data.circumstances.cohorts(profile)
            for clause in range(len(profile.clauses)):
                self._data.facets.of(profile, clause)
        self._names.current()
        self._data.spellers.of(self.snapshot())
        if self.situation().entries.by_id:
            _ = self._judge.matcher

    def parse(self, text: str) -> Parse:
        return self._understanding.parse(text[:MOST_CHARACTERS], self._names.current())

    def hear(self, text: str, memory: Memory | None = None) -> Outcome:
        """A turn without Rasa. Typed words are never doubtful, so the act is to ask for anything missing."""
        return self.respond(replace(self.parse(text), text=text), memory or Memory(), "ask")

    def respond(self, parse: Parse, memory: Memory, act: Act) -> Outcome:
        """`act` is the policy's choice, and is carried out if the message turns out to be a question."""
        if len(parse.text) > MOST_CHARACTERS:
            return Reply.plain("error", self.say("too_long", limit=MOST_CHARACTERS)), memory
        if not any(map(str.isalnum, parse.text)):
            return chat(self.say("empty"), memory)
        situation = self.situation()
        snapshot = situation.snapshot.for_one_turn()
        return self._referrals(
            Turn(parse, memory, act),
            lambda turn: route(turn, self._data, situation.builder, self.pipeline, snapshot, situation.entries),
        )

    def search(self, text: str) -> Search:
        """The text as the first question of a conversation, ready for `pipeline`, whatever a turn would make of it."""
        situation = self.situation()
        snapshot, builder = situation.snapshot.for_one_turn(), situation.builder
        return Search(snapshot, builder.build(builder.remember(Turn(self.parse(text), Memory()), snapshot)))

    def answering(self, text: str, situation: Situation) -> list[Place]:
        """The article with which the documents alone answer the text as a first question, if they do."""
        snapshot, builder = situation.snapshot.for_one_turn(), situation.builder
        searcher = searcher_of(self._data, builder, self.pipeline, snapshot, situation.entries)
        decision = searcher.search(builder.remember(Turn(self.parse(text), Memory()), snapshot)).decision
        return [finding.best.key[:2] for finding in decision.shown[:1] if decision.kind == "answer"]

    def snapshot(self) -> Snapshot:
        """The library as it stands."""
        return self._snapshots.current()

    def situation(self) -> Situation:
        with self._lock:
            snapshot = self.snapshot()
            version = self._entries.version(), snapshot.edition.token, today()
            if self._situation is None or self._situation[0] != version:
                seen, earlier = self._situation or ((), None)
                self._situation = version, self._read_situation(snapshot, earlier, seen[1:] == version[1:])
            return self._situation[1]

    def _read_situation(self, snapshot: Snapshot, earlier: Situation | None, only_edited: bool) -> Situation:
        """Turns wait for this, so it reads no more than has changed."""
        stored = self._stored = self._entries.all_since(self._stored)
        reviewed = earlier.standings if earlier and only_edited else ()
        slang = self._data.slang.adding((entry.title, entry.text) for entry in stored if entry.kind == "slang")
        builder = self._data.builder(self._understanding, self._followups, slang)
        standings = self._reviewer.review(stored, documents_of(snapshot.edition), snapshot.sample, reviewed)
        in_force = EntriesInForce(
            self._reviewer,
            standings,
            builder.query,
            self.text_vectors,
            self._judge,
            earlier.entries if earlier else None,
        )
        return Situation(snapshot, standings, in_force, builder)

"""The assistant: everything loaded once, and one call for each turn."""

import threading
from dataclasses import replace

from adjutant.dialogue.answer.agreement import Agreement
from adjutant.dialogue.answer.drafting import Drafting
from adjutant.dialogue.answer.quoting import Quoter
from adjutant.dialogue.care import Care
from adjutant.dialogue.corrected import Corrected, Reviewer
from adjutant.dialogue.memory import Memory
from adjutant.dialogue.message import Message
from adjutant.dialogue.questions import Questions
from adjutant.dialogue.replies import Outcome, chat, prefaced
from adjutant.dialogue.situation import Situation
from adjutant.dialogue.templates import Templates
from adjutant.dialogue.turn import Act, outcome, own_question
from adjutant.dialogue.wording import Wording
from adjutant.library.corrections import Corrections
from adjutant.library.following import documents_of
from adjutant.ranking.fusion import Fusion
from adjutant.ranking.recipes import load_recipe
from adjutant.reply import MOST_CHARACTERS, Reply
from adjutant.search.shelf import Shelf, Shelves
from adjutant.settings import Settings
from adjutant.storage.database import open_database
from adjutant.text.normalise import fold
from adjutant.understanding.library_names import LibraryNames
from adjutant.understanding.model import load_understanding
from adjutant.understanding.parse import Parse


class Assistant:
    """Safe to share between threads. It keeps nothing of a conversation: that is in the Memory passed to and fro."""

    def __init__(self, settings: Settings) -> None:
        self._understanding = load_understanding(settings)
        self._names = LibraryNames(settings)
        self._questions = Questions(settings, self._understanding)
        self._recipe = load_recipe(settings, self._understanding, self._questions.facets)
        self._leaning = Fusion.load(settings.data / "models" / "followups.json")
        self._templates = Templates(settings.data / "templates.yml")
        self._say = Wording(settings.data / "wording.yml")
        self._care = Care(settings.data / "care.yml")
        drafting = Drafting.load(settings.data)
        self._quoter, self._agree = Quoter(drafting), Agreement(drafting, self._questions.facets)
        self._shelves = Shelves(settings)
        self._corrections = Corrections(open_database(settings))
        self._reviewer = Reviewer(settings.data, self._questions.facets)
        self._corrected: tuple[object, Corrected] | None = None
        self._lock = threading.Lock()

    def warm(self) -> None:
        """Read of each article what no question changes, so that the first questions are as quick as later ones."""
        for profile in self.situation().shelf.warm():
            _ = profile.normalised
            for clause in range(len(profile.clauses)):
                self._questions.facets.of(profile, clause)

    def parse(self, text: str) -> Parse:
        return self._understanding.parse(text[:MOST_CHARACTERS], self._names.current())

    def hear(self, text: str, memory: Memory | None = None) -> Outcome:
        """A turn without Rasa. Typed words are never doubtful, so the act is to ask for anything missing."""
        return self.respond(replace(self.parse(text), text=text), memory or Memory(), "ask")

    def respond(self, parse: Parse, memory: Memory, act: Act) -> Outcome:
        """`act` is the policy's choice, and is carried out if the message turns out to be a question."""
        if len(parse.text) > MOST_CHARACTERS:
            return Reply.plain("error", self._say("too_long", limit=MOST_CHARACTERS)), memory
        if not any(map(str.isalnum, parse.text)):
            return chat(self._say("empty"), memory)
        concern = self._care.concern(parse.text)
        if concern is None:
            return outcome(Message(self.situation(), parse, memory), act)
        if concern.answers and self._questions.parts.asking.search(fold(parse.text)):
            return prefaced(concern.message, outcome(Message(self.situation(), parse, memory), "search"))
        if concern.answers and (own := own_question(Message(self.situation(), parse, memory))):
            return prefaced(concern.message, own)
        return chat(concern.message, Memory(status=memory.status))

    def situation(self) -> Situation:
        """The library and the corrections as they stand."""
        with self._lock:
            shelf = self._shelves.current().for_one_turn()
            version = self._corrections.version(), shelf.edition.token
            if self._corrected is None or self._corrected[0] != version:
                self._corrected = version, self._read_corrections(shelf)
            corrected = self._corrected[1]
        return Situation(
            shelf,
            corrected,
            self._questions,
            self._leaning,
            self._recipe,
            self._understanding,
            self._templates,
            self._say,
            self._quoter,
            self._agree,
        )

    def _read_corrections(self, shelf: Shelf) -> Corrected:
        corrections = self._corrections.all()
        self._questions.use_glossary((c.question, c.text) for c in corrections if c.kind == "glossary")
        standings = self._reviewer.review(corrections, documents_of(shelf.edition), shelf.sample)
        return Corrected(self._reviewer, standings, lambda text: self._questions.query(text).subject)

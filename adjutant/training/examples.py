"""From the ranking questions to graded candidates."""

import zlib
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from adjutant.dialogue.memory import Answered, Memory, SavedQuestion
from adjutant.dialogue.question.builder import QuestionBuilder
from adjutant.dialogue.turn import Turn
from adjutant.errors import AdjutantError
from adjutant.evaluation.questions import Item, read_items
from adjutant.library.document import Contents
from adjutant.library.readers import read
from adjutant.library.store import Library
from adjutant.ranking.candidate import Candidate
from adjutant.ranking.pipeline import Search
from adjutant.ranking.question import Question
from adjutant.ranking.retrievers.base import Retrieval
from adjutant.ranking.retrievers.words import ByWords
from adjutant.search.gists import Gists
from adjutant.search.profile import Profile
from adjutant.search.snapshot import Snapshot, memory_snapshot, sample_documents
from adjutant.settings import Settings
from adjutant.storage.database import open_database

FOLDS = 3
_BM25 = Retrieval([ByWords()])


@dataclass(frozen=True)
class Example:
    """A training question, built and ready to rank."""

    item: Item
    question: Question
    snapshot: Snapshot
    hidden: bool = False  # the gold articles are taken away, which makes the hardest kind of unanswerable question

    @property
    def answerable(self) -> bool:
        return bool(self.item.gold) and not self.hidden

    @property
    def search(self) -> Search:
        def not_gold(profile: Profile, _: int) -> bool:
            return not self.item.grade(profile.document.name, profile.article.label, "")

        return Search(self.snapshot, self.question, not_gold if self.hidden else None)

    @property
    def fold(self) -> int:
        """Split by document, so that a held-out score is one on documents that the model never saw."""
        return zlib.crc32((self.item.gold[0].document if self.item.gold else self.item.question).encode()) % FOLDS

    def grade(self, candidate: Candidate) -> int:
        return self.item.grade(*candidate.citation, candidate.text)


def training_items(settings: Settings, scratch: Path, also: Sequence[Path] = ()) -> Iterator[tuple[Item, Snapshot]]:
    """Each folder of data/ranking and of `also`, with the documents that its questions are about.

    Those are its own documents.jsonl or documents.json, the sample handbook if that holds them, or else the library.
    Users' own documents have no gists, so a third of the library's questions are also put with none or half.
    """
    temporary = settings.copy(update={"home": scratch})
    gists = Gists.load(settings.data / "gists")
    library = [contents for _, contents in Library(open_database(settings)).edition().contents()]
    full, bare, half = (memory_snapshot(temporary, library, g) for g in (gists, Gists(), _half_of(gists)))
    for folder in [*sorted(path for path in settings.data.glob("ranking/*") if path.is_dir()), *also]:
        items = read_items(folder)
        own = next(folder.glob("documents.json*"), None)
        documents = list(read(own)) if own else sample_documents(settings)
        if not _missing(items, documents):
            snapshot = memory_snapshot(temporary, documents, gists)
            yield from ((item, snapshot) for item in items)
        elif missing := _missing(items, library):
            raise AdjutantError(f"{folder} asks about {missing}, which is not in the library. Import it first.")
        else:
            for i, item in enumerate(items):
                yield item, full
                if i % 3 == 0:
                    yield item, half if i % 12 == 0 else bare


@dataclass(frozen=True)
class Replay:
    """Puts questions through the dialogue's own builder. BM25's first hit stands in for each earlier answer."""

    builder: QuestionBuilder

    def after(self, snapshot: Snapshot, turns: Sequence[str]) -> Memory:
        memory = Memory()
        for text in turns:
            memory = self._asked(snapshot, text, memory)
            if found := _BM25(Search(snapshot, self.builder.build(memory)), []):
                (document, article), clause = found[0].citation, found[0].key.clause
                memory = memory.but(answered=Answered(document=document, article=article, clauses=(clause,)))
        return memory

    def examples(self, item: Item, snapshot: Snapshot) -> Iterator[Example]:
        memory = self._asked(snapshot, item.question, self.after(snapshot, item.history))
        question = self.builder.build(memory)
        yield Example(item, question, snapshot)
        if question.follows and zlib.crc32(item.question.encode()) % 3 == 0:
            yield Example(item, question, snapshot, hidden=True)
        if item.reply:
            refined = memory.but(question=SavedQuestion(text=f"{item.reply} {item.question}"))
            yield Example(replace(item, set="single"), self.builder.build(refined), snapshot)

    def _asked(self, snapshot: Snapshot, text: str, memory: Memory) -> Memory:
        return self.builder.remember(Turn(self.builder.parse(text), memory), snapshot)


def _missing(items: list[Item], documents: list[Contents]) -> str | None:
    names = {contents.document.name for contents in documents}
    return next((gold.document for item in items for gold in item.gold if gold.document not in names), None)


def _half_of(gists: Gists) -> Gists:
    kept = sorted(gists.by_document)[::2]
    aliases = {name: gists.aliases[name] for name in kept if name in gists.aliases}
    return Gists({name: gists.by_document[name] for name in kept}, aliases, f"half of {gists.version}")

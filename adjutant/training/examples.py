"""From the ranking questions to graded candidates."""

import zlib
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from adjutant.dialogue.followups import Completed
from adjutant.dialogue.memory import Asked, Cited
from adjutant.dialogue.questions import Questions
from adjutant.errors import AdjutantError
from adjutant.evaluation.questions import Item, read_items
from adjutant.library.document import Contents
from adjutant.library.readers import read
from adjutant.library.store import Library
from adjutant.ranking.candidate import Candidate, Question
from adjutant.ranking.fusion import Fusion
from adjutant.ranking.retrieval import HITS, best_articles, clauses_of
from adjutant.search.gists import Gists
from adjutant.search.shelf import Shelf, memory_shelf, sample_documents
from adjutant.settings import Settings
from adjutant.storage.database import open_database
from adjutant.understanding.model import Understanding

FOLDS = 3


@dataclass(frozen=True)
class Example:
    item: Item
    question: Question
    shelf: Shelf
    hidden: bool = False  # the gold articles are taken away, which makes the hardest kind of unanswerable question

    @property
    def answerable(self) -> bool:
        return bool(self.item.gold) and not self.hidden

    def allows(self, candidate: Candidate) -> bool:
        return not (self.hidden and self.grade(candidate))

    @property
    def fold(self) -> int:
        """Split by document, so that a held-out score is one on documents that the model never saw."""
        return zlib.crc32((self.item.gold[0].document if self.item.gold else self.item.question).encode()) % FOLDS

    def grade(self, candidate: Candidate) -> int:
        return self.item.grade(*candidate.citation, candidate.text)


def shelved_items(settings: Settings, scratch: Path) -> Iterator[tuple[Item, Shelf]]:
    """Each folder of data/ranking, with the documents that its questions are about.

    Those are its own documents.jsonl if it has one, the sample handbook if that holds them, or else the library.
    Users' own documents have no gists, so a third of the library's questions are also put with none or half.
    """
    temporary = settings.copy(update={"home": scratch})
    gists = Gists.load(settings.data / "gists")
    library = [contents for _, contents in Library(open_database(settings)).edition().contents()]
    full, bare, half = (memory_shelf(temporary, library, g) for g in (gists, Gists(), _half_of(gists)))
    for folder in sorted(path for path in (settings.data / "ranking").iterdir() if path.is_dir()):
        items = read_items(folder)
        own = folder / "documents.jsonl"
        documents = list(read(own)) if own.exists() else sample_documents(settings)
        if not _missing(items, documents):
            shelf = memory_shelf(temporary, documents, gists)
            yield from ((item, shelf) for item in items)
        elif missing := _missing(items, library):
            raise AdjutantError(f"{folder} asks about {missing}, which is not in the library. Import it first.")
        else:
            for i, item in enumerate(items):
                yield item, full
                if i % 3 == 0:
                    yield item, half if i % 12 == 0 else bare


class Replay:
    """Puts questions as the dialogue would. BM25's first hit stands in for each earlier answer."""

    def __init__(self, questions: Questions, understanding: Understanding) -> None:
        self.questions = questions
        self.parse = understanding.parse

    def after(self, shelf: Shelf, turns: Sequence[str], leaning: Fusion) -> tuple[Question, Asked, Cited | None]:
        """The last turn's question, and what memory then holds."""
        asked: Asked | None = None
        cited: Cited | None = None
        for turn in turns:
            parse = self.parse(turn)
            completed = self.questions.complete(shelf, parse, asked, cited.document if cited else None, leaning)
            question = self.questions.question(completed, parse, cited.place if cited else None)
            found = shelf.index.search(question.query.weights, HITS)
            first = next(iter(clauses_of(best_articles(shelf, question, found))), None)
            asked = Asked(text=completed.text, follows=completed.follows, focus=completed.focus)
            if first:
                cited = Cited(document=first.citation[0], article=first.citation[1], clauses=(first.key.clause,))
        assert asked, "there is at least one turn"
        return question, asked, cited

    def examples(self, item: Item, shelf: Shelf, leaning: Fusion) -> Iterator[Example]:
        question, _, _ = self.after(shelf, (*item.history, item.question), leaning)
        yield Example(item, question, shelf)
        if question.follows and zlib.crc32(item.question.encode()) % 3 == 0:
            yield Example(item, question, shelf, hidden=True)
        if item.reply:
            refined = self.questions.question(Completed(f"{item.reply} {item.question}"), question.parse)
            yield Example(replace(item, set="single"), refined, shelf)


def _missing(items: list[Item], documents: list[Contents]) -> str | None:
    names = {contents.document.name for contents in documents}
    return next((gold.document for item in items for gold in item.gold if gold.document not in names), None)


def _half_of(gists: Gists) -> Gists:
    kept = sorted(gists.by_document)[::2]
    aliases = {name: gists.aliases[name] for name in kept if name in gists.aliases}
    return Gists({name: gists.by_document[name] for name in kept}, aliases, f"half of {gists.version}")

"""From a library and its questions to token ids: each question's right passages, and those that BM25 takes for them."""

from collections.abc import Callable, Sequence
from itertools import chain

import numpy as np

from adjutant.neural.inputs import PAIR_TOKENS, TEXT_TOKENS, in_turns
from adjutant.ranking.candidate import by_article
from adjutant.ranking.pipeline import Search
from adjutant.ranking.question import Question
from adjutant.ranking.retrievers.base import Retrieval
from adjutant.ranking.retrievers.central import ByCentrality
from adjutant.ranking.retrievers.words import ByWords
from adjutant.ranking.stages.reranker import passage_of
from adjutant.search.index import Place, idf
from adjutant.search.pieces import pieces
from adjutant.search.query import QueryMaker
from adjutant.search.snapshot import Snapshot
from adjutant.text.terms import spell
from training.corpora import Row
from training.shapes import BAG, FOUND, GOLDS, NONE

_BY_WORDS = Retrieval([ByWords(), ByCentrality()])
# An unlisted article that holds an answer of this length is likely to answer too, and is not used as a wrong one.
_TELLING_ANSWER = 7


class Miner:
    """Collects what training.texts reads. Passages are put as the product puts them."""

    def __init__(self, snapshot: Snapshot, query: QueryMaker, ids: Callable[[str], list[int]]) -> None:
        self._snapshot, self._query, self._ids = snapshot, query, ids
        self._articles: dict[Place, int] = {}
        self._clauses: dict[tuple[int, str], int] = {}  # by the article's number and the text
        self._pieces: dict[tuple[int, str], int] = {}
        self._questions: list[str] = []
        self._columns: dict[str, list[object]] = {}

    def add(self, row: Row, held_out: bool) -> None:
        snapshot, earlier = self._snapshot, " ".join(row.get("history", ()))
        answers = {p: g.get("answer", "") for g in row["gold"] if (p := snapshot.place(g["document"], g["article"]))}
        follows = earlier and row.get("kind") != "switch"
        query = (
            self._query(f"{earlier} {row['question']}", row["question"]) if follows else self._query(row["question"])
        )
        search, asked = Search(snapshot, Question("", query)), "".join(query.units)
        candidates = _BY_WORDS(search, [])
        if (row["gold"] and not answers) or not candidates:
            return
        weights = {term: weight * idf(search.found, term) for term, weight in query.weights.items()}

        def overlap(spelt: str) -> float:
            return sum(weight for term, weight in weights.items() if term in spelt)

        right, others, right_pieces = [], [], []
        for place, answer in list(answers.items())[:GOLDS]:
            profile = snapshot.profile(*place)
            likeliest = sorted(range(len(profile.clauses)), key=lambda i: -overlap(profile.clause_texts[i]))
            holding = [i for i in likeliest if answer in profile.clause_quote(i)] or likeliest
            right.append(_filled([self._clause(place, i, asked) for i in holding[:BAG]], BAG))
            others += [self._clause(place, i, asked) for i in likeliest if i not in holding][:1]
            texts = pieces(profile.document.name, profile.article)
            best = max(texts, key=lambda text: (answer in text, overlap(spell(text))))
            right_pieces.append(self._pieces[self._article(place), best])
            self.add_document(place[0])
        telling = [answer for answer in answers.values() if len(answer) >= _TELLING_ANSWER]
        found = [
            self._clause(first.key[:2], first.key.clause, asked)
            for first, *_ in by_article(candidates)
            if held_out or not any(answer in first.text for answer in telling)
        ]
        self._questions.append(in_turns(*row.get("history", ()), row["question"]))
        for name, value in {
            "held_out": held_out,
            "gold": _filled([self._article(place) for place in answers], GOLDS),
            "right_clauses": [*right, *[[NONE] * BAG] * GOLDS][:GOLDS],
            "right_pieces": _filled(right_pieces, GOLDS),
            "other_clause": next((i for i in others if i not in chain(*right)), NONE),
            "found": _filled(found, FOUND),
        }.items():
            self._columns.setdefault(name, []).append(value)

    def add_document(self, document_id: int) -> None:
        """Its articles are the hardest to tell from a right one of its own."""
        for position in range(len(self._snapshot.edition.articles(document_id))):
            self._article((document_id, position))

    def arrays(self) -> dict[str, np.ndarray]:
        arrays = {name: np.array(column, np.int32) for name, column in self._columns.items()}
        for name, texts, most in (
            ("questions", self._questions, None),
            ("clauses", [text for _, text in self._clauses], PAIR_TOKENS),
            ("pieces", [text for _, text in self._pieces], TEXT_TOKENS),
        ):
            ids = [self._ids(text)[:most] for text in texts]
            arrays[name] = np.fromiter(chain.from_iterable(ids), np.int32)
            arrays[f"{name}_lengths"] = np.array(list(map(len, ids)), np.int32)
        for name, numbered in (("clauses", self._clauses), ("pieces", self._pieces)):
            arrays[f"{name}_articles"] = np.array([article for article, _ in numbered], np.int32)
        return arrays

    def _article(self, place: Place) -> int:
        if place not in self._articles:
            number = self._articles[place] = len(self._articles)
            profile = self._snapshot.profile(*place)
            for text in pieces(profile.document.name, profile.article):
                self._pieces.setdefault((number, text), len(self._pieces))
            for clause in range(len(profile.clauses)):
                self._clause(place, clause, "")
        return self._articles[place]

    def _clause(self, place: Place, clause: int, asked: str) -> int:
        key = self._article(place), passage_of(asked, self._snapshot.profile(*place), clause)
        return self._clauses.setdefault(key, len(self._clauses))


def _filled(numbers: Sequence[int], size: int) -> list[int]:
    return [*numbers, *[NONE] * size][:size]

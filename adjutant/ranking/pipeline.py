"""Ranking as a list of stages, each from candidates to candidates.

pipeline = Pipeline([Retrieval([ByWords()]), Features(...), LambdaMart.load(...)])
candidates = pipeline.rank(Search(snapshot, question))
"""

from abc import ABC, abstractmethod
from collections.abc import Callable, Collection, Iterator, Sequence
from dataclasses import dataclass, field

from adjutant.errors import AdjutantError
from adjutant.ranking.candidate import Candidate
from adjutant.ranking.question import Question
from adjutant.search.index import HITS, Found, Place
from adjutant.search.profile import Profile
from adjutant.search.snapshot import Snapshot

# Whether this clause of this article may be ranked at all.
Scope = Callable[[Profile, int], bool]


@dataclass(frozen=True)
class Search:
    """One question put to the library."""

    snapshot: Snapshot
    question: Question
    scope: Scope | None = None
    _clauses: dict[Place, list[int]] = field(default_factory=dict, init=False)
    # Not a cached_property, whose one lock in Python 3.10 would have every user's search wait for every other's.
    _found: list[Found] = field(default_factory=list, init=False)

    @property
    def found(self) -> Found:
        """BM25's hits, with the term frequencies that features need too."""
        if not self._found:
            self._found.append(self.snapshot.index.search(self.question.query.weights, HITS))
        return self._found[0]

    def clauses(self, place: Place) -> list[int]:
        """The numbers of the article's clauses that are in scope."""
        if place not in self._clauses:
            profile = self.snapshot.profile(*place)
            self._clauses[place] = [i for i in range(len(profile.clauses)) if not self.scope or self.scope(profile, i)]
        return self._clauses[place]


class Stage(ABC):
    """A step of ranking. It reads the evidence named in `needs`, and adds that named in `gives`."""

    title: str | None = None  # under which the console's try-it box shows its ranking
    needs: Collection[str] = ()
    gives: Collection[str] = ()
    sets_aside = False  # whether the candidates that it leaves out may still be offered

    @abstractmethod
    def __call__(self, search: Search, candidates: list[Candidate]) -> list[Candidate]:
        """Best first. Only the first stage is ever given no candidates."""


class Pipeline:
    """Stages in order. It refuses one that needs evidence which no stage before it gives."""

    def __init__(self, stages: Sequence[Stage]) -> None:
        self.stages = stages
        given: set[str] = set()
        for stage in stages:
            if missing := sorted(set(stage.needs) - given):
                raise AdjutantError(
                    f"The ranking stage {type(stage).__name__} needs features that no stage before it gives: "
                    f"{', '.join(missing)}. Its model was trained on other features, so run `adjutant train-ranker`."
                )
            given.update(stage.gives)

    def steps(self, search: Search) -> Iterator[tuple[Stage, list[Candidate]]]:
        candidates: list[Candidate] = []
        for number, stage in enumerate(self.stages):
            candidates = stage(search, candidates) if candidates or not number else []
            yield stage, candidates

    def rank(self, search: Search) -> list[Candidate]:
        """The last stage's ranking, whose scores are probabilities, and then at zero whatever was set aside."""
        aside: list[Candidate] = []
        ranked: list[Candidate] = []
        for stage, candidates in self.steps(search):
            if stage.sets_aside:
                kept = {candidate.key for candidate in candidates}
                aside = [c.scored(0.0) for c in ranked if c.key not in kept] + aside
            ranked = candidates
        return ranked + aside

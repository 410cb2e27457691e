"""Whether two clauses give the same answer, so that it does not matter which of them is quoted."""

import re
from functools import lru_cache

from rapidfuzz.distance import Indel

from adjutant.dialogue.quotation.drafting import Drafting
from adjutant.ranking.candidate import Candidate
from adjutant.ranking.facets import Facets
from adjutant.ranking.question import Question
from adjutant.text.list_marks import without_mark
from adjutant.text.normalise import normalise
from adjutant.text.patterns import folded_pattern
from adjutant.text.trimming import letters_of

_SAME_RULE = 0.8  # the share of their characters that two wordings of one rule have in common
# These match normalised text.
_CITATION = folded_pattern(r"[第前]\d+[條項款目點](?:之\d+)?")
# A number with its unit, whatever that is, or a fraction.
_FIGURE = folded_pattern(r"(?:[百千萬]分之)?\d+(?:\.\d+)?(?:分之\d+|個?(?:工作|小)?[^\s\d,。;:、()]半?)?").pattern


class Agreement:
    """One character can reverse a rule, so clauses that are merely much alike do not agree."""

    def __init__(self, drafting: Drafting, facets: Facets) -> None:
        self._drafting = drafting
        self._facets = facets
        before, after = drafting.bound_before.pattern, drafting.bound_after.pattern
        self._figure = re.compile(f"(?:{before})?{_FIGURE}(?:{after})?")
        self._plain = lru_cache(maxsize=256)(self._without_references)

    def __call__(self, question: Question, one: Candidate, other: Candidate) -> bool:
        """They say the same of different people or, where a figure is asked for, give the same figures alike."""
        ones, others = self._plain(one.text), self._plain(other.text)
        if self._figures(ones) != self._figures(others):
            return False
        if self.gives_figure(question, one):
            return self._polarity(ones) == self._polarity(others)
        return self._wording(ones) == self._wording(others)

    def gives_figure(self, question: Question, clause: Candidate) -> bool:
        """Whether a figure is asked for, and the clause holds one of that kind."""
        kind = question.asks_for
        return kind is not None and any(map(kind.held_by, self._figures(self._plain(clause.text))))

    def contradict(self, one: Candidate, other: Candidate) -> bool:
        """Whether two clauses that do not agree are the same rule with another outcome, so that only one can apply."""
        ones, others = self._plain(one.text), self._plain(other.text)
        differ = self._figures(ones) != self._figures(others) or self._polarity(ones) != self._polarity(others)
        return differ and Indel.normalized_similarity(self._wording(ones), self._wording(others)) >= _SAME_RULE

    def _without_references(self, text: str) -> str:
        plain = normalise("\n".join(map(without_mark, text.splitlines())))
        return self._drafting.self_reference.sub("", _CITATION.sub("", plain))

    def _figures(self, plain: str) -> list[str]:
        return [match[0] for match in self._figure.finditer(plain)]

    def _polarity(self, plain: str) -> set[str]:
        return {match[0] for match in self._drafting.polarity.finditer(self._figure.sub("", plain))}

    def _wording(self, plain: str) -> str:
        """Without punctuation, and without the words that say whom it is for."""
        for facet in self._facets.all.values():
            for word, _ in facet.mentions(plain) if facet.remembered else ():
                plain = plain.replace(normalise(word), "")
        return letters_of(plain)

"""Which of the corrections in force answers a question."""

from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence

from adjutant.dialogue.corrections.review import Reviewer, Standing
from adjutant.ranking.facets import Values, conflicts
from adjutant.ranking.similarity import cosine
from adjutant.text.normalise import fold
from adjutant.text.terms import spelt_terms, squeeze

# The cosine of two subjects from which a correction is offered.
_NEAR = 0.55


def _same_people(standing: Standing, about: str, own_status: bool) -> bool:
    """`about` is the status that opens the question, which may be the user's own."""
    written = standing.signature.about
    titles = {squeeze(title) for titles in standing.audience.values() for title in titles}
    # A rank says more than its status does, so only a status's own title stands for all who have it.
    return written == about or (written in titles and not about if written else bool(titles) or own_status)


class CorrectionsInForce:
    """The corrections that answer. `subject` gives a text without its asking words."""

    def __init__(self, reviewer: Reviewer, standings: Sequence[Standing], subject: Callable[[str], str]) -> None:
        self._reviewer = reviewer
        self._subject = subject
        live = [s for s in standings if s.fate is None and s.correction.kind != "glossary"]
        self.by_id = {str(s.correction.id): s for s in live}
        self._terms = [(s, spelt_terms(subject(s.correction.question))) for s in live]
        self._by_request: dict[tuple[str, ...], list[Standing]] = defaultdict(list)
        # One for some people goes before one for anyone, and then the newer before the older.
        for standing in sorted(live, key=lambda s: (bool(s.audience), s.correction.id), reverse=True):
            self._by_request[standing.signature.request].append(standing)

    def who(self, text: str, stated: Mapping[str, Sequence[str]], given: Mapping[str, Sequence[str]]) -> Values:
        """The values that a question may be about. Its own words outweigh what was `stated` earlier."""
        said, who = self._reviewer.said(text), {}
        for name, facet in self._reviewer.facets.items():
            values = frozenset(given.get(name, ())) or said.get(name) or frozenset(facet.values)
            who[name] = values.intersection(stated.get(name, ())) or values
        return who

    def same(self, text: str, who: Values, stated: Mapping[str, Sequence[str]]) -> list[Standing]:
        """Those for this very question that may be for these people, the one to prefer first."""
        if not self.by_id:
            return []
        asked = self._reviewer.signature(text)
        candidates = self._by_request.get(asked.request, ())
        own_status = any(who.get(name) == frozenset(titles) for name, titles in stated.items())
        return [s for s in candidates if _same_people(s, asked.about, own_status) and self._may_suit(s, who)]

    def near(self, text: str, who: Values) -> Standing | None:
        """The likest. One character can make another question, so it is only to be offered."""
        asked = spelt_terms(self._subject(text)) if self._terms else []
        scored = ((cosine(asked, terms), s.correction.id, s) for s, terms in self._terms)
        near = (entry for entry in scored if entry[0] >= _NEAR and self._may_suit(entry[2], who))
        return max(near, default=(0, 0, None))[2]

    def _may_suit(self, standing: Standing, who: Values) -> bool:
        """Where the clerk named nobody, an article is still only for those whom its document is for."""
        name = fold(standing.found.document.name) if standing.found else ""
        named = {f.name: titles for f in self._reviewer.facets.values() if name and (titles := f.named_by(name))}
        return not conflicts({**named, **standing.audience}, who)

"""Which of the entries in force answer a question."""

from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache, partial

from adjutant.dialogue.entries.judging import Judge
from adjutant.dialogue.entries.review import Asking, Reviewer, Standing
from adjutant.dialogue.entries.shortlist import Shortlist
from adjutant.dialogue.entries.vectors import TextVectors
from adjutant.ranking.facets import Values, conflicts
from adjutant.search.query import Query
from adjutant.text.terms import squeeze

Stated = Mapping[str, Sequence[str]]


@dataclass(frozen=True)
class Match:
    """An entry and whom it is for, with the verdict on it."""

    standing: Standing
    audience: Values
    chance: float
    doubtful: bool = False
    partial: bool = False


def _same_people(asking: Asking, about: str, own_status: bool) -> bool:
    """`about` is the status that opens the question, which may be the user's own."""
    written = asking.signature.about
    titles = {squeeze(title) for titles in asking.audience.values() for title in titles}
    # A rank says more than its status does, so only a status's own title stands for all who have it.
    return written == about or (written in titles and not about if written else bool(titles) or own_status)


class EntriesInForce:
    """The entries that answer. A search may find the sheets' `rows`, but not the `hidden` that entries overrule."""

    def __init__(
        self,
        reviewer: Reviewer,
        standings: Sequence[Standing],
        query: Callable[[str], Query],
        vectors: TextVectors | None,
        judge: Judge,
        earlier: "EntriesInForce | None" = None,
    ) -> None:
        self._reviewer = reviewer
        live = [standing for standing in standings if standing.fate is None]
        self.by_id = {str(standing.entry.id): standing for standing in live}
        overruled = (s.entry for s in standings if s.fate not in (None, "repeated") or s.entry.id > 0)
        self.hidden = frozenset((entry.row.document, entry.row.article) for entry in overruled if entry.row)
        self.rows = frozenset((s.entry.row.document, s.entry.row.article) for s in live if s.entry.row) - self.hidden
        self._shortlist: Shortlist = Shortlist(live, vectors, earlier._shortlist if earlier else None)
        self._by_request: dict[tuple[str, ...], list[tuple[Standing, Asking]]] = defaultdict(list)
        askings = [(standing, asking) for standing in reversed(live) for asking in standing.askings]
        # One for some people goes before one for anyone, and then the newer before the older.
        for standing, asking in sorted(askings, key=lambda pair: not pair[1].audience):
            self._by_request[asking.signature.request].append((standing, asking))
        # A turn asks about its message more than once. This holds no `self`, so an edit frees the last vectors at once.
        self._judged = lru_cache(32)(partial(_judged, reviewer, self._shortlist, query, judge))

    def who(self, text: str, stated: Stated, given: Stated) -> Values:
        """The values that a question may be about. Its own words outweigh what was `stated` earlier."""
        said, who = self._reviewer.said(text), {}
        for name, facet in self._reviewer.facets.items():
            values = frozenset(given.get(name, ())) or said.get(name) or frozenset(facet.values)
            who[name] = values.intersection(stated.get(name, ())) or values
        return who

    def same(self, text: str, who: Values, stated: Stated) -> list[Match]:
        """Those with this very question that may be for these people, the one to prefer first."""
        asked = self._reviewer.sameness(text)
        own_status = any(who.get(name) == frozenset(titles) for name, titles in stated.items())
        return [
            Match(standing, asking.audience, 1.0)
            for standing, asking in self._by_request.get(asked.request, ())
            if _same_people(asking, asked.about, own_status)
            and _may_suit(self._reviewer, standing, asking.audience, who)
        ]

    def alike(self, text: str, who: Values) -> list[Match]:
        """Those near it in meaning that may be for these people, the likeliest first."""
        return self._judged(text, frozenset(who.items()))


def _judged(
    reviewer: Reviewer,
    shortlist: Shortlist,
    query: Callable[[str], Query],
    judge: Judge,
    text: str,
    who: frozenset[tuple[str, frozenset[str]]],
) -> list[Match]:
    near = shortlist(text, query(text), lambda s: _may_suit(reviewer, s, s.audience, dict(who)))
    verdicts = zip(near, judge.verdicts(text, near), strict=True)
    return sorted((Match(n.standing, n.standing.audience, *v) for n, v in verdicts), key=lambda m: -m.chance)


def _may_suit(reviewer: Reviewer, standing: Standing, audience: Values, who: Values) -> bool:
    """Where the clerk named nobody, an article is still only for those whom its document is for."""
    return not conflicts({**reviewer.named_by(standing), **audience}, who)

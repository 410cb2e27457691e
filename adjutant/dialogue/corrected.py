"""Which of a clerk's corrections are in force, and which of them answers a question."""

from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Literal

from adjutant.dialogue.care import Care
from adjutant.dialogue.sameness import Sameness, Signature
from adjutant.library.anchors import Found
from adjutant.library.corrections import Correction
from adjutant.library.following import Documents, locate
from adjutant.ranking.facets import Facets, Values, conflicts
from adjutant.ranking.similarity import cosine
from adjutant.text.normalise import fold
from adjutant.text.patterns import folded_pattern
from adjutant.text.terms import spelt_terms, squeeze

# Why a correction does not answer. docs/console.md explains each.
Fate = Literal["erased", "distress", "option", "audience", "gone", "changed", "replaced"]

OPTION_NUMBER = folded_pattern(r"(?:我?[選要是])?第?([1-9])[個項號種]?")
_NEAR = 0.55


@dataclass(frozen=True)
class Standing:
    """A correction against the library as it is now."""

    correction: Correction
    signature: Signature
    audience: Values  # what the clerk gave, and what the wording itself says
    found: Found | None
    fate: Fate | None


class Reviewer:
    """Judges corrections. The assistant and the console both ask it, so what is listed as in force does apply."""

    def __init__(self, data: Path, facets: Facets) -> None:
        self.facets = {name: facet for name, facet in facets.all.items() if facet.remembered}
        self.signature = Sameness(data, facets)
        self._care = Care(data / "care.yml")

    def said(self, text: str) -> Values:
        """Whom the text says that it is about."""
        return {name: titles for name, facet in self.facets.items() if (titles := facet.said(text))}

    def review(self, corrections: Sequence[Correction], documents: Documents, sample: bool) -> list[Standing]:
        """In the order given, which is oldest first."""
        standings: list[Standing] = []
        newer: dict[Signature, list[Values]] = defaultdict(list)
        for correction in reversed(corrections):
            standing = self._standing(correction, documents, sample)
            if correction.kind != "glossary" and correction.question:
                if any(_covers(audience, standing.audience) for audience in newer[standing.signature]):
                    standing = replace(standing, fate="replaced")
                newer[standing.signature].append(standing.audience)
            standings.append(standing)
        return standings[::-1]

    def _standing(self, correction: Correction, documents: Documents, sample: bool) -> Standing:
        audience = dict(self.said(correction.question))
        for name, titles in correction.audience.items():
            known = frozenset(self.facets[name].values if name in self.facets else ())
            audience[name] = audience.get(name, known).intersection(titles)
        found = locate(correction, documents, sample) if correction.kind == "article" else None
        fate = None if correction.kind == "glossary" else self._fate(correction, audience, found)
        return Standing(correction, self.signature(correction.question), audience, found, fate)

    def _fate(self, correction: Correction, audience: Values, found: Found | None) -> Fate | None:
        if not correction.question:
            return "erased"
        if (concern := self._care.concern(correction.question)) and not concern.answers:
            return "distress"
        if OPTION_NUMBER.fullmatch(squeeze(correction.question)):
            return "option"
        if not all(audience.values()):
            return "audience"
        if correction.kind == "article":
            return "gone" if found is None else None if found.intact else "changed"
        return None


def _covers(newer: Values, older: Values) -> bool:
    """One for anyone and one for some stand side by side."""
    return newer.keys() == older.keys() and all(older[name] <= newer[name] for name in older)


def _same_people(standing: Standing, about: str, own_status: bool) -> bool:
    """`about` is the status that opens the question, which may be the user's own."""
    written = standing.signature.about
    titles = {squeeze(title) for titles in standing.audience.values() for title in titles}
    # A rank says more than its status does, so only a status's own title stands for all who have it.
    return written == about or (written in titles and not about if written else bool(titles) or own_status)


class Corrected:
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

"""Which of a clerk's corrections are in force, and why the others are not."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Literal

from adjutant.dialogue.care import Care
from adjutant.dialogue.corrections.sameness import Sameness, Signature
from adjutant.dialogue.parts import Parts
from adjutant.library.corrections.anchors import Successor
from adjutant.library.corrections.following import Documents, locate
from adjutant.library.corrections.store import Correction
from adjutant.ranking.facets import Facets, Values

# Why a correction does not answer. docs/console.md explains each.
Fate = Literal["erased", "distress", "option", "audience", "gone", "changed", "replaced"]


@dataclass(frozen=True)
class Standing:
    """A correction against the library as it is now."""

    correction: Correction
    signature: Signature
    audience: Values  # what the clerk gave, and what the wording itself says
    found: Successor | None
    fate: Fate | None


class Reviewer:
    """Judges corrections. The assistant and the console both ask it, so what is listed as in force does apply."""

    def __init__(self, data: Path, facets: Facets) -> None:
        self.facets = {name: facet for name, facet in facets.all.items() if facet.remembered}
        self.signature = Sameness(data, facets)
        self._parts = Parts(data / "lexicon")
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

    def _fate(self, correction: Correction, audience: Values, found: Successor | None) -> Fate | None:
        if not correction.question:
            return "erased"
        if (concern := self._care.concern(correction.question)) and not concern.answers:
            return "distress"
        if self._parts.option_number(correction.question):
            return "option"
        if not all(audience.values()):
            return "audience"
        if correction.kind == "article":
            return "gone" if found is None else None if found.intact else "changed"
        return None


def _covers(newer: Values, older: Values) -> bool:
    """One for anyone and one for some stand side by side."""
    return newer.keys() == older.keys() and all(older[name] <= newer[name] for name in older)

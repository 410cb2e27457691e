"""Which entries are in force, and why the others are not."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache
from pathlib import Path
from typing import Any, Literal

from adjutant.dialogue.care import Care
from adjutant.dialogue.entries.sameness import Sameness, Signature
from adjutant.dialogue.parts import Parts
from adjutant.library.entries.anchors import Successor
from adjutant.library.entries.entry import Entry, Row, today
from adjutant.library.entries.following import Documents, locate
from adjutant.library.entries.rows import sheet_rows, unedited
from adjutant.ranking.facets import Facets, Values
from adjutant.text.normalise import fold

# Why a wording, or a whole entry, does not answer. docs/own-answers.md explains each.
Fault = Literal["distress", "option", "audience"]
Fate = Fault | Literal["erased", "ended", "gone", "changed", "replaced", "repeated"]
_KEPT_READINGS = 50_000


@dataclass(frozen=True)
class Asking:
    """An entry's title or one of its wordings."""

    text: str
    signature: Signature
    audience: Values  # what the clerk gave, and what these words say
    fault: Fault | None


@dataclass(frozen=True, eq=False)
class Standing:
    """An entry against the library as it is now."""

    entry: Entry
    askings: tuple[Asking, ...]  # those that reach it
    audience: Values  # what the clerk gave, and what its title or else all of its wordings say
    found: tuple[Successor | None, ...]  # for each of its articles, or for its row
    fate: Fate | None
    alone: "Standing | None" = None  # what it would be without the other entries, if that differs

    @property
    def articles(self) -> list[Successor]:
        return [found for found in self.found if found and found.intact]

    @cached_property
    def text(self) -> str:
        """What it answers with."""
        return self.entry.text or "\n".join(found.quoted for found in self.articles)

    def among_others(self, askings: tuple[Asking, ...], fate: Fate | None) -> "Standing":
        if len(askings) == len(self.askings) and fate == self.fate:
            return self
        return replace(self, askings=askings, fate=fate, alone=self.alone or self)

    @property
    def summary(self) -> dict[str, Any]:
        """What a clerk needs in order to know it again."""
        return {"id": self.entry.id, "name": self.entry.name, "text": self.text, "stopped": bool(self.fate)}


class Reviewer:
    """Judges entries. The assistant and the console both ask it, so what is listed as in force does apply."""

    def __init__(self, data: Path, facets: Facets) -> None:
        self.facets = {name: facet for name, facet in facets.all.items() if facet.remembered}
        self.sameness = Sameness(data, facets)
        self._parts = Parts(data / "lexicon")
        self._care = Care(data / "care.yml")
        # Every edit has all entries reviewed again.
        self._read = lru_cache(_KEPT_READINGS)(lambda text: (self.sameness(text), self.said(text), self._fault(text)))

    def said(self, text: str) -> Values:
        """Whom the text says that it is about."""
        return {name: titles for name, facet in self.facets.items() if (titles := facet.said(text))}

    def named_by(self, standing: Standing) -> Values:
        """Whom the document of its first article is for."""
        name = fold(standing.articles[0].document.name) if standing.articles else ""
        return {facet.name: titles for facet in self.facets.values() if name and (titles := facet.named_by(name))}

    def review(
        self, stored: Sequence[Entry], documents: Documents, sample: bool, earlier: Sequence[Standing] = ()
    ) -> list[Standing]:
        """The rows of the library's question sheets, and then the stored answers in their order, the oldest first.

        What has not changed is taken from an `earlier` review, which must be of the same documents on the same day.
        """
        rows, answers = sheet_rows(documents), [entry for entry in stored if entry.kind == "answer"]
        entries = [*unedited(rows, [entry for entry in answers if not entry.undone]), *answers]
        known = {standing.entry.id: standing.alone or standing for standing in earlier}
        standings = [
            old
            if (old := known.get(e.id)) and (old.entry is e or old.entry == e)
            else self._standing(e, rows, documents, sample)
            for e in entries
        ]
        return _without_replaced(_without_repeated_rows(standings))

    def askings(self, entry: Entry) -> list[Asking]:
        askings = []
        for text in entry.questions:
            signature, said, fault = self._read(text)
            audience = self._narrowed(said, entry)
            askings.append(Asking(text, signature, audience, fault or (None if all(audience.values()) else "audience")))
        return askings

    def _narrowed(self, said: Values, entry: Entry) -> Values:
        audience = dict(said)
        for name, titles in entry.audience.items():
            known = frozenset(self.facets[name].values if name in self.facets else ())
            audience[name] = audience.get(name, known).intersection(titles)
        return audience

    def _fault(self, text: str) -> Fault | None:
        if (concern := self._care.concern(text)) and not concern.answers:
            return "distress"
        return "option" if self._parts.option_number(text) else None

    def _standing(self, entry: Entry, rows: dict[Row, Successor], documents: Documents, sample: bool) -> Standing:
        found = tuple(locate(chosen, documents, sample) for chosen in entry.articles)
        if entry.row and not entry.text and not found:
            found = (rows.get(entry.row),)
        every = self.askings(entry)
        askings = tuple(asking for asking in every if not asking.fault)
        audiences = [asking.audience for asking in askings]
        named = [name for name in self.facets if audiences and all(name in audience for audience in audiences)]
        audience: Values = {name: frozenset().union(*(each[name] for each in audiences)) for name in named}
        if askings and askings[0].text == entry.title:
            audience = {**askings[0].audience, **audience}
        return Standing(entry, askings, audience, found, _fate(entry, every, found))


def _fate(entry: Entry, askings: Sequence[Asking], found: Sequence[Successor | None]) -> Fate | None:
    if all(asking.fault for asking in askings):
        return askings[0].fault if askings else "erased"
    if entry.ends and entry.ends < today():
        return "ended"
    if None in found:
        return "gone"
    return None if all(each and each.intact for each in found) else "changed"


def _without_repeated_rows(standings: list[Standing]) -> list[Standing]:
    """Sheets may put one question under several headings. Only a search of the documents tells those rows apart."""
    answers: dict[Signature, set[str]] = defaultdict(set)
    rows = [standing for standing in standings if standing.entry.id < 0 and standing.askings]
    for standing in rows:
        answers[standing.askings[0].signature].add(standing.text)
    repeated = {standing for standing in rows if len(answers[standing.askings[0].signature]) > 1}
    return [each.among_others(each.askings, "repeated") if each in repeated else each for each in standings]


def _without_replaced(standings: list[Standing]) -> list[Standing]:
    """A newer entry takes over a wording for the same people, until it ends or is undone."""
    reviewed = []
    newer: dict[Signature, list[Values]] = defaultdict(list)
    for standing in reversed(standings):
        own = tuple(a for a in standing.askings if not any(_covers(other, a.audience) for other in newer[a.signature]))
        if not standing.entry.undone and standing.fate not in ("ended", "repeated"):
            for asking in own:
                newer[asking.signature].append(asking.audience)
        reviewed.append(standing.among_others(own, standing.fate if own or not standing.askings else "replaced"))
    return reviewed[::-1]


def _covers(newer: Values, older: Values) -> bool:
    """One for anyone and one for some stand side by side."""
    return newer.keys() == older.keys() and all(older[name] <= newer[name] for name in older)

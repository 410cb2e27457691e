"""Making, editing and listing corrections, by the rules that the assistant applies them by. All of it blocks."""

from dataclasses import replace
from datetime import datetime
from typing import Any

from rapidfuzz import fuzz

from adjutant.dialogue.corrections.review import Reviewer, Standing
from adjutant.library.clauses import split
from adjutant.library.corrections.anchors import Anchor, clause_text, holding
from adjutant.library.corrections.store import Correction, Corrections
from adjutant.server.console.audiences import Audiences
from adjutant.server.console.catalogue import Catalogue
from adjutant.server.console.entries.forms import ChangedCorrection, CorrectionForm, NewCorrections
from adjutant.server.context import Context
from adjutant.server.http.guards import RefusedError
from adjutant.text.normalise import fold

# An edited wording that is this like the original is still that user's words.
_LEAST_LIKENESS = 70
_NEVER_APPLIES = {
    "distress": "That wording shows distress, and is always answered with hotlines. Leave it out.",
    "option": "That wording chooses an option by its number. Give the question itself.",
    "audience": "The wording names a status that `audience` leaves out, or `audience` names an unknown one.",
}


class InapplicableError(Exception):
    """A correction that could never answer. `reason` is its fate."""

    def __init__(self, reason: str) -> None:
        super().__init__(_NEVER_APPLIES[reason])
        self.reason = reason


class Correcting:
    """What the console does with corrections."""

    def __init__(self, context: Context, catalogue: Catalogue) -> None:
        self.store = Corrections(context.database)
        self._catalogue = catalogue
        self._audiences = Audiences(context.settings.data, context.log)
        self._reviewer = Reviewer(context.settings.data, self._audiences.facets)

    def choices(self, wordings: list[str]) -> dict[str, Any]:
        """The statuses that a correction can be for, and those of the users who asked in these words."""
        asking = self._audiences.asking(wordings) if wordings else {}
        audience: dict[str, set[str]] = {}
        for wording, turns in asking.items():
            for name, titles in {**self._audiences.of(turns), **self._reviewer.said(wording)}.items():
                audience.setdefault(name, set()).update(titles)
        facets = {name: list(facet.values) for name, facet in self._audiences.remembered.items()}
        return {"facets": facets, "audience": {name: sorted(titles) for name, titles in audience.items()}}

    def add(self, form: NewCorrections) -> list[int]:
        if form.kind == "glossary":
            return self.store.add_all(
                {"kind": form.kind, "question": q, "text": form.text} for q in dict.fromkeys(form.questions)
            )
        shared: dict[str, Any] = {
            "kind": form.kind,
            "title": form.title,
            "text": form.text,
            "document": "",
            "article": "",
        }
        shared |= self._article(form) if form.kind == "article" else {}
        asking = self._audiences.asking([*form.questions, *form.originals])
        rows: list[dict[str, Any]] = []
        for question in dict.fromkeys(form.questions):
            like = (o for o in form.originals if fuzz.partial_ratio(o, question) >= _LEAST_LIKENESS)
            turns = asking[question] or [turn for original in like for turn in asking[original]]
            audience = form.audience
            if audience is None:
                said = self._reviewer.said(question)
                audience = {name: sorted(of) for name, of in self._audiences.of(turns).items() if name not in said}
            askers = sorted({turn.conversation for turn in turns})
            rows.append(shared | {"question": question, "audience": audience, "askers": askers})
        self._check([Correction(0, created=datetime.utcnow(), **row) for row in rows])
        return self.store.add_all(rows)

    def trial(self, correction_id: int) -> str:
        """Its wording as one of its audience would put it."""
        return self._as_asked(next(each for each in self.store.all(with_undone=True) if each.id == correction_id))

    def change(self, form: ChangedCorrection) -> None:
        """Its article stays unless the form names one."""
        old = next((correction for correction in self.store.all() if correction.id == form.id), None)
        if old is None or old.kind != form.kind:
            raise RefusedError(404, "There is no such correction. It may have been undone.")
        fields: dict[str, Any] = {"question": form.question, "title": form.title}
        fields |= {} if form.audience is None else {"audience": form.audience}
        fields |= {"text": form.text} if old.kind != "article" else self._article(form) if form.article else {}
        if old.kind != "glossary" and form.question != old.question:
            like = fuzz.partial_ratio(old.question, form.question) >= _LEAST_LIKENESS
            asking = self._audiences.asking([form.question])[form.question]
            fields["askers"] = sorted({*(old.askers if like else ()), *(turn.conversation for turn in asking)})
        self._check([replace(old, **fields)])
        self.store.change(form.id, **fields)

    def in_force(self) -> list[Correction]:
        """Each with its article as it is cited now, and with its audience in its question."""
        live = (_as_cited(standing) for standing in self._review(self.store.all()) if standing.fate is None)
        return [replace(correction, question=self._as_asked(correction)) for correction in live]

    def listing(self, with_undone: bool) -> list[dict[str, Any]]:
        """Newest first."""
        made = self.store.all(with_undone)
        undone = [standing for correction in made if correction.undone for standing in self._review([correction])]
        standings = [*self._review([correction for correction in made if not correction.undone]), *undone]
        return sorted(map(self._json, standings), key=lambda row: -row["id"])

    def _as_asked(self, correction: Correction) -> str:
        facets, said = self._audiences.remembered, self._reviewer.said(correction.question)
        words = [
            next(v.word for v in facets[name].values.values() if v.title in titles)
            for name, titles in correction.audience.items()
            if name not in said
        ]
        return " ".join([*words, correction.question])

    def _review(self, corrections: list[Correction]) -> list[Standing]:
        return self._reviewer.review(corrections, *self._catalogue.contents())

    def _check(self, corrections: list[Correction]) -> None:
        for (standing,) in (self._review([correction]) for correction in corrections):
            if standing.fate in _NEVER_APPLIES:
                raise InapplicableError(standing.fate)
            known = {(name, title) for name, facet in self._audiences.remembered.items() for title in facet.values}
            if any((name, t) not in known for name, titles in standing.correction.audience.items() for t in titles):
                raise InapplicableError("audience")

    def _article(self, form: CorrectionForm) -> dict[str, Any]:
        documents, sample = self._catalogue.contents()
        for document, articles in (
            (document, read()) for document, read in documents if document.name == form.document
        ):
            for article in articles:
                if article.label != form.article or form.whole not in ("", article.text.strip()):
                    continue
                if (clauses := holding(article, form.text)) or not form.text:
                    text = clause_text(article.text, split(article.text)[clauses[0]]) if clauses else ""
                    anchor = None if sample else Anchor.of(document, article, articles)
                    return {"document": document.name, "article": article.label, "text": text, "anchor": anchor}
        raise RefusedError(404, "The library has no such article or clause. It may have changed: search again.")

    def _json(self, standing: Standing) -> dict[str, Any]:
        correction, found = _as_cited(standing), standing.found
        row = {
            name: getattr(correction, name)
            for name in ("id", "kind", "question", "title", "document", "article", "text")
        }
        # Where the clerk named nobody, the wording or the document may still do so.
        named = {name: facet.named_by(fold(correction.document)) for name, facet in self._audiences.remembered.items()}
        reach = {**named, **standing.audience} if correction.kind != "glossary" else {}
        successor = (
            found
            and not found.intact
            and {"document": found.document.name, "article": found.article.label, "text": found.article.text}
        )
        return row | {
            "created": f"{correction.created:%Y-%m-%dT%H:%M:%S}Z",
            "audience": correction.audience,
            "reach": sorted(title for titles in reach.values() for title in titles),
            "fate": "undone" if correction.undone else standing.fate,
            "successor": successor or None,
        }


def _as_cited(standing: Standing) -> Correction:
    found = standing.found
    if found is None or not found.intact:
        return standing.correction
    article = found.article
    text = clause_text(article.text, split(article.text)[found.clauses[0]]) if found.clauses else ""
    return replace(standing.correction, document=found.document.name, article=article.label, text=text)

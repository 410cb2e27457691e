"""Citations that a user types, and those by which one article points to another."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property, lru_cache

from adjutant.dialogue.answer.short_names import ShortNames
from adjutant.dialogue.parts import Parts
from adjutant.dialogue.quotation.drafting import Drafting
from adjutant.search.index import Place
from adjutant.search.profile import Profile, has_words
from adjutant.search.snapshot import Snapshot
from adjutant.text.normalise import fold, normalise
from adjutant.text.patterns import folded_pattern
from adjutant.text.terms import squeeze
from adjutant.text.trimming import unspaced

# All of these match normalised text.
_CITATION = folded_pattern(
    r"(第)?(\d{1,5})(?:[-之](\d{1,3}))?"
    r"(?:條(?![件例文約])|(?(1)點|(?!)))"  # without 第, 3點 is a time of day
    r"(?:之(\d{1,3})(?![項款]))?(?:第?\d+項)?"
)
_LABEL = folded_pattern(r"\W*第?(\d+)(?:-(\d+))?[條點]?(?:之(\d+))?\W*")
_NEIGHBOUR = folded_pattern(r"前(\d?)條")
_CHAINED = folded_pattern(r"(?:第\d+[項款目]|前段|後段|但書|[、及或至與和])+")
_LONGEST_NAME = 60

Number = tuple[int, int]  # 第16條之1 is (16, 1)


@dataclass(frozen=True)
class Citation:
    """One that a user has typed."""

    number: Number
    documents: list[int]  # those that the user may mean; none if the name is unknown or left out
    named: bool  # whether a document's name was typed at all
    exact: bool
    sure: bool  # whether the name is exact, or is a safe short form of one document's alone
    rest: str  # what follows the citation


@dataclass(frozen=True)
class References:
    """Finds the articles of the library that citations mean."""

    snapshot: Snapshot
    drafting: Drafting
    parts: Parts

    def place_of(self, document_id: int, number: Number) -> Place | None:
        articles = enumerate(self.snapshot.articles(document_id))
        return next(((document_id, i) for i, article in articles if _label_number(article.label) == number), None)

    def typed(self, text: str) -> Citation | None:
        typed = unspaced(normalise(text))
        match = _CITATION.search(typed)
        if not match:
            return None
        before, rest = squeeze(typed[: match.start()]).removesuffix(fold("的")), typed[match.end() :]
        exact = self._document_ending(before)
        short = ShortNames(self.snapshot.names, self.drafting)
        typed_name, fits = self._shortened(before, short)
        sure = short.sure(typed_name, fits)
        # 移民法 ends in the whole name of another law, and still means the one that it fits.
        if exact and fits and len(typed_name) > len(squeeze(self.snapshot.edition.documents[exact[0]].name)):
            exact = []
        named = bool(exact or sure or self._name_ending.search(before))
        # Without a name, 兩條 is more likely a count, and 第三點 inside a sentence an aside.
        if not named and not (match[1] and (len(before) <= 2 or not self.parts.own_words(before))):
            return None
        documents = exact or [
            i for name in ([sure] if sure else fits if named else []) for i in self.snapshot.names[name]
        ]
        return Citation(_number(match), documents, named, bool(exact), bool(exact or sure), rest)

    def cited_by(self, place: Place, text: str) -> Iterator[Place]:
        """The articles that this text, from the article at `place`, points to."""
        document_id, position = place
        profile, plain = self.snapshot.profile(*place), unspaced(normalise(text))
        own = _label_number(profile.article.label)
        for match in _NEIGHBOUR.finditer(plain):
            for earlier in range(max(0, position - int(match[1] or 1)), position):
                # The article before may have been deleted, and then its neighbour is not what is meant.
                number = _label_number(self.snapshot.articles(document_id)[earlier].label)
                if own and number and own[0] - number[0] <= position - earlier:
                    yield document_id, earlier
        target: int | None = document_id
        done = 0
        for match in (match for match in _CITATION.finditer(plain) if match[1]):
            before = plain[done : match.start()]
            if not (done and _CHAINED.fullmatch(before)):
                target = self._cited_document(profile, document_id, before)
            done = match.end()
            found = self.place_of(target, _number(match)) if target is not None else None
            if found and found != place:
                yield found

    def applied_by(self, profile: Profile, text: str) -> Iterator[int]:
        """Documents that the text applies as a whole (準用…), with no article named."""
        for match in self.drafting.applies.finditer(normalise(text)):
            words = squeeze(match[1])
            for end in range(len(words), 2, -1) if not _CITATION.search(match[1]) else ():
                if ids := self.snapshot.names.get(words[:end]) or self._own_reference(profile, words[:end]):
                    yield ids[0]
                    break

    def defining(self, document_id: int) -> list[int]:
        """The documents whose definitions hold in this one: itself, the act that it is made under, and their rules."""
        edition, names = self.snapshot.edition, self.snapshot.names
        name = squeeze(edition.documents[document_id].name)
        basis = [i for i, _ in self.cited_by((document_id, 0), self.snapshot.articles(document_id)[0].text)]
        act = self.drafting.derived.sub("", name)
        family = [
            i
            for other in names
            if other.startswith(act) and self.drafting.derived.sub("", other) == act
            for i in names[other]
        ]
        return list(dict.fromkeys([document_id, *family, *basis]))

    @cached_property
    def _name_ending(self) -> re.Pattern[str]:
        return re.compile(f"(?:{self.drafting.document_kind.pattern})[」》]?的?$")

    def _document_ending(self, words: str) -> list[int]:
        """The documents with the longest name that the words end in."""
        tails = (words[start:] for start in range(max(0, len(words) - _LONGEST_NAME), len(words) - 1))
        return next((self.snapshot.names[tail] for tail in tails if tail in self.snapshot.names), [])

    def _shortened(self, words: str, short: ShortNames) -> tuple[str, list[str]]:
        """The words without whatever only leads up to a name, and the names that they fit."""
        for start in range(max(0, len(words) - _LONGEST_NAME), len(words) - 2):
            lead = words[:start]
            if all(map(self.drafting.before_name.match, self.parts.own_words(lead))) and (
                fits := short.fitting(words[start:])
            ):
                return words[start:], fits
        return "", []

    def _own_reference(self, profile: Profile, words: str) -> list[int]:
        """本法 is this document if it is of that kind, and otherwise the act that it was made under."""
        kind = next((m for m in self.drafting.self_reference.finditer(words) if m.end() == len(words)), None)
        if not kind:
            return []
        name = squeeze(profile.document.name)
        ids = self.snapshot.named(name)
        opening = "".join(normalise(article.text) for article in self.snapshot.articles(ids[0])[:2])
        if defined := re.search(rf"\(以下{fold('簡')}?{fold('稱')}{kind[0]}\)", opening):
            return self._document_ending(squeeze(opening[: defined.start()]))
        if self.drafting.derived.search(name) and not name.endswith(kind[1]):
            return self.snapshot.named(self.drafting.derived.sub("", name))
        return ids if name.endswith(kind[1]) and not (kind[1] == "法" and name.endswith(fold("辦法"))) else []

    def _cited_document(self, profile: Profile, document_id: int, before: str) -> int | None:
        """None when the article is another document's, and that one is unknown or not in the library."""
        words = squeeze(before) if before[-1:] not in ",。;:、" else ""
        if not self._name_ending.search(words) and not before.endswith(")"):
            return document_id
        return next(iter(self._own_reference(profile, words) or self._document_ending(words)), None)


def _number(match: re.Match[str]) -> Number:
    return int(match[2]), int(match[3] or match[4] or 0)


@lru_cache(maxsize=4096)
def _label_number(label: str) -> Number | None:
    match = None if has_words(label) else _LABEL.fullmatch(unspaced(normalise(label)))
    return (int(match[1]), int(match[2] or match[3] or 0)) if match else None

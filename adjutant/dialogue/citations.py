"""Citations that a user types, and those by which one article points to another."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from rapidfuzz.distance import LCSseq

from adjutant.dialogue.parts import Parts
from adjutant.search.profile import Profile, has_words
from adjutant.search.shelf import Shelf
from adjutant.text.normalise import fold, normalise
from adjutant.text.patterns import folded_pattern
from adjutant.text.terms import squeeze

# All of these match normalised text.
_CITATION = folded_pattern(
    r"(第)?(\d{1,5})(?:[-之](\d{1,3}))?"
    r"(?:條(?![件例文約])|(?(1)點|(?!)))"  # without 第, 3點 is a time of day
    r"(?:之(\d{1,3})(?![項款]))?(?:第?\d+項)?"
)
_LABEL = folded_pattern(r"\W*第?(\d+)(?:-(\d+))?[條點]?(?:之(\d+))?\W*")
_NEIGHBOUR = folded_pattern(r"前(\d?)條")
_NAME_ENDING = folded_pattern(r"(?:法|條例|規則|細則|標準|準則|規程|要點|通則|須知|規定)[」》]?的?$")
_SELF = folded_pattern(r"本(法|條例|辦法|規則|細則|標準|準則|規程|要點|通則|規定)$")
_CHAINED = folded_pattern(r"(?:第\d+[項款目]|前段|後段|但書|[、及或至與和])+")
_DERIVED = folded_pattern(r"施行(?:細則|法)$")
_APPLIES = folded_pattern(r"(?:準用|比照)([^,。;、]{3,30})")
_LONGEST_NAME = 60

Number = tuple[int, int]  # 第16條之1 is (16, 1)


@dataclass(frozen=True)
class Lookup:
    number: Number
    documents: list[int]  # those that the user may mean; none if the name is unknown or left out
    named: bool  # whether a document's name was typed at all
    exact: bool
    rest: str  # what follows the citation


def position_of(shelf: Shelf, document_id: int, number: Number) -> int | None:
    articles = shelf.edition.articles(document_id)
    return next((i for i, article in enumerate(articles) if _label_number(article.label) == number), None)


def typed_citation(shelf: Shelf, text: str, parts: Parts) -> Lookup | None:
    typed = "".join(normalise(text).split())
    match = _CITATION.search(typed)
    if not match:
        return None
    before, rest = squeeze(typed[: match.start()]).removesuffix(fold("的")), typed[match.end() :]
    exact = _document_ending(shelf, before)
    named = bool(exact or _NAME_ENDING.search(before))
    # Without a name, 兩條 is more likely a count, and 第三點 inside a sentence an aside.
    if not named and not (match[1] and (len(before) <= 2 or not parts.own_words(before))):
        return None
    documents = exact or (_documents_like(shelf, before) if named else [])
    return Lookup(_number(match), documents, named, bool(exact), rest)


def references(shelf: Shelf, place: tuple[int, int], text: str) -> Iterator[tuple[int, int]]:
    """The places of the articles that this text, from the article at `place`, points to."""
    document_id, position = place
    plain = "".join(normalise(text).split())
    own = _label_number(shelf.profile(*place).article.label)
    for match in _NEIGHBOUR.finditer(plain):
        for earlier in range(max(0, position - int(match[1] or 1)), position):
            # The article before may have been deleted, and then its neighbour is not what is meant.
            number = _label_number(shelf.edition.articles(document_id)[earlier].label)
            if own and number and own[0] - number[0] <= position - earlier:
                yield document_id, earlier
    target: int | None = document_id
    done = 0
    for match in (match for match in _CITATION.finditer(plain) if match[1]):
        before = plain[done : match.start()]
        if not (done and _CHAINED.fullmatch(before)):
            target = _cited_document(shelf, shelf.profile(*place), document_id, before)
        done = match.end()
        found = position_of(shelf, target, _number(match)) if target is not None else None
        if target is not None and found is not None and (target, found) != place:
            yield target, found


def applied_documents(shelf: Shelf, profile: Profile, text: str) -> Iterator[int]:
    """Documents that the text applies as a whole (準用…), with no article named."""
    for match in _APPLIES.finditer(normalise(text)):
        words = squeeze(match[1])
        for end in range(len(words), 2, -1) if not _CITATION.search(match[1]) else ():
            if ids := shelf.names.get(words[:end]) or _own_reference(shelf, profile, words[:end]):
                yield ids[0]
                break


def _number(match: re.Match[str]) -> Number:
    return int(match[2]), int(match[3] or match[4] or 0)


def _label_number(label: str) -> Number | None:
    match = None if has_words(label) else _LABEL.fullmatch("".join(normalise(label).split()))
    return (int(match[1]), int(match[2] or match[3] or 0)) if match else None


def _document_ending(shelf: Shelf, words: str) -> list[int]:
    """The documents with the longest name that the words end in."""
    tails = (words[start:] for start in range(max(0, len(words) - _LONGEST_NAME), len(words) - 1))
    return next((shelf.names[tail] for tail in tails if tail in shelf.names), [])


def _documents_like(shelf: Shelf, words: str) -> list[int]:
    """People shorten a name by leaving characters out. The shortest such names come first."""
    for start in range(min(3, len(words) - 2)):
        short = words[start:]
        if names := [name for name in shelf.names if LCSseq.similarity(short, name) == len(short)]:
            return [i for name in sorted(names, key=len) for i in shelf.names[name]]
        if short[0] not in fold("請問依據按照查那"):
            break
    return []


def _own_reference(shelf: Shelf, profile: Profile, words: str) -> list[int]:
    """本法 is this document if it is of that kind, and otherwise the act that it was made under."""
    kind = _SELF.search(words)
    if not kind:
        return []
    name = squeeze(profile.document.name)
    ids = shelf.named(name)
    opening = "".join(normalise(article.text) for article in shelf.edition.articles(ids[0])[:2])
    defined = re.search(rf"\(以下{fold('簡')}?{fold('稱')}{kind[0]}\)", opening)
    if defined:
        return _document_ending(shelf, squeeze(opening[: defined.start()]))
    if _DERIVED.search(name) and not name.endswith(kind[1]):
        return shelf.named(_DERIVED.sub("", name))
    return ids if name.endswith(kind[1]) and not (kind[1] == "法" and name.endswith(fold("辦法"))) else []


def _cited_document(shelf: Shelf, profile: Profile, document_id: int, before: str) -> int | None:
    """None when the article is another document's, and that one is unknown or not in the library."""
    words = squeeze(before) if before[-1:] not in ",。;:、" else ""
    if not _NAME_ENDING.search(words) and not before.endswith(")"):
        return document_id
    return next(iter(_own_reference(shelf, profile, words) or _document_ending(shelf, words)), None)

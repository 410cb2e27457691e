"""A message that cites an attachment, or a row of one: 某某標準附件第12項, 某某標準表第12項."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import lru_cache
from itertools import accumulate, takewhile

from adjutant.dialogue.answer.references import References
from adjutant.dialogue.answer.replies import Replies, prefaced, prompt
from adjutant.dialogue.memory import Memory
from adjutant.dialogue.parts import Parts
from adjutant.dialogue.turn import Outcome, Turn
from adjutant.dialogue.wording import Wording
from adjutant.library.attachments.titles import Title
from adjutant.library.document import Article
from adjutant.reply import MOST_PASSAGES
from adjutant.search.index import Place
from adjutant.search.snapshot import Snapshot
from adjutant.text.normalise import normalise
from adjutant.text.patterns import folded_pattern
from adjutant.text.terms import squeeze
from adjutant.text.trimming import unspaced

# These match normalised text without its spaces.
_DESIGNATION = folded_pattern(r"附[件表錄](?:\(?(\d+)\)?(?:[之-](\d+))?(?![\d項級]))?")
_ROW = folded_pattern(r"(?:第|(?=\d+項))(\d+)(?:[之-](\d+))?[項點筆]|項次:?(\d+)(?:[之-](\d+))?")
_TABLE = folded_pattern(r"表\W?的?(?:第?\d+項|項次|$)")
_SHORTEST_TITLE = 4
_OPENING = 600  # characters, beyond which no further row of a whole table is shown

_Found = list[tuple[Place, Article]]


@dataclass(frozen=True)
class AttachmentHandler:
    """With no name, it is of the document last quoted. A question that only mentions an attachment is left alone."""

    snapshot: Snapshot
    references: References
    replies: Replies
    parts: Parts
    say: Wording

    def __call__(self, turn: Turn) -> Outcome | None:
        plain = _plain(turn.text)
        cited, row = _DESIGNATION.search(plain), _ROW.search(plain)
        if not (cited or _TABLE.search(plain)):
            return None
        every = list(self._attached(self._documents(plain, turn.memory)))
        if len({place[0] for place, _ in every}) != 1:
            return None
        document = self.snapshot.edition.documents[every[0][0][0]]
        titles = {words for _, article in every if (words := _words_of(article)) and words in squeeze(plain)}
        found = [each for each in every if _is_designated(each[1], plain)]
        found = [each for each in found if cited and _plain(each[1].label).startswith(cited[0][:2])] or found
        found = [each for each in found if _words_of(each[1]) in titles] or found
        rest = squeeze(_ROW.sub("", plain[cited.end() :] if cited else plain))
        for known in (*titles, squeeze(document.name)):
            rest = rest.replace(known, "")
        if row:
            found = [each for each in found if _row_number(_plain(each[1].label)) == _row_number(plain)]
        if self.parts.own_words(rest):
            named = [each for each in found if rest in squeeze(each[1].label)]
            named = [each for each in named if squeeze(each[1].label.rpartition(" ")[2]) == rest] or named
            if not (named or (row and found)):
                return None
            found = named or found
        memory = turn.memory.with_understanding(turn.parse.question_intent, turn.parse.entities).but(question=None)
        message = self.say("no_attachment", document=document.name, url=document.url or "")
        reply, memory = self._answer(found, memory) if found else prompt("no_answer", message, [], memory)
        return replace(reply, question=turn.text), memory

    def _documents(self, plain: str, memory: Memory) -> list[int]:
        if cited := _DESIGNATION.search(plain):
            # The name before it is read just as that before an article's number is.
            citation = self.references.typed(plain[: cited.start()] + "第1條")
            if citation is None or citation.named:
                return citation.documents if citation and citation.sure else []
        typed = squeeze(plain)
        titles = {
            (document_id, words)
            for document_id, document in self.snapshot.edition.documents.items()
            for link in document.attachments
            if len(words := _published_words(link.title)) >= _SHORTEST_TITLE and words in typed
        }
        if titles:
            return sorted({i for i, words in titles if len(words) == max(len(other) for _, other in titles)})
        last = memory.answered or next((offer.cited for offer in memory.offers if offer.cited), None)
        return self.snapshot.named(last.document) if cited and last else []

    def _attached(self, documents: list[int]) -> Iterator[tuple[Place, Article]]:
        for document_id in documents:
            articles = enumerate(self.snapshot.articles(document_id))
            yield from (((document_id, position), article) for position, article in articles if article.attachment)

    def _answer(self, found: _Found, memory: Memory) -> Outcome:
        if len(found) <= MOST_PASSAGES:
            return self.replies.answer([self.replies.source_at(place) for place, _ in found], memory)
        sizes = accumulate(len(article.text) for _, article in found[:MOST_PASSAGES])
        shown = found[: max(1, sum(size <= _OPENING for size in sizes))]
        words = takewhile(lambda alike: len(set(alike)) == 1, zip(*(a.label.split() for _, a in found), strict=False))
        name = [word for word, *_ in words] or [self.snapshot.edition.documents[found[0][0][0]].name]
        opening = self.say("attachment_opening", attachment=" ".join(name), count=len(found))
        return prefaced(opening, self._answer(shown, memory))


def _plain(text: str) -> str:
    """A space between two numbers parts them, as in 附表1 12項."""
    return unspaced(re.sub(r"(?<=\d)\s+(?=\d)", ",", normalise(text)))


@lru_cache(maxsize=20_000)
def _published_words(name: str) -> str:
    return squeeze(Title.of_file(name).words)


def _words_of(article: Article) -> str:
    return squeeze(Title.of(article.heading).words.partition(" ")[0])


def _is_designated(article: Article, plain: str) -> bool:
    """People say 附件 of an 附表 too, so only its number counts, where one was typed."""
    typed, own = _DESIGNATION.search(plain), _DESIGNATION.match(_plain(Title.of(article.label).designation))
    return not (typed and typed[1]) or bool(own and own.groups() == typed.groups())


def _row_number(plain: str) -> tuple[str, ...]:
    match = _ROW.search(plain)
    return tuple(filter(None, match.groups())) if match else ()

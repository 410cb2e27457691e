"""Answering from an entry, and offering one. An entry's wordings are never shown."""

from dataclasses import dataclass, replace

from adjutant.dialogue.answer.passages import Source, article_title
from adjutant.dialogue.answer.rejections import Rejections
from adjutant.dialogue.answer.replies import Replies, prompt
from adjutant.dialogue.entries.in_force import EntriesInForce, Match
from adjutant.dialogue.entries.review import Standing
from adjutant.dialogue.memory import OWN, Memory, Offer, SavedQuestion
from adjutant.dialogue.question.builder import QuestionBuilder
from adjutant.dialogue.question.separating import Separator
from adjutant.dialogue.turn import Outcome
from adjutant.dialogue.wording import Wording
from adjutant.library.entries.anchors import Successor
from adjutant.ranking.facets import Facets, Values
from adjutant.reply import Passage
from adjutant.search.index import Place
from adjutant.search.snapshot import Snapshot
from adjutant.text.trimming import shortened

# The probability from which an entry answers a question that is worded otherwise. docs/own-answers.md has the figures.
SURE_FROM = 0.8
_RIVAL_FROM = 0.5
_LONGEST_BUTTON = 40


@dataclass(frozen=True)
class OwnAnswers:
    """Each method is about the question in memory."""

    snapshot: Snapshot
    entries: EntriesInForce
    builder: QuestionBuilder
    separate: Separator
    replies: Replies
    rejections: Rejections
    facets: Facets
    say: Wording

    def __bool__(self) -> bool:
        return bool(self.entries.by_id)

    def answer(self, memory: Memory, by_meaning: bool, mid_topic: bool = False) -> Outcome | None:
        """The reply of the entry that surely answers, unless the user has turned it down.

        Where it is only for some, and the user may or may not be one of them, they are asked.
        """
        if not self or memory.saved.within:
            return None
        who = self._who(memory)
        matches = self._same(memory) or (self._sure(memory, who, mid_topic) if by_meaning else [])
        for match in matches:
            doubtful = _doubtful(match, who)
            if doubtful is None:
                stated = (name for name in match.standing.entry.audience if who[name] <= {*memory.status.get(name, ())})
                return self._open(match.standing, memory, next(stated, ""))
            if not memory.saved.replied:
                facet = self.facets.all[doubtful]
                served = {title for other in matches for title in other.audience.get(doubtful, ())}
                titles = sorted((t for t in facet.values if t in who[doubtful]), key=lambda title: title not in served)
                return self.replies.ask_facet(facet, titles, memory)
        return None

    def open(self, entry_id: str, memory: Memory) -> Outcome:
        """For an offer that is taken."""
        if (standing := self.entries.by_id.get(entry_id)) is None:
            return prompt("no_answer", self.say("gone"), [], memory)
        reply, memory = self._open(standing, memory)
        return replace(reply, entry_taken=entry_id), memory

    def matches(self, memory: Memory) -> list[list[Match]]:
        """For each of its questions, the entries that may answer."""
        parts = self.separate(memory)
        # A later question may have been given the subject of the one before it, and be about something else.
        alone = [
            part.but(question=SavedQuestion(text=words)) for words, part in parts.items() if part.saved.text != words
        ]
        return [self._same(part) or self._alike(part) for part in (*parts.values(), *alone)]

    def offer(self, standing: Standing) -> Offer:
        """It says whom it is for, since whoever is offered it may not have said who they are."""
        title = _with_whom(shortened(self._title(standing), _LONGEST_BUTTON), self._whom(standing))
        return Offer(title=title, does="own", text=str(standing.entry.id))

    def passage(self, standing: Standing, memory: Memory) -> Passage:
        """Its text or its first article, for a reply that does not claim that it answers."""
        if standing.articles:
            entry = standing.entry
            why = self.say("own_chosen", title=entry.title) if entry.title and not entry.row else None
            return self.replies.passages.passage(self._sources(standing, memory)[0], why)
        return self.replies.own_passage(_with_whom(self._title(standing), self._whom(standing)), standing.entry.text)

    def _who(self, memory: Memory) -> Values:
        return self.entries.who(memory.saved.text, memory.status, memory.saved.given)

    def _same(self, memory: Memory) -> list[Match]:
        return self._unrejected(self.entries.same(memory.saved.text, self._who(memory), memory.status), memory)

    def _alike(self, memory: Memory) -> list[Match]:
        return self._unrejected(self.entries.alike(memory.saved.text, self._who(memory)), memory)

    def _sure(self, memory: Memory, who: Values, mid_topic: bool) -> list[Match]:
        """None where two entries for the same people seem to answer, or the message asks something else too."""
        # A status that only an entry's words give is no ground for a question back.
        fitting = [m for m in self._alike(memory) if _doubtful(m, who) in (None, *m.standing.entry.audience)]
        sure = [m for m in fitting if m.chance >= SURE_FROM and not m.doubtful and not (mid_topic and m.partial)]
        if not sure:
            return []
        rivals = (m for m in fitting if m.chance >= _RIVAL_FROM and m.audience == sure[0].audience)
        if len({match.standing.text for match in rivals}) > 1 or len(self.separate(memory)) > 1:
            return []
        return sorted(sure, key=lambda match: not match.standing.entry.audience)

    def _open(self, standing: Standing, memory: Memory, status: str = "") -> Outcome:
        if not standing.articles:
            passage = self.replies.own_passage(self._title(standing), standing.entry.text)
            return self.replies.own_answer(standing.entry.id, passage, memory, status)
        question = self.builder.build(memory) if standing.articles[0].clauses else None
        return self.replies.answer(self._sources(standing, memory), memory, question, status)

    def _sources(self, standing: Standing, memory: Memory) -> list[Source]:
        question = self.builder.build(memory) if any(found.clauses for found in standing.articles) else None
        return [
            self.replies.source_at(self._place(found), found.clauses, question if found.clauses else None)
            for found in standing.articles
        ]

    def _unrejected(self, matches: list[Match], memory: Memory) -> list[Match]:
        rejected = {cited.place[:2] for cited in self.rejections.in_force(memory)} if matches else set()
        return [match for match in matches if citation(match.standing) not in rejected]

    def _title(self, standing: Standing) -> str:
        entry = standing.entry
        return entry.title or entry.opening or article_title(self.snapshot.profile(*self._place(standing.articles[0])))

    def _whom(self, standing: Standing) -> str:
        return self.say("or").join(title for titles in standing.entry.audience.values() for title in titles)

    def _place(self, found: Successor) -> Place:
        """By position, since a document may give two articles one label."""
        document = found.document
        ids = (i for i in self.snapshot.named(document.name) if self.snapshot.edition.documents[i] == document)
        return next(ids), found.position


def citation(standing: Standing) -> tuple[str, str]:
    """The document and the article, as `Cited` has them for its answer."""
    first = next(iter(standing.articles), None)
    return (first.document.name, first.article.label) if first else (OWN, str(standing.entry.id))


def _with_whom(title: str, whom: str) -> str:
    return f"{title}（{whom}）" if whom else title


def _doubtful(match: Match, who: Values) -> str | None:
    """The facet by which the user may be one whom the entry is not for."""
    return next((name for name, titles in match.audience.items() if not who[name] <= titles), None)

"""An entry that may answer, against what the documents gave."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from adjutant.dialogue.answer.passages import article_title
from adjutant.dialogue.answer.replies import Replies
from adjutant.dialogue.entries.answers import OwnAnswers, citation
from adjutant.dialogue.entries.in_force import Match
from adjutant.dialogue.memory import Memory, Offer
from adjutant.dialogue.turn import Outcome
from adjutant.dialogue.wording import Wording
from adjutant.reply import MOST_OPTIONS, MOST_PASSAGES, Passage, Reply
from adjutant.search.snapshot import Snapshot

# Probabilities that the entry answers. From the first, its text is shown where the documents have no answer, and
# it is a button beside one. From the second, their answer or a question back is no longer given as if it were sure.
SHOWN_FROM, CONTESTS_FROM = 0.07, 0.4
_CLEAR, _CONTESTS_A_CLEAR_ONE_FROM = 0.95, 0.6  # against an answer of the first confidence, it takes the second
_SMALL_TALK_FROM = 0.5
_A_ROW_ANSWERS_FROM = 0.6  # where the search gives it as the answer too
_MOST_ENTRIES = 2

Item = tuple[Offer, Passage | None]


@dataclass(frozen=True)
class Competition:
    """An entry is written where the documents fall short, so it need not be as likely as their answer to contest it."""

    snapshot: Snapshot
    own_answers: OwnAnswers
    replies: Replies
    say: Wording

    def __call__(self, outcome: Outcome, questions: Sequence[Sequence[Match]]) -> Outcome:
        """`questions` holds the matches of each question that the message may put."""
        reply, memory = outcome
        answered = memory.answered.place[:2] if reply.kind == "answer" and memory.answered else None
        agreed, rivals = False, []
        for matches in questions:
            # Where the answer is itself an entry's article, only a likelier entry is set against it.
            its = [match for match in matches if citation(match.standing) == answered]
            own = max((match.chance for match in its), default=0.0)
            rivals += [match for match in matches if match.chance >= SHOWN_FROM and match.chance > own]
            agreed |= any(match.chance >= _A_ROW_ANSWERS_FROM and not match.doubtful for match in its)
        best: dict[tuple[str, str], Match] = {}
        for match in sorted(rivals, key=lambda match: -match.chance):
            best.setdefault(citation(match.standing), match)
        others = list(best.values())[:_MOST_ENTRIES]
        shown = [match for match in others if match.chance >= _bar(reply, memory)]
        if shown and reply.kind == "chat" and reply.referral:  # someone who wants a person is still told of one
            return _offering(self.own_answers.offer(shown[0].standing), (reply, memory.unprompted()))
        # A search finds a sheet's row for a near miss as readily as for its own question.
        if shown or (answered in self.own_answers.entries.rows and not agreed):
            return self._side_by_side(outcome, shown)
        return _offering(self.own_answers.offer(others[0].standing), outcome) if others and answered else outcome

    def _side_by_side(self, outcome: Outcome, shown: list[Match]) -> Outcome:
        reply, memory = outcome
        own: list[Item] = [
            (self.own_answers.offer(m.standing), self.own_answers.passage(m.standing, memory)) for m in shown
        ]
        cited = {citation(match.standing) for match in shown}
        found = [
            (o, passage) for o, passage in self._items(reply, memory) if not o.cited or o.cited.place[:2] not in cited
        ]
        # The documents' best keeps a place on view, and the first place against an unlikely entry.
        ahead = sum(match.chance >= min(CONTESTS_FROM, reply.confidence or 0) for match in shown)
        items = sorted([*own[:ahead], *found[:1], *own[ahead:], *found[1:]], key=lambda item: item[1] is None)
        items = [(offer, passage if number < MOST_PASSAGES else None) for number, (offer, passage) in enumerate(items)]
        status = next((offer.text for offer in memory.offers if offer.does == "change"), "")
        listed, memory = self.replies.listing(self.say("own_related"), items, memory, status)
        # If the entry is not what they meant, they still need to know whom to ask.
        referral = "no_answer" if reply.kind == "no_answer" else reply.referral
        return replace(listed, rejected=reply.rejected, referral=referral, confidence=reply.confidence), memory

    def _items(self, reply: Reply, memory: Memory) -> list[Item]:
        """What the documents gave, each with the option that opens it."""
        offers = [offer for offer in memory.offers if offer.does in ("open", "search", "facet")]
        if reply.kind == "answer" and memory.answered:
            places = [(cited, self.snapshot.place(cited.document, cited.article)) for cited in memory.answered.every]
            offers = [
                Offer(title=article_title(self.snapshot.profile(*p)), does="open", cited=c) for c, p in places if p
            ]
        passages = {(passage.document, passage.article): passage for passage in reply.passages}
        offers = offers if reply.kind != "chat" else []
        return [(offer, passages.pop(offer.cited.place[:2], None) if offer.cited else None) for offer in offers]


def _bar(reply: Reply, memory: Memory) -> float:
    if reply.kind == "chat":
        return _SMALL_TALK_FROM
    if reply.kind == "answer":
        return _CONTESTS_A_CLEAR_ONE_FROM if (reply.confidence or 0) >= _CLEAR else CONTESTS_FROM
    return CONTESTS_FROM if memory.awaiting in ("facet", "subject") else SHOWN_FROM


def _offering(offer: Offer, outcome: Outcome) -> Outcome:
    reply, memory = outcome
    options = (*reply.options[: MOST_OPTIONS - 1], offer.option)
    return replace(reply, options=options), memory.but(offers=(*memory.offers[: MOST_OPTIONS - 1], offer))

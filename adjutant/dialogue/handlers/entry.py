"""A message that one of the unit's own entries may answer."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

from adjutant.dialogue.answer.references import References
from adjutant.dialogue.entries.answers import OwnAnswers
from adjutant.dialogue.entries.competing import CONTESTS_FROM, SHOWN_FROM, Competition
from adjutant.dialogue.entries.in_force import Match
from adjutant.dialogue.memory import Memory, SavedQuestion
from adjutant.dialogue.parts import Parts
from adjutant.dialogue.question.builder import QuestionBuilder
from adjutant.dialogue.question.followups import FollowUpForms
from adjutant.dialogue.question.statuses import Statuses
from adjutant.dialogue.turn import Outcome, Turn
from adjutant.ranking.facets import Facets
from adjutant.text.terms import squeeze
from adjutant.understanding.parse import QUESTION_INTENTS

_NO_QUESTIONS = ("greet", "thanks", "affirm", "deny", "human", "complaint")
_AROUND_A_STATUS = 3  # characters, as in 我是某某的


@dataclass(frozen=True)
class EntryHandler:
    """Goes by the message's own words, unless the conversation gives them another meaning."""

    own_answers: OwnAnswers
    compete: Competition
    builder: QuestionBuilder
    references: References
    followup_forms: FollowUpForms
    statuses: Statuses
    facets: Facets
    parts: Parts

    def __call__(self, turn: Turn) -> Outcome | None:
        """For a message in an entry's very words."""
        if not self.own_answers or self._replies_to_us(turn) or self._follows_up(turn):
            return None
        return self.own_answers.answer(self._alone(turn), by_meaning=False)

    def by_meaning(self, turn: Turn, otherwise: Callable[[Turn], Outcome]) -> Outcome:
        """An entry that surely answers spares the search. One that only may is set against what the search gives."""
        if not self.own_answers:
            return otherwise(turn)
        asks, follows, alone = self._asks(turn), self._follows_up(turn), self._alone(turn)
        if (
            asks
            and not follows
            and (sure := self.own_answers.answer(alone, True, mid_topic=bool(turn.memory.question)))
        ):
            return sure
        outcome = otherwise(turn)
        reply = outcome[0]
        if not asks or reply.question == turn.text:
            return self.against(outcome, searched=asks)
        own = self.own_answers.matches(alone)
        if follows:  # its own words are probably about the topic, so their entry contests no answer
            own = [[replace(m, chance=SHOWN_FROM) for m in matches if m.chance >= CONTESTS_FROM] for matches in own]
        if reply.question:
            return self.against(outcome, searched=True, also=own)
        contested = self.compete((reply, alone), own)
        return outcome if contested[0] is reply else contested

    def against(self, outcome: Outcome, searched: bool = False, also: Sequence[Sequence[Match]] = ()) -> Outcome:
        """The entries for the question in memory, against the reply of any search, whatever message led to it."""
        reply, memory = outcome
        searched = searched or reply.rejected or reply.confidence is not None
        if (
            not (self.own_answers and searched)
            or memory.saved.within
            or (reply.kind == "answer" and reply.passages[0].own)
        ):
            return outcome
        return self.compete(outcome, [*self.own_answers.matches(memory), *also])

    def _alone(self, turn: Turn) -> Memory:
        status = turn.memory.status | self.statuses.declared(turn.text)
        return self.builder.understood(turn).but(question=SavedQuestion(text=turn.text), status=status)

    def _asks(self, turn: Turn) -> bool:
        if self.parts.asks(turn.text):
            return True
        return not (self._replies_to_us(turn) or turn.parse.intent in _NO_QUESTIONS or self._is_a_status(turn.text))

    def _is_a_status(self, text: str) -> bool:
        named = {word for facet in self.facets.all.values() for word, _ in facet.mentions(text)}
        beyond = len(squeeze(text)) - sum(map(len, named))
        return bool(named) and beyond <= _AROUND_A_STATUS and self.statuses.other_characters(text) <= 1

    def _replies_to_us(self, turn: Turn) -> bool:
        """Whether it answers our question, or accepts or turns down what was shown."""
        text, awaiting = turn.text, turn.memory.awaiting
        if self.parts.asks(text) or not (awaiting or turn.memory.offers):
            return False
        if awaiting == "facet" and self.facets.said(text) and self.statuses.other_characters(text) <= 1:
            return True
        return turn.parse.intent in ("affirm", "deny") or (awaiting == "subject" and not self.parts.has_request(text))

    def _follows_up(self, turn: Turn) -> bool:
        """Whether it has no subject but that of the question before it."""
        last = turn.memory.question
        if last is None or not self.parts.own_words(last.text) or squeeze(last.text) == squeeze(turn.text):
            return False
        settled = self.followup_forms.complete(turn.text, last)
        if not (settled and settled.follows) or turn.parse.intent not in (None, *QUESTION_INTENTS):
            return False
        return self.references.typed(last.text) is None

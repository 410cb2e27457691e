"""Checking a doubtfully heard message with the user, before anything is made of it."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from typing import Literal

from adjutant.dialogue.answer.replies import prefaced, prompt
from adjutant.dialogue.care import Care
from adjutant.dialogue.memory import PAYLOAD, Memory, Offer, SavedQuestion
from adjutant.dialogue.parts import Parts
from adjutant.dialogue.question.builder import QuestionBuilder
from adjutant.dialogue.question.followups import FollowUpForms
from adjutant.dialogue.question.swapping import Swapper
from adjutant.dialogue.turn import Outcome, Turn
from adjutant.dialogue.wording import Wording
from adjutant.ranking.facets import Facets
from adjutant.search.snapshot import Snapshot
from adjutant.search.spelling.sounds import Sounds
from adjutant.text.normalise import fold
from adjutant.text.terms import squeeze
from adjutant.understanding.parse import QUESTION_INTENTS

# In a row. Some voices are never heard clearly, and their questions must be answered too.
MOST_CONFIRMATIONS = 2
_CLOSING = "。.？?！!，, "


@dataclass(frozen=True)
class Confirmation:
    """Stands round the other handlers, which never meet the exchange: a yes puts the message to them as if typed.

    The memory stays as it was before the message, but for one offer for each message that has been checked in a row.
    The last is `heard` while it awaits its yes, and the others are `misheard`.
    """

    snapshot: Snapshot
    builder: QuestionBuilder
    followups: FollowUpForms
    swapper: Swapper
    care: Care
    facets: Facets
    parts: Parts
    say: Wording

    def __call__(self, turn: Turn, respond: Callable[[Turn], Outcome]) -> Outcome:
        checked = [offer for offer in turn.memory.offers if offer.does in ("heard", "misheard")]
        if not checked and turn.act != "confirm":
            return respond(turn)
        doubted, remembered = turn.act == "confirm", turn.memory
        before = remembered.but(offers=tuple(offer for offer in remembered.offers if offer not in checked))
        turn = replace(turn, memory=before, act="ask" if doubted else turn.act)
        if self.care.concern(turn.text):
            return respond(turn)
        if checked and checked[-1].does == "heard":
            asked = checked[-1].text
            if (meant := self._meant(turn, asked)) is None:
                return self._ask_again(checked, before)
            if meant != turn.text:
                turn = Turn(self.builder.parse(meant), before)
            # What has been heard twice is no longer in doubt.
            doubted &= not self._adds_nothing(meant, asked)
        if doubted and self._is_worth_checking(turn):
            if len(checked) < MOST_CONFIRMATIONS:
                return self._check(turn, checked)
            return prefaced(self.say("taken_as_heard", question=turn.text.rstrip(_CLOSING)), respond(turn))
        reply, after = respond(turn)
        # Small talk leaves our question open, as it does any other.
        return reply, remembered if reply.kind == "chat" and after == before else after

    def _meant(self, turn: Turn, asked: str) -> str | None:
        """The message that this reply to our question stands for. None for a no."""
        text, number = turn.text, self.parts.option_number(turn.text)
        yes, no = self._offer("heard", asked), self._offer("misheard", asked)
        word = "".join(dict.fromkeys(self.parts.topic(text)))  # 對對對 is 對
        if (
            number == 1
            or text == yes.option.payload
            or any(_sounds_like(word, each) for each in self.say("yes_syllables"))
        ):
            return asked
        if number == 2 or text == no.option.payload or _sounds_like(word, no.title):
            return None
        # A yes or a no often opens a longer reply, which the classifier would take for a question.
        opening, rest = self.parts.first_phrase(text)
        stance = self.builder.parse(opening).intent if rest else None
        stance, rest = (stance, rest) if stance in ("affirm", "deny") else (turn.parse.intent, text)
        if self.parts.asks(rest) and (rest != text or stance not in ("affirm", "deny")):
            return asked if stance == "affirm" and self._adds_nothing(rest, asked) else rest
        named = self.parts.correction(text) or self.parts.correction(rest)
        refused = stance == "deny" or self.parts.denies(text) or _is_among(text, self.say["dont_know"])
        if self.parts.own_words(named or rest) and self._adds_nothing(named or rest, asked):
            return None if refused else asked
        if corrected := self._corrected(asked, rest, named):
            return corrected
        return None if refused else asked if stance == "affirm" else text

    def _adds_nothing(self, text: str, asked: str) -> bool:
        return {fold(text[place]) for place in self.parts.subject_places(text)} <= set(fold(asked))

    def _corrected(self, asked: str, text: str, named: str | None) -> str | None:
        """婚假幾天 and 喪假 give 喪假幾天. Words with no counterpart count only if `named` as what was meant."""
        if (followup := self.followups.complete(text, SavedQuestion(text=asked))) and followup.follows == "swap":
            return followup.text
        words = named or self.parts.topic(text)
        if not self.parts.own_words(words) or (self.parts.has_request(words) and not named):
            return None
        swapped = self.swapper.swapped(asked, words)
        has_counterpart = not swapped.startswith(f"{words} ")
        return swapped if has_counterpart or (named and self.builder.parse(words).entities) else None

    def _is_worth_checking(self, turn: Turn) -> bool:
        """Small talk is not, nor one of the few replies that we asked for, which mishearing would hardly produce."""
        text, memory = turn.text, turn.memory
        expected = [*(offer.title for offer in memory.offers), *self.say["dont_know"]]
        if PAYLOAD.fullmatch(text) or self.parts.option_number(text) or _is_among(text, expected):
            return False
        replies = memory.awaiting == "facet" and self.facets.said(text)
        return turn.parse.intent in QUESTION_INTENTS and not replies

    def _check(self, turn: Turn, checked: Sequence[Offer]) -> Outcome:
        understood = self.builder.remember(turn, self.snapshot)
        shown = (understood.saved.text if understood.saved.follows == "swap" else turn.text).rstrip(_CLOSING)
        message = self.say("confirm" if self.parts.asks(shown) else "confirm_said", question=shown)
        yes, no = self._offer("heard", turn.text), self._offer("misheard", turn.text)
        reply, _ = prompt("clarify", message, [yes, no], understood)
        return reply, turn.memory.but(offers=(*turn.memory.offers, *self._turned_down(checked), yes))

    def _ask_again(self, checked: Sequence[Offer], before: Memory) -> Outcome:
        message = self.say("misheard" if len(checked) < MOST_CONFIRMATIONS else "misheard_again")
        reply, _ = prompt("clarify", message, [], Memory())
        return reply, before.but(offers=(*before.offers, *self._turned_down(checked)))

    def _turned_down(self, checked: Sequence[Offer]) -> list[Offer]:
        return [self._offer("misheard", offer.text) for offer in checked]

    def _offer(self, does: Literal["heard", "misheard"], text: str) -> Offer:
        return Offer(title=self.say("yes" if does == "heard" else "no"), does=does, text=text)


def _sounds_like(text: str, word: str) -> bool:
    """A syllable or two give a recogniser no context by which to choose among their characters."""
    return len(text) == len(word) and all(a == b or Sounds(b).like(a) for a, b in zip(text, word, strict=True))


def _is_among(text: str, replies: Sequence[str]) -> bool:
    return squeeze(text) in map(squeeze, replies)

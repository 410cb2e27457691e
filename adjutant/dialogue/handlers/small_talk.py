"""Greetings, thanks, a complaint, a request for help or for a person, and a plain yes or no."""

from dataclasses import dataclass, replace

from adjutant.dialogue.answer.replies import chat, prompt
from adjutant.dialogue.handlers.choice import ChoiceHandler
from adjutant.dialogue.handlers.rejection import RejectionHandler
from adjutant.dialogue.parts import LONGEST_REPLY
from adjutant.dialogue.turn import Outcome, Turn
from adjutant.dialogue.wording import Wording
from adjutant.ranking.facets import Facets
from adjutant.reply import Referral, Reply
from adjutant.text.normalise import fold
from adjutant.text.patterns import folded_pattern
from adjutant.text.terms import squeeze
from adjutant.text.trimming import letters_of
from adjutant.understanding.parse import QUESTION_INTENTS

_REFERRALS: dict[str, Referral] = {"human": "request", "complaint": "complaint"}


@dataclass(frozen=True)
class SmallTalkHandler:
    """A yes takes what was proposed, and a no turns down what was shown. Any other intent has its line of wording."""

    choice: ChoiceHandler
    reject: RejectionHandler
    facets: Facets
    say: Wording
    sample: bool  # whether the library is the sample handbook

    def __call__(self, turn: Turn) -> Outcome | None:
        memory, intent, say = turn.memory, turn.parse.intent, self.say
        if memory.awaiting == "facet" and self.facets.said(turn.text):
            return None
        typed = letters_of(fold(turn.text))
        for name, referral in _REFERRALS.items():
            if intent == name or (len(typed) <= LONGEST_REPLY and folded_pattern(say[f"{name}_said"]).fullmatch(typed)):
                return replace(Reply.plain("chat", say(name)), referral=referral), memory
        if intent == "deny" or (memory.awaiting and squeeze(turn.text) in map(squeeze, say["dont_know"])):
            return self.reject(memory)
        if intent == "affirm" and memory.proposal:
            return self.choice.search_for(memory.proposal, memory)
        if intent == "affirm" and memory.offers and memory.answered is None:
            if len(memory.offers) == 1:
                return self.choice.take(memory.offers[0], memory)
            return prompt("clarify", say("which_of_these"), memory.offers, memory, awaiting=memory.awaiting)
        if intent in ("greet", "help"):
            return chat(say(intent) + (f"\n{say('sample')}" if self.sample else ""), memory)
        # A project's own intent that no rule has taken, such as a form's answer outside the form, has no line.
        return chat(say(intent), memory) if intent and intent in say and intent not in QUESTION_INTENTS else None

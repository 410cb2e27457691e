"""What a message is, given the conversation so far: a choice, small talk, a citation, a reply to us, or a question."""

import re
from itertools import pairwise
from typing import Literal

from adjutant.dialogue.answering import ask_facet, open_cited, open_correction, reject, search
from adjutant.dialogue.citations import typed_citation
from adjutant.dialogue.clarifying import ask_missing, confirm
from adjutant.dialogue.lookup import look_up
from adjutant.dialogue.memory import Asked, Memory, Offer
from adjutant.dialogue.replies import Outcome, chat, prompt
from adjutant.dialogue.situation import Situation
from adjutant.ranking.facets import conflicts
from adjutant.text.normalise import fold
from adjutant.text.patterns import folded_pattern
from adjutant.text.terms import squeeze
from adjutant.understanding.parse import QUESTION_INTENTS, Parse

Act = Literal["search", "confirm", "ask"]

_PAYLOAD = re.compile(r"#[0-9a-f]{8}")
_NUMBER = folded_pattern(r"(?:我?[選要])?第?([1-9])[個項號]?")
_LONGEST_REPLY = 20


class Turn:
    def __init__(self, now: Situation, parse: Parse, memory: Memory) -> None:
        self._now, self._parse, self._memory = now, parse, memory
        self._text = parse.text.strip()
        self._parts = now.questions.parts

    def outcome(self, act: Act) -> Outcome:
        return (
            self._choice()
            or self._citation(self._text)
            or self._status()
            or self._small_talk()
            or self._reply_to_us()
            or self._question(act)
        )

    def _choice(self) -> Outcome | None:
        """By payload, by title, or by its number where the options were numbered."""
        now, memory, typed = self._now, self._memory, squeeze(self._text)
        number = _NUMBER.fullmatch(typed)
        for i, offer in enumerate(memory.offers, 1):
            numbered = number and int(number[1]) == i and memory.answered is None
            if self._text == offer.option.payload or typed == squeeze(offer.title) or numbered:
                return self._take(offer)
        if _PAYLOAD.fullmatch(self._text):
            return chat(now.say("stale"), memory)
        return chat(now.say("no_such_number"), memory) if number else None

    def _take(self, offer: Offer) -> Outcome:
        now, memory = self._now, self._memory
        facet = now.questions.facets.all.get(offer.text)
        if offer.does == "open" and offer.cited:
            return open_cited(now, offer.cited, memory)
        if offer.does == "own":
            return open_correction(now, now.corrected.by_id.get(offer.text), memory)
        if offer.does == "search":
            return self._search_for(offer.text, offer.within)
        if offer.does == "facet" and facet:
            return self._refined("", {facet.name: (offer.title,)})
        if offer.does == "change" and facet:
            others = tuple(title for title in facet.values if (title,) != memory.status.get(facet.name))
            return ask_facet(facet, others, memory.but(status={}))
        return self._no()

    def _search_for(self, text: str, within: str | None = None) -> Outcome:
        asked = self._memory.question
        if asked and asked.text == text and not within:
            return search(self._now, asked, self._memory)
        memory = self._heard(self._now.understanding.parse(text))
        # What was turned down for the question that this one rewords stays turned down.
        subject = self._now.questions.query(text).subject
        carried = [r.copy(update={"subject": subject}) for r in memory.rejected[-1:] if memory.proposal == text]
        asked = Asked(text=text, within=within, given=asked.given if asked and not within else {})
        return search(self._now, asked, memory.but(rejected=(*memory.rejected, *carried)))

    def _no(self) -> Outcome:
        memory = self._memory
        return reject(self._now, memory.but(question=None) if memory.awaiting in ("yes", "subject") else memory)

    def _citation(self, text: str) -> Outcome | None:
        lookup = typed_citation(self._now.shelf, text)
        if lookup is None:
            return None
        outcome = look_up(self._now, lookup, text, self._heard(self._parse))
        # 第一條 also means "the first one". Where more words follow and no such article exists, it does.
        ordinal = outcome[0].kind != "answer" and (lookup.exact or not lookup.named)
        return None if ordinal and len(self._parts.own_words(lookup.rest)) > 1 else outcome

    def _status(self) -> Outcome | None:
        """A message that only says who the user is. It applies to the question in hand, if there is one."""
        now, memory = self._now, self._memory
        declared = self._declared()
        if not declared or memory.awaiting or self._parts.asking.search(fold(self._text)) or self._beyond_facets() > 2:
            return None
        if memory.question and memory.answered:
            return self._refined("", declared)
        status = now.say("or").join(title for titles in declared.values() for title in titles)
        return chat(now.say("status_noted", status=status), memory.but(status={**memory.status, **declared}))

    def _small_talk(self) -> Outcome | None:
        now, memory, intent = self._now, self._memory, self._parse.intent
        if memory.awaiting == "facet" and now.questions.facets.said(self._text):
            return None
        if intent == "deny" or (memory.awaiting and squeeze(self._text) in map(squeeze, now.say["dont_know"])):
            return self._no()
        if intent == "affirm" and memory.proposal:
            return self._search_for(memory.proposal)
        if intent == "affirm" and memory.offers and memory.answered is None:
            if len(memory.offers) == 1:
                return self._take(memory.offers[0])
            return prompt("clarify", now.say("which_of_these"), memory.offers, memory, awaiting=memory.awaiting)
        if intent in ("greet", "help"):
            return chat(now.say(intent) + (f"\n{now.say('sample')}" if now.shelf.sample else ""), memory)
        return chat(now.say(intent), memory) if intent and intent not in QUESTION_INTENTS else None

    def _reply_to_us(self) -> Outcome | None:
        """Free text in reply to our question, unless it is a whole new question."""
        memory, text = self._memory, self._text
        asks = self._parts.asking.search(fold(text))
        if not memory.question or memory.awaiting in (None, "yes") or len(squeeze(text)) > _LONGEST_REPLY:
            return None
        if memory.awaiting == "request":
            if len("".join(self._parts.own_words(text))) > 1:
                return None
            whole = f"{memory.question.text} {text}"
            return search(self._now, Asked(text=whole), self._heard(self._parse, whole))
        if asks and (memory.awaiting != "facet" or self._beyond_facets() > 1):
            return None
        if memory.awaiting == "subject":
            whole = f"{text} {memory.question.text}"
            return self._citation(whole) or search(
                self._now, Asked(text=whole), self._heard(self._now.understanding.parse(whole))
            )
        said = {name: tuple(sorted(titles)) for name, titles in self._now.questions.facets.said(text).items()}
        if conflicts(self._now.questions.facets.said(text), self._now.questions.facets.said(memory.question.text)):
            return None
        outcome = self._refined(text, said)
        if said and outcome[0].kind != "answer":
            # The reply's other words may have led the search astray.
            plainer = self._refined("", said)
            outcome = plainer if plainer[0].kind == "answer" else outcome
        return outcome if said or self._bears_on(outcome[1]) else None

    def _bears_on(self, memory: Memory) -> bool:
        """Whether the message's words are in the article that it led to. If not, they were a new topic."""
        cited = memory.answered or next((offer.cited for offer in memory.offers), None)
        place = self._now.shelf.place(cited.document, cited.article) if cited else None
        if place is None:
            return False
        profile = self._now.shelf.profile(*place)
        held = "|".join((profile.name, profile.aliases, profile.heading, profile.label, profile.text, *profile.phrases))
        own = self._parts.own_words(self._text)
        return any(a + b in held for a, b in pairwise(own))

    def _refined(self, words: str, given: dict[str, tuple[str, ...]]) -> Outcome:
        """The question in hand, with what the user has added to it."""
        now, memory = self._now, self._memory
        facets = now.questions.facets.all
        memory = memory.but(status=memory.status | {n: titles for n, titles in given.items() if facets[n].remembered})
        asked = memory.question or Asked(text="")
        text = asked.text
        for name, titles in given.items():
            if (said := facets[name].said(text)) and not said & set(titles):
                text = now.questions.swapper.swapped(text, facets[name].values[titles[0]].word)
        replied = memory.awaiting is not None
        asked = asked.copy(update={"text": f"{words} {text}".strip(), "given": asked.given | given, "replied": replied})
        return search(now, asked, memory)

    def _question(self, act: Act) -> Outcome:
        now, last = self._now, self._memory.question
        previous = self._memory.answered or (last.previous if last else None)
        document = previous.document if previous else None
        completed = now.questions.complete(now.shelf, self._parse, last, document, now.leaning)
        asked = Asked(text=completed.text, follows=completed.follows, focus=completed.focus)
        memory = self._heard(self._parse, completed.text if completed.follows else None)
        if last and completed.follows:
            said = now.questions.facets.said(completed.focus)
            given = {name: titles for name, titles in last.given.items() if name not in said}
            asked = asked.copy(update={"previous": previous, "given": given})
            memory = memory.but(intent=self._memory.intent) if completed.follows == "swap" else memory
        memory = memory.but(status=memory.status | self._declared())
        if act == "confirm":
            return confirm(now, asked, memory)
        return (ask_missing(now, asked, memory) if act == "ask" else None) or search(now, asked, memory)

    def _heard(self, parse: Parse, whole: str | None = None) -> Memory:
        """The message gives the intent. A follow-up's entities are those of the `whole` question that it stands for."""
        entities = self._now.understanding.entities(whole) if whole else parse.entities
        named = tuple({"type": entity.type, "text": entity.text} for entity in entities)
        return self._memory.but(intent=parse.question_intent, entities=named)

    def _declared(self) -> dict[str, tuple[str, ...]]:
        """What the user says that they are, as against what they ask about."""
        match = folded_pattern(self._now.say["declaration"]).search(fold(self._text))
        facets = self._now.questions.facets.all.values() if match else ()
        said = {f.name: f.said(match[1]) for f in facets if match and f.remembered and f.opens(match[1])}
        return {name: tuple(sorted(titles)) for name, titles in said.items() if titles}

    def _beyond_facets(self) -> int:
        """How many characters of the message's subject give no facet."""
        text = fold(self._text)
        for facet in self._now.questions.facets.all.values():
            for word, _ in facet.mentions(text):
                text = text.replace(fold(word), " ")
        return len(self._parts.own_words(text))

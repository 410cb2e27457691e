"""Putting the question in memory again, with what the user has added to it."""

from dataclasses import dataclass, replace
from itertools import pairwise

from adjutant.dialogue.answer.answerer import Answerer
from adjutant.dialogue.answer.replies import chat
from adjutant.dialogue.memory import Memory, Titles
from adjutant.dialogue.parts import Parts
from adjutant.dialogue.question.builder import last_shown
from adjutant.dialogue.question.swapping import Swapper
from adjutant.dialogue.turn import Outcome
from adjutant.dialogue.wording import Wording
from adjutant.ranking.facets import Facets
from adjutant.search.snapshot import Snapshot


@dataclass(frozen=True)
class Refiner:
    """For a reply to a question back, a button that gives a facet's value, or what is added after an answer."""

    snapshot: Snapshot
    answerer: Answerer
    facets: Facets
    swapper: Swapper
    parts: Parts
    say: Wording

    def answer(self, memory: Memory, given: Titles, words: str = "") -> Outcome:
        """A given value replaces another of its facet in the question's words, and is remembered if it is a status."""
        if memory.question is None:
            return self.note(memory, given)
        facets, text = self.facets.all, memory.saved.text
        stated = {name: given[name] for name in given if facets[name].remembered and not facets[name].denied(words)}
        for name, titles in given.items():
            if (said := facets[name].said(text)) and not said & set(titles):
                text = self.swapper.swapped(text, facets[name].values[titles[0]].word)
        # The turns that a follow-up keeps must say what its text now says.
        earlier = memory.saved.earlier if text == memory.saved.text else ()
        earlier = (f"{words} {earlier[0]}".strip(), *earlier[1:]) if earlier else ()
        replied = memory.awaiting is not None
        saved = memory.saved.but(text=f"{words} {text}".strip(), given=memory.saved.given | given, replied=replied)
        saved = saved.but(earlier=earlier)
        return self.answerer.answer(memory.but(question=saved, status=memory.status | stated))

    def borne_out(self, words: str, after: Memory) -> float:
        """The share of the added words' characters that stand, two by two, in the article that they led to."""
        cited = last_shown(after)
        place = self.snapshot.place(cited.document, cited.article) if cited else None
        if place is None:
            return 0.0
        it, own = self.snapshot.profile(*place), self.parts.own_words(words)
        held = "|".join((it.name, it.aliases, it.heading, it.label, it.text, *it.phrases))
        starts = [i for i, (a, b) in enumerate(pairwise(own)) if a + b in held]
        return len({i + step for i in starts for step in (0, 1)}) / max(len(own), 1)

    def note(self, memory: Memory, given: Titles) -> Outcome:
        """For a status that there is no question to apply to yet."""
        status = self.say("or").join(title for titles in given.values() for title in titles)
        memory = memory.but(status=memory.status | given, offers=(), awaiting=None)
        reply, memory = chat(self.say("status_noted", status=status), memory)
        return replace(reply, status=status), memory

"""From a message and the memory to the one question that the rest of the turn reads.

    memory = builder.remember(turn, snapshot)   # the message, completed so that it stands alone
    question = builder.build(memory)

The two steps are apart because a question outlives its message: a button or a reply may put it again turns later.
"""

from dataclasses import replace

from adjutant.dialogue.memory import Memory, SavedQuestion, Titles
from adjutant.dialogue.question.followups import FollowUpModel
from adjutant.dialogue.question.slang import Reading, Slang
from adjutant.dialogue.question.statuses import Statuses
from adjutant.dialogue.turn import Turn
from adjutant.ranking.answer_types import AnswerTypes
from adjutant.ranking.facets import Facets, Values
from adjutant.ranking.question import Question
from adjutant.search.query import Query
from adjutant.search.snapshot import Snapshot
from adjutant.understanding.model import Understanding

# A choice that leaves more values open than this says too little to be worth searching for.
_MOST_VALUES_SEARCHED = 2


class QuestionBuilder:
    """The dialogue, training and evaluation all make their questions here."""

    def __init__(
        self,
        understanding: Understanding,
        followups: FollowUpModel,
        statuses: Statuses,
        facets: Facets,
        answer_types: AnswerTypes,
        slang: Slang,
    ) -> None:
        self._understanding = understanding
        self._followups = followups
        self._statuses = statuses
        self._facets = facets
        self._answer_types = answer_types
        self.parse = understanding.parse
        self.query = slang.query
        self.readings = slang.readings
        self._slang = slang

    def remember(self, turn: Turn, snapshot: Snapshot) -> Memory:
        """The memory with this message as its question. A follow-up takes what it lacks from the question before."""
        before, last = turn.memory, turn.memory.question
        saved = SavedQuestion(text=turn.text)
        if last:
            previous = before.answered.every[0] if before.answered else last.previous
            saved = self._followups.complete(turn.parse, last, previous, snapshot, self.query)
            if saved.follows:
                said = self._facets.said(saved.focus)
                given = {name: titles for name, titles in last.given.items() if name not in said}
                saved = saved.but(previous=previous, given=given)
        memory = self.understood(turn, saved.text if saved.follows else None)
        intent = before.intent if saved.follows == "swap" else memory.intent
        return memory.but(question=saved, intent=intent, status=memory.status | self._statuses.declared(turn.text))

    def understood(self, turn: Turn, whole: str | None = None) -> Memory:
        """The memory with the message's intent, and its entities or those of the `whole` question that it means."""
        entities = self._understanding.entities(whole) if whole else turn.parse.entities
        return turn.memory.with_understanding(turn.parse.question_intent, entities)

    def build(self, memory: Memory) -> Question:
        saved = memory.saved
        text, query, facets, required = self._wording(saved, {}, "beside")
        asking = saved.focus if saved.follows == "aspect" else saved.text
        return Question(
            text,
            query,
            memory.intent,
            memory.entities,
            self._answer_types.asked(asking),
            self._answer_types.wants_list(asking),
            facets,
            required,
            saved.within,
            saved.follows,
            saved.previous.place if saved.previous and saved.follows else None,
        )

    def variant(self, question: Question, saved: SavedQuestion, status: Titles, reading: Reading) -> Question:
        """The same question for a further search: with the user's status put in, or the unit's slang read otherwise."""
        if not status and reading == "beside":
            return question
        text, query, facets, required = self._wording(saved, status, reading)
        return replace(question, text=text, query=query, facets=facets, required=required)

    def _wording(self, saved: SavedQuestion, status: Titles, reading: Reading) -> tuple[str, Query, Values, Values]:
        """The text, its query, its facets and the required ones. A value that was chosen is put before the words."""
        facets = self._facets
        given = {name: titles for name, titles in {**status, **saved.given}.items() if name in facets.all}
        said = facets.said(saved.text) if given else {}
        words = [
            facets.all[name].values[title].word
            for name, titles in given.items()
            if len(titles) <= _MOST_VALUES_SEARCHED and not (name in said and said[name] <= set(titles))
            for title in titles
            if title in facets.all[name].values
        ]
        typed = " ".join(filter(None, [saved.within, *words, saved.text]))
        text, focus = self._slang.read(typed, reading), self._slang.read(saved.focus, reading)
        searched = facets.without_denials(text)
        if reading == "beside":
            query = self.query(searched if text == typed else facets.without_denials(typed), saved.focus)
        else:
            query = self._slang.plain_query(searched, focus)
        values = {**facets.said(text), **facets.said(focus), **{name: frozenset(given[name]) for name in given}}
        binding = {*given, *(name for name, facet in facets.all.items() if facet.denied(saved.text))}
        return searched, query, values, {name: values[name] for name in values if name in binding}

"""Ranking for the question in memory, under what the conversation has settled."""

from dataclasses import replace

from adjutant.dialogue.answer.quoting import shown_clauses
from adjutant.dialogue.decision import Decision, decide
from adjutant.dialogue.followups import Completed
from adjutant.dialogue.memory import Asked, Cited, Memory, Rejection, Titles
from adjutant.dialogue.situation import Situation
from adjutant.dialogue.slang import Reading
from adjutant.ranking.candidate import Candidate, Question
from adjutant.ranking.facets import conflicts
from adjutant.understanding.parse import Entity, Parse

_WORD = 2  # characters


def question_of(
    now: Situation, asked: Asked, memory: Memory, given: Titles | None = None, reading: Reading = "beside"
) -> Question:
    """Each value that the user has given, but that is not in the question's words, is put in front of them."""
    facets, given = now.questions.facets, {**(given or {}), **asked.given}
    given = {name: titles for name, titles in given.items() if name in facets.all}
    said = facets.said(asked.text)
    words = [
        facets.all[name].values[title].word
        for name, titles in given.items()
        for title in titles
        if title in facets.all[name].values and not said.get(name, frozenset("-")) <= set(titles) and len(titles) <= 2
    ]
    text = " ".join(filter(None, [asked.within, *words, asked.text]))
    entities = tuple(Entity(e["type"], e["text"], 0, len(e["text"])) for e in memory.entities)
    parse = Parse(text, {memory.intent: 1.0} if memory.intent else {}, entities)
    previous = asked.previous.place if asked.previous else None
    question = now.questions.question(Completed(text, asked.follows, asked.focus), parse, previous, reading)
    return replace(question, facets={**question.facets, **{name: frozenset(titles) for name, titles in given.items()}})


def rejection(now: Situation, asked: Asked, cited: Cited) -> Rejection:
    kind = now.questions.types.asked(asked.text)
    return Rejection(subject=now.questions.query(asked.text).subject, asks_for=kind.name if kind else None, cited=cited)


def rejected_for(now: Situation, asked: Asked, memory: Memory) -> list[Cited]:
    """A rejection holds for its question, with a word more or less or with a reply added, and for no other."""
    if not memory.rejected:
        return []
    this = rejection(now, asked, memory.rejected[0].cited)

    def holds(earlier: Rejection) -> bool:
        fewer, more = sorted((set(earlier.subject), set(this.subject)), key=len)
        reworded = len(more - fewer) <= _WORD and earlier.asks_for == this.asks_for
        return fewer <= more and (reworded or asked.replied)

    return [earlier.cited for earlier in memory.rejected if holds(earlier)]


def weigh(now: Situation, asked: Asked, memory: Memory, status: Titles | None = None) -> tuple[Question, Decision]:
    """The first reading of the unit's own words that settles the question, or else the likeliest."""
    readings, tried = now.questions.slang.readings(now.shelf, asked.text), []
    for reading in readings:
        question, decision = _weigh(now, asked, memory, status, reading)
        # A word that had a meaning already may have had an answer, which goes before a question back.
        if decision.kind == "answer" or (decision.facet and "instead" in readings):
            return question, decision
        tried.append((question, decision))
    return max(tried, key=lambda weighed: (weighed[1].facet is not None, weighed[1].confidence))


def _weigh(
    now: Situation, asked: Asked, memory: Memory, status: Titles | None, reading: Reading
) -> tuple[Question, Decision]:
    question = question_of(now, asked, memory, status, reading)
    facets = now.questions.facets
    bound = (*asked.given, *(status or ()), *(name for name, facet in facets.all.items() if facet.denied(asked.text)))
    binding = {name: question.facets[name] for name in bound if name in question.facets}
    rejected = rejected_for(now, asked, memory)

    def allowed(candidate: Candidate) -> bool:
        if asked.within not in (None, candidate.citation[0]):
            return False
        if binding and conflicts(binding, facets.of(candidate.profile, candidate.key.clause)):
            return False
        return not any(
            (cited.document, cited.article) == candidate.citation
            and candidate.key.clause in shown_clauses(candidate.profile, cited.clauses)
            for cited in rejected
        )

    *_, (_, candidates) = now.recipe.stages(now.shelf, question, allowed)
    return question, decide(question, candidates, facets, now.agree, asked.replied)


def weigh_with_status(now: Situation, asked: Asked, memory: Memory) -> tuple[Question, Decision, str]:
    """The remembered status is applied only where it bears on the result. Also returns that facet's name, if any."""
    question, decision = weigh(now, asked, memory)
    if not decision.findings:
        return question, decision, ""
    best = decision.findings[0].best
    values = now.questions.facets.of(best.profile, best.key.clause)
    for name, titles in memory.status.items():
        said = question.facets.get(name)
        if said and not said >= set(titles):
            continue
        if (decision.facet and decision.facet.name == name) or (name in values and not values[name] & set(titles)):
            return *weigh(now, asked, memory, {name: titles}), name
        if name in values and (not said or name in asked.given):
            return question, decision, name
    return question, decision, ""

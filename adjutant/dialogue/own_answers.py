"""Answering from a clerk's corrections, and offering them. A correction's wording is never shown."""

from dataclasses import replace

from adjutant.dialogue.answer.quoting import quotation
from adjutant.dialogue.corrected import Standing
from adjutant.dialogue.highlighting import highlight
from adjutant.dialogue.memory import Asked, Cited, Memory, Offer
from adjutant.dialogue.passages import article_title
from adjutant.dialogue.replies import Outcome, answer, own_answer, prompt
from adjutant.dialogue.searching import question_of, rejected_for
from adjutant.dialogue.situation import Situation
from adjutant.reply import MOST_OPTIONS

_LONGEST_OPENING = 24


def corrected(now: Situation, asked: Asked, memory: Memory) -> Outcome | None:
    """The reply of the correction for this very question, unless the user has turned it down.

    Where it is only for some, and the user may or may not be one of them, they are asked.
    """
    memory = memory.but(question=asked)
    who = now.corrected.who(asked.text, memory.status, asked.given)
    same = [] if asked.within else now.corrected.same(asked.text, who, memory.status)
    for standing in same:
        stated = (name for name in standing.correction.audience if who[name] <= {*memory.status.get(name, ())})
        outcome = open_correction(now, standing, memory, next(stated, ""))
        if _turned_down(now, asked, outcome):
            continue
        doubtful = next((name for name, titles in standing.audience.items() if not who[name] <= titles), None)
        if doubtful is None:
            return outcome
        if not asked.replied:
            facet = now.questions.facets.all[doubtful]
            served = {title for other in same for title in other.audience.get(doubtful, ())}
            titles = sorted((t for t in facet.values if t in who[doubtful]), key=lambda title: title not in served)
            offers = [Offer(title=title, does="facet", text=facet.name) for title in titles]
            return prompt("clarify", facet.question, offers, memory, awaiting="facet")
    return None


def open_correction(now: Situation, standing: Standing | None, memory: Memory, status: str = "") -> Outcome:
    """`status` names the facet whose remembered value was applied."""
    if standing is None:
        return prompt("no_answer", now.say("gone"), [], memory)
    correction, found = standing.correction, standing.found
    if found is None:
        return own_answer(now, correction.id, _title(now, standing), correction.text, memory, status)
    place, clauses, marked = _place(now, standing), found.clauses, None
    if clauses:
        question, profile = question_of(now, memory.question or Asked(text=""), memory), now.shelf.profile(*place)
        clauses = now.quoter.complete(question.query, profile, clauses)
        marked = highlight(question, quotation(profile, clauses), now.questions.parts)
    cited = Cited(document=found.document.name, article=found.article.label, clauses=clauses)
    return answer(now, place, cited, memory, marked, status)


def near_offers(now: Situation, asked: Asked, memory: Memory) -> list[Offer]:
    near = now.corrected.near(asked.text, now.corrected.who(asked.text, memory.status, asked.given))
    if near is None or _turned_down(now, asked, open_correction(now, near, memory)):
        return []
    return [_offer(now, near)]


def also_offering(now: Situation, standing: Standing, outcome: Outcome) -> Outcome:
    """The outcome, with this correction among its options."""
    (reply, memory), offer = outcome, _offer(now, standing)
    if offer in memory.offers or reply.kind == "chat" or open_correction(now, standing, memory)[0].text == reply.text:
        return outcome
    if reply.kind == "answer":
        offers = (*memory.offers[: MOST_OPTIONS - 1], offer)
        return replace(reply, options=(*reply.options[: MOST_OPTIONS - 1], offer.option)), memory.but(offers=offers)
    listed, memory = prompt(reply.kind, reply.message, [offer, *memory.offers], memory, awaiting=memory.awaiting)
    return replace(reply, text=listed.text, options=listed.options), memory


def _turned_down(now: Situation, asked: Asked, outcome: Outcome) -> bool:
    _, memory = outcome
    return memory.answered is not None and memory.answered.place in (c.place for c in rejected_for(now, asked, memory))


def _offer(now: Situation, standing: Standing) -> Offer:
    """It says whom it is for, since whoever is offered it may not have said who they are."""
    title = _title(now, standing)
    whom = now.say("or").join(each for titles in standing.correction.audience.values() for each in titles)
    return Offer(title=f"{title}（{whom}）" if whom else title, does="own", text=str(standing.correction.id))


def _title(now: Situation, standing: Standing) -> str:
    if standing.correction.title:
        return standing.correction.title
    if standing.found:
        return article_title(now.shelf.profile(*_place(now, standing)))
    text = " ".join(standing.correction.text.split())
    return text if len(text) <= _LONGEST_OPENING else text[: _LONGEST_OPENING - 1] + "…"


def _place(now: Situation, standing: Standing) -> tuple[int, int]:
    """By position, since a document may give two articles one label."""
    assert standing.found
    document = standing.found.document
    ids = (i for i in now.shelf.named(document.name) if now.shelf.edition.documents[i] == document)
    return next(ids), standing.found.position

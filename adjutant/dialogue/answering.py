"""From the question in memory to a reply."""

from dataclasses import replace
from functools import partial

from adjutant.dialogue.answer.quoting import quotation
from adjutant.dialogue.decision import ASK_FROM, Finding
from adjutant.dialogue.highlighting import highlight
from adjutant.dialogue.memory import Asked, Cited, Memory, Offer
from adjutant.dialogue.own_answers import corrected, near_offers
from adjutant.dialogue.passages import article_title
from adjutant.dialogue.replies import OWN, Outcome, answer, prompt, with_status
from adjutant.dialogue.searching import question_of, rejected_for, rejection, weigh_with_status
from adjutant.dialogue.situation import Situation
from adjutant.dialogue.templates import Generated
from adjutant.ranking.candidate import Question
from adjutant.ranking.coverage import idf
from adjutant.ranking.facets import Facet
from adjutant.reply import MOST_OPTIONS
from adjutant.search.query import plain_weights

_MOST_REJECTIONS = 12


def search(now: Situation, asked: Asked, memory: Memory) -> Outcome:
    memory = memory.but(question=asked)
    if own := corrected(now, asked, memory):
        return own
    question, decision, status = weigh_with_status(now, asked, memory)
    if decision.kind == "answer":
        finding = decision.findings[0]
        cited = _cited(now, question, finding)
        marked = highlight(question, quotation(finding.best.profile, cited.clauses), now.questions.parts)
        outcome = answer(now, finding.best.key[:2], cited, memory, marked, status)
    else:
        offers = [*near_offers(now, asked, memory), *_article_offers(now, question, decision.findings, [])]
        if decision.facet:
            outcome = ask_facet(decision.facet, decision.values, memory)
        elif decision.kind == "choose" and offers:
            outcome = prompt("clarify", now.say("choose"), offers, memory, awaiting="choice")
        else:
            message = now.say("no_answer_sample" if now.shelf.sample else "no_answer")
            outcome = prompt("no_answer", message + (now.say("nearest") if offers else ""), offers, memory)
        outcome = with_status(now, outcome, status) if status else outcome
    return replace(outcome[0], confidence=round(decision.confidence, 3)), outcome[1]


def ask_facet(facet: Facet, titles: tuple[str, ...], memory: Memory) -> Outcome:
    offers = [Offer(title=title, does="facet", text=facet.name) for title in titles]
    return prompt("clarify", facet.question, offers, memory, awaiting="facet")


def reject(now: Situation, memory: Memory) -> Outcome:
    """Turn down the last answer, or the articles last offered, and offer what comes next with a generated question."""
    asked = memory.question
    refused = [memory.answered] if memory.answered else [o.cited for o in memory.offers if o.does == "open" and o.cited]
    if asked is None:
        reply, memory = prompt("clarify", now.say("rephrase"), [], memory)
        return replace(reply, rejected=bool(refused)), memory
    rejections = [rejection(now, asked, cited) for cited in refused]
    was_answer = memory.answered is not None
    memory = memory.but(rejected=(*memory.rejected, *rejections)[-_MOST_REJECTIONS:])
    question, decision, _ = weigh_with_status(now, asked, memory)
    offers = _article_offers(now, question, decision.ranked, rejected_for(now, asked, memory))
    generated = next((g for g in generate(now, asked.text, memory) if g.intent == memory.intent), None)
    if generated and was_answer:
        offers.append(Offer(title=generated.text, does="search", text=generated.text))
        message = now.say("rejected_guess" if len(offers) > 1 else "guess", question=generated.text)
        reply, memory = prompt("clarify", message, offers, memory, awaiting="choice", proposal=generated.text)
    elif offers:
        reply, memory = prompt("clarify", now.say("rejected"), offers, memory, awaiting="choice")
    else:
        reply, memory = prompt("no_answer", now.say("nothing_else"), [], memory)
    return replace(reply, rejected=was_answer), memory


def open_cited(now: Situation, cited: Cited, memory: Memory) -> Outcome:
    place = now.shelf.place(cited.document, cited.article)
    if place is None:
        return prompt("no_answer", now.say("gone"), [], memory)
    marked = None
    if memory.question and cited.clauses:
        question = question_of(now, memory.question, memory)
        profile = now.shelf.profile(*place)
        cited = cited.copy(update={"clauses": now.quoter.complete(question.query, profile, cited.clauses)})
        marked = highlight(question, quotation(profile, cited.clauses), now.questions.parts)
    return answer(now, place, cited, memory, marked)


def generate(now: Situation, text: str, memory: Memory) -> list[Generated]:
    rarity = partial(idf, now.shelf.index.search(plain_weights(text), 1))
    return now.templates.generate(text, memory.entities, rarity)


def _cited(now: Situation, question: Question, finding: Finding) -> Cited:
    document, article = finding.best.citation
    return Cited(document=document, article=article, clauses=now.quoter.choose(question, finding.clauses))


def _worth_offering(findings: list[Finding]) -> list[Finding]:
    """A remote chance is worth a button; an unlikely article that has next to none of the words is not."""
    likely = [f for f in findings if f.chance >= 0.2 or f.best.evidence.get("all_words", 1.0) >= 0.2]
    # Several articles may share what is, together, a good chance.
    return likely or [f for f in findings if f.chance > 0 and sum(each.chance for each in findings) >= ASK_FROM]


def _article_offers(now: Situation, question: Question, findings: list[Finding], rejected: list[Cited]) -> list[Offer]:
    """Another clause of an article that was turned down is named by its own words."""
    seen = {(cited.document, cited.article) for cited in rejected if cited.document != OWN}
    offers = []
    for finding in _worth_offering(findings)[:MOST_OPTIONS]:
        best = finding.best
        again = best.citation in seen
        cited = _cited(now, question, finding)
        offers.append(
            Offer(title=article_title(best.profile, best.key.clause if again else None), does="open", cited=cited)
        )
    return offers

"""Putting a reply together with the memory that goes with it."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from adjutant.dialogue.memory import Cited, Memory, Offer
from adjutant.dialogue.passages import as_text, onward_offers, passage
from adjutant.dialogue.situation import Situation
from adjutant.library.clauses import Span
from adjutant.reply import MOST_OPTIONS, Kind, Option, Passage, Reply

Outcome = tuple[Reply, Memory]
# The "document" of an answer that a clerk wrote, in memory.
OWN = ""


def chat(message: str, memory: Memory) -> Outcome:
    """Small talk leaves the conversation, and what is on offer, as it was."""
    return Reply.plain("chat", message), memory


def prompt(kind: Kind, message: str, offers: Sequence[Offer], memory: Memory, **remember: Any) -> Outcome:
    """A reply with no passage. Its options are numbered in the text, so that a number chooses one."""
    offers = _distinct(offers)
    text = "\n".join([message, *(f"{i}. {offer.title}" for i, offer in enumerate(offers, 1))])
    memory = memory.but(**{"offers": offers, "answered": None, "awaiting": None, "proposal": None} | remember)
    return _about(Reply(kind, text, message, options=tuple(offer.option for offer in offers)), memory), memory


def answer(
    now: Situation,
    place: tuple[int, int],
    cited: Cited,
    memory: Memory,
    highlight: Span | None = None,
    status: str = "",
) -> Outcome:
    """`status` names the facet whose remembered value was applied."""
    shown = passage(now.shelf, place, cited, highlight, now.say)
    offers = onward_offers(now.shelf, place, shown, memory.question.text if memory.question else shown.text, now.say)
    return _answer(now, shown, cited, offers, memory, status)


def own_answer(now: Situation, correction_id: int, title: str, text: str, memory: Memory, status: str) -> Outcome:
    shown = Passage(now.say("own_document"), title, text, notice=now.say("own_notice"), own=True)
    return _answer(now, shown, Cited(document=OWN, article=str(correction_id)), [], memory, status)


def with_status(now: Situation, outcome: Outcome, facet: str) -> Outcome:
    status = now.say("or").join(outcome[1].status[facet])
    reply, memory = prefaced(now.say("status_applied", status=status), outcome)
    return replace(reply, status=status), memory


def prefaced(line: str, outcome: Outcome) -> Outcome:
    reply, memory = outcome
    return replace(reply, text=f"{line}\n{reply.text}", message=f"{line}\n{reply.message}".strip()), memory


def _answer(now: Situation, shown: Passage, cited: Cited, onward: list[Offer], memory: Memory, status: str) -> Outcome:
    change = [Offer(title=now.say("change_status"), does="change", text=status)] if status else []
    offers = _distinct([Offer(title=now.say("reject"), does="reject", cited=cited), *change, *onward])
    memory = memory.but(offers=offers, answered=cited, awaiting=None, proposal=None)
    options = tuple(_option(offer, cited) for offer in offers)
    outcome = _about(Reply("answer", as_text(shown, now.say), passages=(shown,), options=options), memory), memory
    return with_status(now, outcome, status) if status else outcome


def _option(offer: Offer, shown: Cited) -> Option:
    whole = offer.does == "open" and offer.cited and offer.cited.place == (shown.document, shown.article, -1)
    return replace(offer.option, role="reject" if offer.does == "reject" else "whole" if whole else None)


def _about(reply: Reply, memory: Memory) -> Reply:
    question = memory.question.text if memory.question else None
    return replace(reply, intent=memory.intent, entities=memory.entities, question=question)


def _distinct(offers: Sequence[Offer]) -> tuple[Offer, ...]:
    firsts: dict[str, Offer] = {}
    for offer in offers:
        firsts.setdefault(offer.title, offer)
    return tuple(firsts.values())[:MOST_OPTIONS]

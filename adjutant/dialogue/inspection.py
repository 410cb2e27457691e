"""What web chat and the console ask of the assistant besides replies."""

from itertools import islice
from typing import Any, TypedDict

from adjutant.dialogue.assistant import Assistant
from adjutant.dialogue.memory import Memory
from adjutant.reply import MOST_OPTIONS
from adjutant.search.snapshot import Snapshot

_SHOWN = 8


def starters(assistant: Assistant) -> dict[str, Any]:
    """Questions to begin with: the project's own for the documents that are there, then the library's."""
    snapshot, say = assistant.snapshot(), assistant.say
    written = [row["question"] for row in say["starters"] if snapshot.named(row["document"])]
    found = (_starter(snapshot, document_id) for document_id in snapshot.edition.documents)
    questions = list(dict.fromkeys([*written, *islice(found, MOST_OPTIONS)]))[:MOST_OPTIONS]
    greeting = say("greet") + (f"\n{say('sample')}" if snapshot.sample else "")
    return {"title": say("title"), "greeting": greeting, "questions": questions, "change_status": say("change_status")}


class NextMessage(TypedDict):
    """A message, or an option's payload, with the `memory` that explaining the one before it gave."""

    text: str
    memory: dict[str, Any]


def explain(assistant: Assistant, text: str | NextMessage) -> dict[str, Any]:
    """The reply to a message, how its question is understood, and how each stage ranks for that question alone.

    The memory travels inside `text`, since that is all that projects' own actions/service.py passes on.
    """
    said, before = (text, Memory()) if isinstance(text, str) else (text["text"], Memory.from_slots(text["memory"]))
    reply, after = assistant.hear(said, before)
    # An option or a follow-up says little by itself, so what is explained is the question that it led to.
    question = said if isinstance(text, str) else reply.question
    return {"reply": reply.as_json(), "memory": after.as_slots(), "explained": question} | (
        _reading(assistant, question) if question else {"stages": []}
    )


def _reading(assistant: Assistant, text: str) -> dict[str, Any]:
    parse, search = assistant.parse(text), assistant.search(text)
    stages = [
        {
            "name": stage.title,
            "candidates": [
                {"document": c.citation[0], "article": c.citation[1], "text": c.text, "score": round(c.score, 3)}
                for c in candidates[:_SHOWN]
            ],
        }
        for stage, candidates in assistant.pipeline.steps(search)
        if stage.title
    ]
    return {
        "intent": parse.intent,
        "confidence": max(parse.intents.values(), default=0.0),
        "entities": [{"type": entity.type, "text": entity.text} for entity in parse.entities],
        "expansions": [word for expansion in search.question.query.expansions for word in expansion.words],
        "stages": stages,
    }


def _starter(snapshot: Snapshot, document_id: int) -> str:
    """From the middle of a document, past its purpose and definitions."""
    profile = snapshot.profile(document_id, len(snapshot.articles(document_id)) // 2)
    if profile.gist and profile.gist.questions:
        return profile.gist.questions[0]
    label = profile.article.label
    return label if label.endswith(("？", "?")) else f"{profile.document.name} {label}"

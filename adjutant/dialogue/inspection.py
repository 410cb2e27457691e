"""What web chat and the console ask of the assistant besides replies."""

from itertools import islice
from typing import Any

from adjutant.dialogue.assistant import Assistant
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


def explain(assistant: Assistant, text: str) -> dict[str, Any]:
    """How a question is understood, and how each stage ranks for it."""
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
        "reply": assistant.hear(text)[0].as_json(),
    }


def _starter(snapshot: Snapshot, document_id: int) -> str:
    """From the middle of a document, past its purpose and definitions."""
    profile = snapshot.profile(document_id, len(snapshot.edition.articles(document_id)) // 2)
    if profile.gist and profile.gist.questions:
        return profile.gist.questions[0]
    label = profile.article.label
    return label if label.endswith(("？", "?")) else f"{profile.document.name} {label}"

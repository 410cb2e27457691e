"""What web chat and the console ask of the assistant besides replies."""

from itertools import islice
from typing import Any

from adjutant.dialogue.assistant import Assistant
from adjutant.dialogue.followups import Completed
from adjutant.reply import MOST_CHARACTERS, MOST_OPTIONS
from adjutant.search.shelf import Shelf

_SHOWN = 8


def starters(assistant: Assistant) -> dict[str, Any]:
    """Questions to begin with: the project's own for the documents that are there, then the library's."""
    now = assistant.situation()
    written = [row["question"] for row in now.say["starters"] if now.shelf.named(row["document"])]
    found = (_starter(now.shelf, document_id) for document_id in now.shelf.edition.documents)
    questions = list(dict.fromkeys([*written, *islice(found, MOST_OPTIONS)]))[:MOST_OPTIONS]
    greeting = now.say("greet") + (f"\n{now.say('sample')}" if now.shelf.sample else "")
    return {"title": now.say("title"), "greeting": greeting, "questions": questions}


def explain(assistant: Assistant, text: str) -> dict[str, Any]:
    now, parse = assistant.situation(), assistant.parse(text)
    question = now.questions.question(Completed(text[:MOST_CHARACTERS]), parse)
    stages = [
        {
            "name": name,
            "candidates": [
                {"document": c.citation[0], "article": c.citation[1], "text": c.text, "score": round(c.score, 3)}
                for c in candidates[:_SHOWN]
            ],
        }
        for name, candidates in now.recipe.stages(now.shelf, question, lambda _: True)
    ]
    return {
        "intent": parse.intent,
        "confidence": max(parse.intents.values(), default=0.0),
        "entities": [{"type": entity.type, "text": entity.text} for entity in parse.entities],
        "expansions": [word for expansion in now.questions.query(parse.text).expansions for word in expansion.words],
        "stages": stages,
        "reply": assistant.hear(text)[0].as_json(),
    }


def _starter(shelf: Shelf, document_id: int) -> str:
    """From the middle of a document, past its purpose and definitions."""
    profile = shelf.profile(document_id, len(shelf.edition.articles(document_id)) // 2)
    if profile.gist and profile.gist.questions:
        return profile.gist.questions[0]
    label = profile.article.label
    return label if label.endswith(("？", "?")) else f"{profile.document.name} {label}"

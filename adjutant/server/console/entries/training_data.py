"""The unit's entries as Rasa training data and as ranking questions."""

import json
from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import yaml

from adjutant.library import clauses
from adjutant.library.entries.anchors import Successor
from adjutant.library.entries.entry import Entry
from adjutant.server.console.entries.editing import Editor
from adjutant.understanding.parse import QUESTION_INTENTS

Parse = Mapping[str, Any]  # Rasa's
_HEADER = "# The console's entries. Intents and entities are model-labelled: check them before training.\n"
# Rasa reads brackets as labels, ${NAME} as a variable of its environment, and a leading slash as an intent.
_INERT = str.maketrans("[]{}/", "［］｛｝／")


class _Dumper(yaml.SafeDumper):
    def represent_scalar(self, tag: str, value: str, style: str | None = None) -> yaml.ScalarNode:
        return super().represent_scalar(tag, value, "|" if "\n" in value else style)


@dataclass(frozen=True)
class Example:
    """A wording with its audience in it, and the articles that answer it."""

    question: str
    articles: list[Successor]


def examples(editor: Editor) -> list[Example]:
    """Of the stored entries that are in force."""
    live = (standing for standing in editor.standings() if standing.fate is None and standing.entry.id > 0)
    return [Example(editor.as_asked(s.entry, asking.text), s.articles) for s in live for asking in s.askings]


def example_text(text: str) -> str:
    """One line that Rasa reads as nothing but text."""
    return "".join(filter(str.isprintable, " ".join(text.split()))).translate(_INERT)


def nlu_yaml(parsed: Sequence[tuple[Example, Parse]], slang: Sequence[Entry]) -> str:
    """Each parse is of its question's `example_text`. Slang becomes synonyms."""
    blocks: dict[tuple[str, str], list[str]] = defaultdict(list)
    for _, parse in parsed:
        blocks["intent", _intent(parse)].append(_labelled(parse))
    for entry in slang:
        blocks["synonym", example_text(entry.text).partition(" ")[0]].append(example_text(entry.title))
    nlu = [{key: name, "examples": "".join(f"- {line}\n" for line in lines)} for (key, name), lines in blocks.items()]
    return _HEADER + yaml.dump({"version": "3.1", "nlu": nlu}, Dumper=_Dumper, allow_unicode=True, sort_keys=False)


def ranking_questions(parsed: Sequence[tuple[Example, Parse]]) -> str:
    """single.jsonl. Where no clause was named, `answer` is empty, which any quotation of the article meets."""
    rows = (
        {
            "question": example.question,
            "intent": _intent(parse),
            "style": "lay",
            "gold": list(map(_gold, example.articles)),
        }
        for example, parse in parsed
        if example.articles
    )
    return "".join(json.dumps(row, ensure_ascii=False) + "\n" for row in rows)


def _gold(found: Successor) -> dict[str, str]:
    answer = _own_words(found.quoted) if found.clauses else ""
    return {"document": found.document.name, "article": found.article.label, "answer": answer}


def _own_words(quoted: str) -> str:
    """A quoted clause without its lead-in and its proviso."""
    return next((quoted[slice(*clause.own)] for clause in reversed(clauses.split(quoted))), "")


def _intent(parse: Parse) -> str:
    """A clerk has answered it, so it is a question, whatever else the classifier prefers."""
    ranked = (intent["name"] for intent in parse.get("intent_ranking", ()))
    return next((name for name in ranked if name in QUESTION_INTENTS), "what")


def _labelled(parse: Parse) -> str:
    text, line, done = parse["text"], "", 0
    for entity in sorted(parse["entities"], key=lambda entity: entity["start"]):
        if entity["start"] >= done:
            line += f"{text[done : entity['start']]}[{text[entity['start'] : entity['end']]}]({entity['entity']})"
            done = entity["end"]
    return str(line + text[done:])

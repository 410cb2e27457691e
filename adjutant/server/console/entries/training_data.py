"""A clerk's corrections as Rasa training data and as ranking questions."""

import json
from collections import defaultdict
from collections.abc import Mapping
from typing import Any

import yaml

from adjutant.library import clauses
from adjutant.library.corrections.store import Correction

Parse = Mapping[str, Any]  # Rasa's
_QUESTION_INTENTS = ("who", "where", "when", "what")
_HEADER = "# The console's corrections. Intents and entities are model-labelled: check them before training.\n"
# Rasa reads brackets as labels, ${NAME} as a variable of its environment, and a leading slash as an intent.
_INERT = str.maketrans("[]{}/", "［］｛｝／")


class _Dumper(yaml.SafeDumper):
    def represent_scalar(self, tag: str, value: str, style: str | None = None) -> yaml.ScalarNode:
        return super().represent_scalar(tag, value, "|" if "\n" in value else style)


def example_text(text: str) -> str:
    """One line that Rasa reads as nothing but text."""
    return "".join(filter(str.isprintable, " ".join(text.split()))).translate(_INERT)


def nlu_yaml(corrections: list[Correction], parses: Mapping[int, Parse]) -> str:
    """`parses` are of each question's `example_text`, by its correction's id. The glossary's words become synonyms."""
    blocks: dict[tuple[str, str], list[str]] = defaultdict(list)
    for correction in corrections:
        if correction.kind == "glossary":
            blocks["synonym", example_text(correction.text).partition(" ")[0]].append(example_text(correction.question))
        else:
            blocks["intent", _intent(parses[correction.id])].append(_labelled(parses[correction.id]))
    nlu = [{key: name, "examples": "".join(f"- {line}\n" for line in lines)} for (key, name), lines in blocks.items()]
    return _HEADER + yaml.dump({"version": "3.1", "nlu": nlu}, Dumper=_Dumper, allow_unicode=True, sort_keys=False)


def ranking_questions(corrections: list[Correction], parses: Mapping[int, Parse]) -> str:
    """single.jsonl. Where no clause was named, `answer` is empty, which any quotation of the article meets."""
    rows = (
        {
            "question": c.question,
            "intent": _intent(parses[c.id]),
            "style": "lay",
            "gold": [{"document": c.document, "article": c.article, "answer": _own_words(c.text)}],
        }
        for c in corrections
        if c.kind == "article"
    )
    return "".join(json.dumps(row, ensure_ascii=False) + "\n" for row in rows)


def _own_words(quoted: str) -> str:
    """A quoted clause without its lead-in and its proviso."""
    return next((quoted[slice(*clause.own)] for clause in reversed(clauses.split(quoted))), "")


def _intent(parse: Parse) -> str:
    """A clerk has answered it, so it is a question, whatever else the classifier prefers."""
    ranked = (intent["name"] for intent in parse.get("intent_ranking", ()))
    return next((name for name in ranked if name in _QUESTION_INTENTS), "what")


def _labelled(parse: Parse) -> str:
    text, line, done = parse["text"], "", 0
    for entity in sorted(parse["entities"], key=lambda entity: entity["start"]):
        if entity["start"] >= done:
            line += f"{text[done : entity['start']]}[{text[entity['start'] : entity['end']]}]({entity['entity']})"
            done = entity["end"]
    return str(line + text[done:])

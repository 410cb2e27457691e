"""Training examples, read from a project's Rasa NLU files without Rasa."""

import json
import re
from collections.abc import Collection, Iterable, Iterator, Mapping
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from adjutant.datafiles import STARTER, extends_adjutant, inherited_yaml, read_yaml
from adjutant.derived import derived, file_stamps
from adjutant.errors import AdjutantError
from adjutant.settings import BUNDLED_PROJECT
from adjutant.understanding.parse import Entity

_NLU_KEY = re.compile(rb"^(?:\xef\xbb\xbf)?nlu:", re.MULTILINE)
_LABEL = re.compile(r"\[(?P<text>[^\]]+?)\](?:\((?P<type>[^:)]+?)(?::[^)]+)?\)|(?P<json>\{[^}]+?\}|\[.*?\]))")


@dataclass(frozen=True)
class Example:
    """A labelled sentence for the entity and intent models to learn from."""

    text: str
    intent: str
    entities: tuple[Entity, ...] = ()
    intent_only: bool = False  # its entities are not labelled, so their absence says nothing


def is_intent_only(metadata: object) -> bool:
    """Whether a block of examples has `metadata: {intent_only: true}`."""
    return isinstance(metadata, dict) and metadata.get("intent_only") is True


def labelled(examples: Iterable[Example]) -> list[Example]:
    """Those that the entity model can learn from."""
    return [example for example in examples if not example.intent_only]


def canonical(examples: Iterable[Example]) -> list[Example]:
    """Without repeats and in one order, so that the same examples give the same model, whoever read them."""
    return sorted(set(examples), key=repr)


def read_examples(data: Path) -> list[Example]:
    examples: list[Example] = []
    for path in data.rglob("*.y*ml"):
        if _NLU_KEY.search(path.read_bytes()):
            try:
                examples += _examples_in(read_yaml(path))
            except (AttributeError, KeyError, TypeError, ValueError) as error:
                raise AdjutantError(
                    f"{path} is not Rasa NLU data ({error!r}). Run `rasa data validate` to find the place."
                ) from error
    if extends_adjutant(data.parent):
        examples += inherited_examples({example.text for example in examples})
    return canonical(examples)


def example_texts(data: Path) -> list[str]:
    return derived(
        "examples", file_stamps(example_files(data)), lambda: [example.text for example in read_examples(data)]
    )


def example_files(data: Path) -> list[Path]:
    """Every file that the examples of this data folder may depend on."""
    folders = dict.fromkeys([data, BUNDLED_PROJECT / "data", STARTER])
    return [data.parent / "config.yml", *(path for folder in folders for path in sorted(folder.rglob("*.y*ml")))]


def inherited_examples(own: Collection[str] = ()) -> list[Example]:
    """Adjutant's examples from no particular field, without any text that the project labels itself."""
    files = [read_yaml(STARTER / "questions.yml"), *(inherited_yaml(f"data/nlu/{n}.yml") for n in ("chat", "service"))]
    return [example for file in files for example in _examples_in(file) if example.text not in own]


def _examples_in(file: Mapping[str, Any]) -> Iterator[Example]:
    for block in file["nlu"] or ():
        if "intent" in block:
            listed = block.get("examples") or ""
            if isinstance(listed, str):
                lines = [line[1:] for line in listed.splitlines() if line.startswith("-")]
            else:
                lines = [item["text"] for item in listed]
            intent, intent_only = str(block["intent"]).partition("/")[0], is_intent_only(block.get("metadata"))
            yield from (replace(parse_example(line.strip("\n\r "), intent), intent_only=intent_only) for line in lines)


def parse_example(line: str, intent: str) -> Example:
    """A line in Rasa's notation: [台北](station) or [台北]{"entity": "station", "role": "origin"}."""
    text = ""
    entities = []
    done = 0
    for match in _LABEL.finditer(line):
        text += line[done : match.start()] + match["text"]
        done = match.end()
        labels = json.loads(match["json"]) if match["json"] else {"entity": match["type"]}
        for label in labels if isinstance(labels, list) else [labels]:
            start = len(text) - len(match["text"])
            entities.append(Entity(label["entity"], match["text"], start, len(text), role=label.get("role")))
    return Example(text + line[done:], intent, tuple(entities))

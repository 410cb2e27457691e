import json
import re
import shutil
import subprocess
import sys

import pytest

from adjutant.library.document import Contents, Document
from adjutant.library.store import Library
from adjutant.storage.database import open_database
from adjutant.understanding.model import load_understanding
from tests.support import ROOT

pytestmark = pytest.mark.slow

COMPONENTS = {"ChineseTokenizer", "CrfEntityExtractor", "SvmIntentClassifier"}
PARSE = """
import asyncio, json, sys
from rasa.core.agent import Agent
agent = Agent.load("models")
for line in sys.stdin:
    print(json.dumps(asyncio.run(agent.parse_message(json.loads(line)))), flush=True)
"""


def trained(output):
    return set(re.findall(r"Finished training component '(\w+)'", output))


def exports(settings):
    return set((settings.home / "understanding").glob("*.json.gz"))


def test_a_change_to_the_lexicon_or_the_engine_retrains(travel, rasa):
    # The working folder comes first on the path, so this copy is the engine that Rasa runs.
    engine = shutil.copytree(ROOT / "adjutant", travel.project / "adjutant", ignore=shutil.ignore_patterns("*.pyc"))
    output = rasa("train", "nlu")
    assert trained(output) == COMPONENTS
    assert "does not include an entity extractor" not in output
    assert trained(rasa("train", "nlu")) == set()
    assert len(exports(travel)) == 2

    with (travel.data / "lexicon/dictionary.yml").open("a", encoding="utf-8") as file:
        file.write("date: [大後天]\n")
    assert trained(rasa("train", "nlu")) == COMPONENTS
    assert len(exports(travel)) == 4

    with (engine / "text/normalise.py").open("a") as file:
        file.write("CHANGED = True\n")
    assert trained(rasa("train", "nlu")) == COMPONENTS
    assert len(exports(travel)) == 6


def test_rasa_tests_the_components_and_opens_no_library_without_documents(travel, rasa):
    rasa("train", "nlu")
    rasa("test", "nlu", "--no-plot")
    results = travel.project / "results"
    assert json.loads((results / "intent_report.json").read_text())["accuracy"] == 1
    assert json.loads((results / "CrfEntityExtractor_report.json").read_text())["micro avg"]["f1-score"] == 1
    assert {path.name for path in travel.home.iterdir()} - {"derived"} == {"understanding"}


def test_rasa_parses_as_the_engine_does_and_sees_an_import_at_once(travel, rasa):
    domain = travel.project / "domain.yml"
    domain.write_text(domain.read_text().replace("[date,", "[document, date,"))
    rasa("train", "nlu")
    from_rasa = exports(travel)
    expected = load_understanding(travel).parse(text := "🚄从 台北到左營的旅客須知")
    assert exports(travel) == from_rasa

    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
    with subprocess.Popen([sys.executable, "-c", PARSE], cwd=travel.project, **pipes) as process:

        def parse(text):
            print(json.dumps(text), file=process.stdin, flush=True)
            return json.loads(next(line for line in process.stdout if line.startswith("{")))  # Rasa logs there too

        parsed = parse(text)
        assert {intent["name"]: intent["confidence"] for intent in parsed["intent_ranking"]} == expected.intents
        assert [(e["value"], e["start"], e["confidence_entity"], e["role"]) for e in parsed["entities"]] == [
            (e.text, e.start, e.confidence, e.role) for e in expected.entities
        ]
        assert [parse(nothing)["intent"]["name"] for nothing in ("👍", "")] == [None, None]

        library = Library(open_database(travel))
        stored = library.store(Contents(Document("旅客須知", "notes.txt"), ()))
        library.publish(library.draft(library.edition(), [stored]))
        assert [(e["entity"], e["value"]) for e in parse(text)["entities"]][2:] == [("document", "旅客須知")]

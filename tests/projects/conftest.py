import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
import yaml

from adjutant.server.rasa.fingerprint import fingerprint
from tests.channels.stand_ins import Line
from tests.projects.guide import START, TRAIN_AND_TEST, write_listings
from tests.running import MODELS, Server, share_models
from tests.web.conftest import browser, new_page  # noqa: F401

# Beyond the guide: a story of two turns, quick replies, an intent that is heard in a pause, and a form that
# wants an entity.
STORY = """
stories:
  - story: a survey is answered
    steps:
      - intent: survey
      - action: utter_survey
      - intent: affirm
      - action: utter_survey_thanks
rules:
  - rule: ask for an address
    steps: [intent: deliver, action: address_form, active_loop: address_form]
"""
MORE = {
    "intents": ["survey", "deliver"],
    "entities": ["address"],
    "slots": {
        "address": {
            "type": "text",
            "influence_conversation": False,
            "mappings": [{"type": "from_entity", "entity": "address"}],
        }
    },
    "forms": {"address_form": {"required_slots": ["address"]}},
    "responses": {
        "utter_ask_address": [{"text": "寄到哪裡？"}],
        "utter_survey": [{"text": "滿意嗎？", "quick_replies": [{"title": "重來", "payload": "/restart"}]}],
        "utter_survey_thanks": [{"text": "謝謝你的意見。"}],
    },
}


@pytest.fixture(scope="module")
def project(tmp_path_factory):
    """The guide's project, trained and tested by the guide's commands. Gives the options for running more of them."""
    parent = tmp_path_factory.mktemp("guide")
    folder = parent / "counter"
    # With a HOME of its own, Rasa writes nothing into the user's global settings.
    env = {name: value for name, value in os.environ.items() if name != "PYTHONPATH"} | {"HOME": str(parent)}
    env |= {"PATH": f"{Path(sys.executable).parent}:{env['PATH']}", "ADJUTANT_RERANKER": "off"}
    env["ADJUTANT_TURN_TIMEOUT"] = env["RASA_SHELL_STREAM_READING_TIMEOUT_IN_SECONDS"] = "120"
    subprocess.run(["sh", "-ec", START], cwd=parent, env=env, check=True)
    write_listings(folder)
    domain = yaml.safe_load((folder / "domain.yml").read_text())
    domain |= {key: domain[key] + more if isinstance(more, list) else domain[key] | more for key, more in MORE.items()}
    (folder / "domain.yml").write_text(yaml.safe_dump(domain, allow_unicode=True))
    (folder / "data" / "stories.yml").write_text(STORY)
    config = (folder / "config.yml").read_text().replace("[name, phone]", "[name, phone, address]")
    (folder / "config.yml").write_text(f"{config}intents_while_paused: [resume]\n")
    share_models(folder / "home")
    options = {"cwd": folder, "env": env | {"ADJUTANT_HOME": str(folder / "home")}}
    subprocess.run(["sh", "-ec", TRAIN_AND_TEST], check=True, **options)
    return options


@pytest.fixture(scope="module")
def stand_in():
    with Line() as line:
        yield line


@pytest.fixture(scope="module")
def served(project, stand_in):
    """`adjutant serve`, on the model that `rasa train` made, so that it need not train again."""
    folder = project["cwd"]
    (model,) = (folder / "models").iterdir()
    (MODELS / "rasa" / "adjutant").mkdir(parents=True, exist_ok=True)
    placed = shutil.copy(model, MODELS / "rasa" / "adjutant" / f"{fingerprint(folder)}.tar.gz")
    line = {"CHANNEL_SECRET": stand_in.SECRET, "CHANNEL_ACCESS_TOKEN": stand_in.TOKEN, "API_URL": stand_in.url}
    env = {f"ADJUTANT_LINE_{name}": value for name, value in line.items()}
    env |= {"ADJUTANT_CHANNELS": "line", "ADJUTANT_RERANKER": "off"}
    with Server(folder / "home", folder, env, public=True, arguments=["--enable-api"]) as server:
        yield server
    Path(placed).unlink(missing_ok=True)


@pytest.fixture
def counter(served):
    """The shared server, started again if an earlier test has stopped it."""
    return served if served.process.poll() is None else served.start()

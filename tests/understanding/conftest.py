import os
import shutil
import subprocess
import sys

import pytest

from adjutant.settings import Settings
from adjutant.understanding.model import load_understanding
from tests.support import ROOT

TRAVEL = """\
version: "3.1"
nlu:
- intent: book
  examples: |
    - 我要從[台北]{"entity": "station", "role": "origin"}到[左營]{"entity": "station", "role": "destination"}
    - 從[台中]{"entity": "station", "role": "origin"}到[台北]{"entity": "station", "role": "destination"}一張
    - 訂[明天](date)從[左營]{"entity": "station", "role": "origin"}出發的票
    - [後天](date:day_after)到[台中]{"entity": "station", "role": "destination"}
    - 買票到[新竹]{"entity": "station", "role": "destination"}
    - 從[新竹]{"entity": "station", "role": "origin"}上車
- intent: cancel
  examples:
  - text: |
      取消訂位
  - text: 退掉[明天](date)的票
  - text: 幫我取消
- synonym: 左營
  examples: |
    - 高雄
"""


@pytest.fixture(scope="session")
def understanding(tmp_path_factory):
    return load_understanding(Settings(home=tmp_path_factory.mktemp("understanding"), project=ROOT))


@pytest.fixture
def travel(settings, tmp_path):
    """A small project of another field, on the same components."""
    project = tmp_path / "travel"
    (project / "data" / "lexicon").mkdir(parents=True)
    shutil.copytree(ROOT / "components", project / "components", ignore=shutil.ignore_patterns("__pycache__"))
    files = {
        "data/nlu.yml": TRAVEL,
        "data/lexicon/dictionary.yml": "station: [台北, 新竹, 台中, 嘉義, 左營]\n",
        "domain.yml": 'version: "3.1"\nintents: [book, cancel]\n'
        "entities: [date, {station: {roles: [origin, destination]}}]\n",
        "config.yml": "recipe: default.v1\nassistant_id: travel\nlanguage: zh\npipeline:\n"
        "  - name: components.tokenizer.ChineseTokenizer\n    segmenter: jieba\n"
        "  - name: components.entity_extractor.CrfEntityExtractor\n"
        "  - name: components.intent_classifier.SvmIntentClassifier\n",
    }
    for name, text in files.items():
        (project / name).write_text(text, "utf-8")
    return Settings.load(project)


@pytest.fixture
def rasa(travel):
    """Runs a plain `rasa` command in that project, and gives all that it printed."""

    def run(*arguments):
        command = [sys.executable, "-m", "rasa", *arguments]
        env = os.environ | {"RASA_CACHE_DIRECTORY": str(travel.project / ".rasa")}
        result = subprocess.run(command, cwd=travel.project, env=env, capture_output=True, text=True)
        assert result.returncode == 0, result.stderr
        return result.stdout + result.stderr

    return run

import os
import re
import subprocess
import sys
from pathlib import Path

import pytest

from adjutant.datafiles import inherited_text
from adjutant.understanding.examples import inherited_examples
from tests.loopback import serving
from tests.running import Server, share_models
from tests.support import ROOT, adjutant

pytestmark = pytest.mark.slow

MILITARY = re.compile("[軍兵槍砲艦]|(?<!拘)役|國防|部隊|[長副士教]官|[班排連營]長|教召|作戰|weapon")


def test_a_new_project_is_neutral_and_overwrites_nothing(settings, tmp_path):
    project = tmp_path / "new"
    assert adjutant("init", project).returncode == 0
    data = [path for path in project.rglob("*") if path.suffix in (".yml", ".md", ".jsonl", ".json", ".txt")]
    # 打槍 is slang for turning someone down, which the patterns for distress must pass over.
    found = {path.name: MILITARY.findall(path.read_text("utf-8").replace("[槍回", "")) for path in data}
    bundled = [path for folder in ("", "lexicon", "models") for path in (ROOT / "data" / folder).glob("*.*")]
    inherited = [path for path in bundled if not (project / path.relative_to(ROOT)).exists()]
    inherited += [ROOT / name for name in ("config.yml", "domain.yml", "data/wording.yml")]
    for name in (str(path.relative_to(ROOT)) for path in inherited):
        found[name] = MILITARY.findall(inherited_text(name).replace("[槍回", ""))
    found["examples"] = MILITARY.findall(str(inherited_examples()))
    assert "wording.yml" in found and not any(found.values()), found
    (project / "domain.yml").write_text("mine")
    assert "not empty" in adjutant("init", project).stderr
    assert (project / "domain.yml").read_text() == "mine"


def test_the_engines_source_names_no_field():
    sources = [path for folder in ("adjutant", "actions", "components") for path in (ROOT / folder).rglob("*.py")]
    assert sources
    assert {str(path): found for path in sources if (found := MILITARY.findall(path.read_text("utf-8")))} == {}


def test_a_new_project_answers_from_its_sample_and_cares(settings, tmp_path):
    share_models(settings.home)
    adjutant("init", tmp_path / "new")
    assert "總務室" in adjutant("ask", "識別證掉了去哪裡補發", cwd=tmp_path / "new").stdout
    assert "1925" in adjutant("ask", "我被同事霸凌", cwd=tmp_path / "new").stdout


def test_the_guide(outside, tmp_path):
    guide = (ROOT / "docs" / "another-field.md").read_text("utf-8")
    script = "".join(re.findall(r"```sh\n(.*?)```", guide, re.DOTALL))
    # The one departure from the guide, so that models are not trained and converted on every run.
    share_models(tmp_path / "shared")
    script = script.replace("adjutant import", f'mkdir home; cp -P "{tmp_path}/shared/models" home; adjutant import')

    def ministry(method, path, headers, body):
        return 200, {}, (outside / "regulations" / f"Ch{path.split('/')[2]}.json.zip").read_bytes()

    with serving(ministry) as url:
        env = os.environ | {"ADJUTANT_MOJ_URL": url, "PATH": f"{Path(sys.executable).parent}:{os.environ['PATH']}"}
        run = subprocess.run(["sh", "-ec", script], cwd=tmp_path, env=env, capture_output=True, text=True)
    assert run.returncode == 0, run.stderr
    assert "《勞工請假規則》第 2 條" in run.stdout
    with Server(tmp_path / "labour" / "home", tmp_path / "labour") as server:
        passage = server.say("勞工結婚有幾天婚假")["passages"][0]
    assert (passage["document"], passage["article"]) == ("勞工請假規則", "第 2 條")

import shutil
import subprocess
import sys

import pytest

from tests.support import ROOT


@pytest.fixture(scope="module")
def checkout(tmp_path_factory):
    folder = tmp_path_factory.mktemp("checkout")
    for name in ("adjutant", "components", "data"):
        shutil.copytree(ROOT / name, folder / name, ignore=shutil.ignore_patterns("__pycache__"))
    for name in ("config.yml", "domain.yml"):
        shutil.copy(ROOT / name, folder)
    return folder


def fingerprint_in(folder):
    code = "from pathlib import Path; from adjutant.server.fingerprint import *; print(fingerprint(Path.cwd()))"
    return subprocess.run([sys.executable, "-c", code], cwd=folder, capture_output=True, check=True).stdout


@pytest.mark.parametrize(
    ("file", "retrains"),
    [
        ("config.yml", True),
        ("domain.yml", True),
        ("data/nlu/who.yml", True),
        ("data/lexicon/dictionary.yml", True),
        ("components/tokenizer.py", True),
        ("adjutant/text/numerals.py", True),
        ("adjutant/server/gate.py", False),
    ],
)
def test_a_change_retrains_exactly_when_the_model_depends_on_it(checkout, file, retrains):
    before = fingerprint_in(checkout)
    with (checkout / file).open("a") as changed:
        changed.write("\n# changed\n")
    assert (fingerprint_in(checkout) != before) == retrains

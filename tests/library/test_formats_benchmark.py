import subprocess
import sys

from tests.library.making import exported, law, written
from tests.support import ROOT


def test_a_failure_of_libreoffice_is_named(tmp_path, monkeypatch):
    written(tmp_path / "soffice", "#!/bin/sh\necho no Writer >&2").chmod(0o700)
    monkeypatch.setenv("PATH", str(tmp_path), prepend=":")
    export = exported(tmp_path / "a.json", [law("甲法", [("第 1 條", "甲。")])])
    run = subprocess.run([sys.executable, "-m", "benchmarks.formats", export], cwd=ROOT, capture_output=True, text=True)
    assert run.returncode == 1 and "no Writer" in run.stderr and "Traceback" not in run.stderr

"""Setting up on machines as they are: with no Python 3.10, within a quota of cores, and from .env."""

import os
import shutil
import subprocess
import sys

import pytest

from adjutant.datafiles import read_yaml
from tests.support import ROOT, need

UV = ROOT / ".tools" / "bin" / "uv"


def python_found(tmp_path, **programs):
    """On a machine that has only these programs, and on which uv may download nothing."""
    need(UV.exists(), "make setup")
    for folder in ("scripts", ".tools/bin", "path"):
        (tmp_path / folder).mkdir(parents=True)
    shutil.copy(ROOT / "scripts" / "python.sh", tmp_path / "scripts")
    (tmp_path / ".tools" / "bin" / "uv").symlink_to(UV)
    for name in ("bash", "dirname", "mkdir", "ln"):
        (tmp_path / "path" / name).symlink_to(shutil.which(name))
    for name, script in programs.items():
        (tmp_path / "path" / name).write_text(f"#!/bin/sh\n{script}\n")
        (tmp_path / "path" / name).chmod(0o755)
    env = {"PATH": str(tmp_path / "path"), "HOME": str(tmp_path), "UV_OFFLINE": "1", "UV_PYTHON_DOWNLOADS": "never"}
    return subprocess.run([tmp_path / "scripts" / "python.sh"], env=env, capture_output=True, text=True)


def installing_into(folder):
    return f'mkdir -p "{folder}/bin" && ln -s "{os.path.realpath(sys.executable)}" "{folder}/bin/python3.10"'


def test_a_python_that_pyenv_has_but_has_not_selected_is_found(tmp_path):
    subprocess.run(installing_into(tmp_path / ".pyenv/versions/3.10.9"), shell=True, check=True)
    found = python_found(tmp_path, **{"python3.10": "exit 127"})
    assert (found.stdout.strip(), found.stderr) == (str(tmp_path / ".pyenv/versions/3.10.9/bin/python3.10"), "")


@pytest.mark.parametrize(("program", "folder"), [("micromamba", ".tools/conda"), ("pyenv", ".pyenv/versions/3.10.9")])
def test_without_a_download_python_comes_from_what_the_machine_has(tmp_path, program, folder):
    found = python_found(tmp_path, **{program: installing_into(tmp_path / folder)})
    assert found.stdout.strip() == str(tmp_path / folder / "bin" / "python3.10")


def test_with_no_way_to_get_python_the_next_step_is_named(tmp_path):
    found = python_found(tmp_path)
    assert (found.returncode, found.stdout, "UV_PYTHON_INSTALL_MIRROR" in found.stderr) == (1, "", True)


QUOTA = """
import builtins, io, os
import joblib, numpy
os.cpu_count, os.sched_getaffinity = (lambda: 64), (lambda _: range(64))
quota, exists, opening = "/sys/fs/cgroup/cpu.max", os.path.exists, open
os.path.exists = lambda path: path == quota or exists(path)
builtins.open = lambda path, *a, **k: io.StringIO("{quota} 100000") if path == quota else opening(path, *a, **k)
from threadpoolctl import threadpool_info
from adjutant.threads import THREADS, limit_libraries
limit_libraries()
print(THREADS, os.environ["TF_NUM_INTRAOP_THREADS"], max(pool["num_threads"] for pool in threadpool_info()))
"""


@pytest.mark.parametrize(("quota", "threads"), [("50000", "1"), ("250000", "3"), ("max", "4")])
def test_threads_follow_a_containers_quota_on_a_large_host(quota, threads):
    env = {name: value for name, value in os.environ.items() if not name.endswith("_THREADS")}
    printed = subprocess.check_output([sys.executable, "-c", QUOTA.format(quota=quota)], env=env, cwd=ROOT, text=True)
    assert printed.split() == [threads] * 3


def test_compose_lets_the_env_file_give_every_setting():
    settings = read_yaml(ROOT / "compose.yaml")["services"]["first"]["environment"]
    assert settings and [name for name, value in settings.items() if not value.startswith(f"${{{name}")] == []

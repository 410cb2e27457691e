"""What keeps a command's start short. The times themselves are in benchmarks/commands.py."""

import os
from datetime import date

import numpy as np
import pytest
from alembic.script import ScriptDirectory

from adjutant import derived as module
from adjutant.derived import derived, file_stamps
from adjutant.neural import weights
from adjutant.search.lexical import columns
from adjutant.storage.database import latest_revision
from tests.running import share_models
from tests.search.stocking import stock
from tests.support import ROOT, adjutant

HEAVY = {"alembic", "dask", "filelock", "jieba", "lightgbm", "matplotlib", "onnx", "pandas", "pkg_resources"}
HEAVY |= {"pypinyin", "rasa", "requests", "rich", "scipy", "sklearn", "tensorflow"}


def imported_by(*arguments):
    ran = adjutant(*arguments, env={"PYTHONPROFILEIMPORTTIME": "1"})
    assert ran.returncode == 0, ran.stderr
    lines = [line for line in ran.stderr.splitlines() if line.startswith("import time:")]
    return ran.stdout, {line.rpartition("|")[2].strip().partition(".")[0] for line in lines}


def test_a_second_question_imports_nothing_heavy_and_gets_the_same_reply(settings):
    share_models(settings.home)
    stock(settings)
    # It has no sure answer, so it is tried respelt too.
    first, _ = imported_by("ask", "--json", "火星上可以養貓嗎")
    second, packages = imported_by("ask", "--json", "火星上可以養貓嗎")
    assert second == first
    assert "onnxruntime" in packages and not packages & HEAVY
    assert not imported_by("documents", "list")[1] & (HEAVY - {"filelock"} | {"numpy"})


def test_the_latest_revision_is_alembics_head():
    assert ScriptDirectory(str(ROOT / "adjutant" / "storage" / "migrations")).get_heads() == [latest_revision()]


def test_a_derived_value_is_made_again_for_another_key_or_engine_or_after_damage(settings, monkeypatch):
    def value(key, now):
        return derived("value", key, lambda: now)

    assert [value("a", {"甲": (1, b"2")}), value("a", 2), value("b", 3)] == [{"甲": (1, b"2")}, {"甲": (1, b"2")}, 3]
    for damage in (lambda data: data[:-1] + b"?", lambda data: data[:4], lambda _: b""):
        for path in (settings.home / "derived").iterdir():
            path.write_bytes(damage(path.read_bytes()))
        assert value("a", repr(damage)) == value("a", 4) == repr(damage)
    monkeypatch.setattr(module, "_engine", lambda: "upgraded")
    assert value("a", 5) == 5
    assert [value(key, key) for key in range(9)] == list(range(9))
    assert len(list((settings.home / "derived").iterdir())) == 4


def test_a_home_that_cannot_keep_it_still_gets_the_value(settings):
    (settings.home / "derived").write_text("in the way")
    assert derived("value", (), lambda: 1) == 1


def test_a_stamp_shows_a_change_that_keeps_the_size_and_the_date(tmp_path):
    (path := tmp_path / "file").write_text("one")
    before, status = file_stamps([path]), path.stat()
    while path.stat().st_ctime_ns == status.st_ctime_ns:  # the file system's clock moves in steps
        path.write_text("two")
    os.utime(path, ns=(status.st_atime_ns, status.st_mtime_ns))
    assert file_stamps([path]) != before


def test_damage_that_leaves_no_mark_on_a_model_is_found_the_next_day(settings, monkeypatch):
    (folder := settings.home / "model").mkdir()
    (folder / "model.onnx").write_text("whole")
    monkeypatch.setattr(weights, "file_stamps", lambda _: "the same")
    (folder / "checksums").write_bytes(weights._checksums(folder))
    (folder / "model.onnx").write_text("holed")
    assert weights._is_whole(folder)
    monkeypatch.setattr(weights, "date", type("Later", (), {"today": lambda: date.max}))
    assert not weights._is_whole(folder)


@pytest.mark.parametrize("sizes", [[3, 0, 40, 7, 50], [0], []])
def test_the_first_products_are_those_of_scipy(monkeypatch, sizes):
    chance = np.random.default_rng(0)
    rows = np.concatenate([[], *(np.sort(chance.choice(50, size, replace=False)) for size in sizes)]).astype(np.int32)
    matrix = columns.Columns(chance.random(len(rows), np.float32), rows, np.cumsum([0, *sizes], dtype=np.int32), 50)
    factors = chance.random(len(sizes), np.float32)
    monkeypatch.setattr(columns, "_products", iter([0, 10**6]))
    assert matrix.times(factors) == pytest.approx(matrix.times(factors), rel=1e-6)

"""The process from which the console's changes are forked, without a server."""

import asyncio
import os
import signal
from dataclasses import dataclass

import psutil
import pytest

from adjutant.errors import AdjutantError
from adjutant.server.console.library import importer
from adjutant.server.processes.forking import Forker
from tests.running import gone, wait_for
from tests.support import ROOT

_left_behind = []


@dataclass
class Seen:
    process: int
    parent: int
    left_behind: int


def look(_settings, progress):
    progress("Looking")
    _left_behind.append(1)
    return Seen(os.getpid(), os.getppid(), len(_left_behind) - 1)


def crash(_settings, _progress):
    os.kill(os.getpid(), signal.SIGKILL)


def change(function, *progress):
    return asyncio.run(importer.change_library(function, *progress))


def test_each_change_has_a_process_of_its_own_and_no_crash_stops_the_next(settings, monkeypatch, capfd):
    monkeypatch.chdir(ROOT)
    monkeypatch.setattr(importer, "_forker", forker := Forker(importer.__name__))
    steps = []
    first, second = change(look, steps.append), change(look)
    assert steps == ["Looking"] and second["left_behind"] == 0
    assert first["process"] != second["process"] and first["parent"] == second["parent"] != os.getpid()

    with pytest.raises(AdjutantError):
        change(crash)
    assert change(look)["parent"] == first["parent"]
    assert "was ended by a signal: Killed" in capfd.readouterr().err

    waiting = psutil.Process(first["parent"])
    wait_for(lambda: not waiting.children(), what="its jobs to be reaped")
    waiting.kill()
    wait_for(lambda: gone([waiting]))
    waiting = psutil.Process(change(look)["parent"])
    forker.start().close()  # as when the server ends, however it does
    wait_for(lambda: gone([waiting]))

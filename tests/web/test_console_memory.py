"""An upload whose process runs out of memory says so, in the clerk's language."""

import asyncio
import os
import signal
from types import SimpleNamespace

import pytest

from adjutant.errors import AdjutantError
from adjutant.server.console.library import importer
from adjutant.server.console.library.upload_queue import UploadQueue
from adjutant.server.processes.forking import Forker
from tests.support import ROOT


def fill_memory(settings, progress, how):
    if how == "killed":
        os.kill(os.getpid(), signal.SIGKILL)
    raise MemoryError if how == "refused" else KeyError


def test_the_console_is_told_of_a_process_that_had_no_memory(tmp_path, monkeypatch):
    monkeypatch.setenv("ADJUTANT_HOME", str(tmp_path))
    monkeypatch.chdir(ROOT)
    # The shared one would keep this home for later tests.
    monkeypatch.setattr(importer, "_forker", Forker(importer.__name__))
    queue = UploadQueue(SimpleNamespace(tell=lambda *_, **__: None), fill_memory)
    for how in ("refused", "killed"):
        (refused,) = asyncio.run(queue.run(None, how=how))["refused"]
        assert refused["kind"] == "memory" and "記憶體不足" in refused["chinese"]
    with pytest.raises(AdjutantError, match="log says why"):
        asyncio.run(queue.run(None, how="faulty"))

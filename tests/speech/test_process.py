"""The recogniser's process: its faults, its start and its end."""

import asyncio
import os
import subprocess
import sys
from contextlib import ExitStack, suppress
from dataclasses import replace

import psutil
import pytest
import requests

from adjutant.errors import AdjutantError
from adjutant.server.processes.supervisor import Supervisor
from adjutant.server.speech import client
from adjutant.server.speech.listener import NotHeardError
from adjutant.speech import model
from tests.running import ECHO, gone, wait_for
from tests.support import ROOT, adjutant

STAND_IN = replace(client.RECOGNISER, module="tests.speech.stand_in_host")


@pytest.fixture
def start(settings, monkeypatch):
    """Started by the test itself, whose captured output is then the child's too."""
    monkeypatch.chdir(ROOT)
    monkeypatch.setattr(client, "_RETURN_SECONDS", 300)
    with ExitStack() as stack:
        yield lambda: client.RecogniserClient(stack.enter_context(Supervisor(STAND_IN)))


def outcome(recogniser, text):
    try:
        return asyncio.run(recogniser.recognise(text.encode())).text
    except NotHeardError as error:
        return error.reason


def test_it_comes_back_after_a_crash_and_after_a_hang(start, monkeypatch):
    recogniser = start()
    assert (outcome(recogniser, "crash"), recogniser.state()) == ("failed", "restarting")
    assert (outcome(recogniser, "one"), recogniser.state()) == ("one", "ok")
    with monkeypatch.context() as impatient:
        impatient.setattr(client, "_HANG_SECONDS", 0.2)
        assert outcome(recogniser, "hang") == "failed"
    assert outcome(recogniser, "two") == "two"


def test_it_gives_way_logs_no_words_and_answers_each_caller_with_their_own(capfd, start):
    recogniser = start()
    assert outcome(recogniser, "first") == "first"

    async def hang_up():
        with suppress(asyncio.TimeoutError):
            await asyncio.wait_for(recogniser.recognise(b"slow"), 0.05)
        return await recogniser.recognise(b"next")

    answer = asyncio.run(hang_up())
    assert (answer.text, answer.confidence > os.nice(0)) == ("next", True)
    assert [outcome(recogniser, text) for text in ("silence", "secret", "one")] == ["silence", "failed", "one"]
    logged = capfd.readouterr().err
    assert "ValueError" in logged and "secret" not in logged


def test_it_ends_when_the_server_is_killed(settings):
    code = f"""
from adjutant.server.processes.supervisor import Child, Supervisor
with Supervisor(Child("recogniser", "{STAND_IN.module}", None)) as supervisor:
    supervisor.wait_until_ready()
    input("ready\\n")
"""
    with subprocess.Popen(
        [sys.executable, "-c", code], stdin=subprocess.PIPE, stdout=subprocess.PIPE, cwd=ROOT
    ) as server:
        server.stdout.readline()
        children = psutil.Process(server.pid).children()
        server.kill()
    assert len(children) == 1
    wait_for(lambda: gone(children))


def test_without_the_extra_the_way_to_install_it_is_named(settings, monkeypatch):
    monkeypatch.setitem(sys.modules, "faster_whisper", None)
    with pytest.raises(AdjutantError, match=r"adjutant\[speech\]"):
        model.prepare(settings)


def test_a_folder_without_the_model_stops_the_start_before_training(settings, tmp_path):
    env = {"ADJUTANT_SPEECH": "on", "ADJUTANT_SPEECH_MODEL": str(tmp_path)}
    result = adjutant("serve", "--port", "0", "--project", ECHO, env=env)
    assert result.returncode == 1 and "Traceback" not in result.stderr
    assert "lacks config.json" in result.stderr and "adjutant fetch-speech" in result.stderr
    assert not list(settings.home.glob("models/**/*.tar.gz"))


def test_a_folder_with_something_else_is_refused(settings, tmp_path):
    for name in model.WHISPER.files:
        (tmp_path / name).write_text("{}")
    with pytest.raises(AdjutantError, match=r"not a whole multilingual Whisper.*ADJUTANT_SPEECH_MODEL"):
        model.prepare(settings.copy(update={"speech_model": str(tmp_path)}))


def test_health_and_metrics_tell_of_it(hearing_echo, echo):
    assert requests.get(f"{hearing_echo.url}/health").json() == {"status": "ok", "speech": "ok"}
    assert "adjutant_recogniser_up 1.0" in requests.get(f"{hearing_echo.url}/metrics").text
    assert requests.get(f"{echo.url}/health").json() == {"status": "ok"}


@pytest.mark.skipif(sys.platform != "linux", reason="reads a process's mapped files")
def test_only_the_recogniser_loads_the_extra(hearing_echo, echo):
    def loading(server):
        processes = [psutil.Process(server.process.pid), *server.children()]
        loads = (p for p in processes if any("ctranslate2" in m.path or "/av/" in m.path for m in p.memory_maps()))
        return [process.cmdline()[-1] for process in loads]

    assert (loading(hearing_echo), loading(echo)) == ([client.RECOGNISER.module], [])

"""Rasa's own commands, as docs/serving.md gives them."""

import os
import pty
import select
import shutil
import subprocess
import sys
from contextlib import contextmanager

import psutil
import pytest
import requests

from adjutant.server.channels.rest import PATH
from tests.running import ECHO, daemon, share_models, wait_for
from tests.support import ROOT, free_port

pytestmark = pytest.mark.slow

RASA = [sys.executable, "-m", "rasa"]


@pytest.fixture(scope="module")
def project(tmp_path_factory):
    """A copy of the project, trained and with its action server running."""
    folder, port = tmp_path_factory.mktemp("project"), free_port()
    for name in ("actions", "components", "data"):
        shutil.copytree(ROOT / name, folder / name)
    for name in ("config.yml", "domain.yml", "credentials.yml", "endpoints.yml"):
        (folder / name).write_text((ROOT / name).read_text().replace(":5055", f":{port}"))
    share_models(folder / "home")
    # With a HOME of its own, Rasa writes nothing into the user's global settings.
    options = {"cwd": folder, "env": os.environ | {"ADJUTANT_HOME": str(folder / "home"), "HOME": str(folder)}}
    options["env"]["ADJUTANT_RERANKER"] = "off"
    options["env"]["ADJUTANT_TURN_TIMEOUT"] = options["env"]["RASA_SHELL_STREAM_READING_TIMEOUT_IN_SECONDS"] = "120"
    subprocess.run([*RASA, "train"], check=True, **options)
    with daemon([*RASA, "run", "actions", "-p", port], port, **options) as actions:
        assert {connection.laddr.ip for connection in psutil.Process(actions.pid).net_connections()} == {"127.0.0.1"}
        yield options


@contextmanager
def terminal(command, **options):
    """Yields a function that types keys, and returns the screen's output up to some awaited text."""
    ours, theirs = pty.openpty()
    process = subprocess.Popen(command, stdin=theirs, stdout=theirs, stderr=theirs, **options)

    # Not select(), which fails once the tests have over 1,024 files open.
    readable = select.poll()
    readable.register(ours, select.POLLIN)

    def exchange(keys, awaited, prompt="->"):
        os.write(ours, keys.encode())
        seen = bytearray()

        def shown():
            while readable.poll(0):
                seen.extend(os.read(ours, 4096))
            text = seen.decode(errors="ignore")
            assert process.poll() is None, text
            return awaited in text and prompt in text.partition(awaited)[2] and text

        return wait_for(shown, 300, awaited)

    try:
        yield exchange
        os.write(ours, b"/stop\r")
        assert process.wait(120) == 0
    finally:
        process.kill()
        os.close(ours)
        os.close(theirs)


def test_rasa_run_is_behind_the_gate_and_the_guards(project):
    port = free_port()
    url = f"http://127.0.0.1:{port}{PATH}"

    def kind(text):
        return requests.post(url, json={"sender": "plain", "message": text}).json()[-1]["custom"]["data"]["kind"]

    with daemon([*RASA, "run", "-i", "127.0.0.1", "-p", port], port, **project):
        assert [kind(text) for text in ("你好", "", "長" * 1001)] == ["chat", "chat", "error"]
        assert kind("/restart") != "error"
        hello = {"sender": "plain", "message": "你好"}
        assert requests.post(url, json={"message": "你好"}).status_code == 400
        assert requests.post(url + "/", json=hello, headers={"Content-Type": "text/plain"}).status_code == 415
        for header in ({"Origin": "https://other.example"}, {"Host": "other.example"}, {"X-Real-IP": "127.0.0.1"}):
            assert requests.post(url, json=hello, headers=header).status_code == 403


def test_rasa_shell_shows_readable_text_and_buttons(project):
    with terminal([*RASA, "shell", "-i", "127.0.0.1", "-p", str(free_port())], **project) as exchange:
        exchange("", "Bot loaded")
        screen = exchange("會客時間是幾點到幾點\r", "Buttons:")
    assert "九時至十六時" in screen
    assert "Custom json" not in screen
    assert "\\u" not in screen


def test_rasa_test_scores_the_model(project):
    subprocess.run([*RASA, "test", "nlu", "--nlu", "data/nlu/chat.yml", "--no-plot"], check=True, **project)
    assert "greet" in (project["cwd"] / "results" / "intent_report.json").read_text()


def test_adjutant_shell_answers_and_offers_a_menu(settings):
    share_models(settings.home)
    with terminal([sys.executable, "-m", "adjutant", "shell", "--project", str(ECHO)]) as exchange:
        exchange("", "Bot loaded")
        assert "婚假十四日" in exchange("answer 婚假十四日\r", "1: 不是這個")
        assert "哪一個？" in exchange("clarify\r", "Type out your own message", prompt="")
        exchange("\r", "3: #0000000a")

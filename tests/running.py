"""A real `adjutant serve`, on a free port and with a home of its own."""

import os
import signal
import socket
import subprocess
import sys
import time
import uuid
from contextlib import contextmanager
from pathlib import Path

import psutil
import pytest
import requests

from adjutant.settings import Settings
from tests.support import ROOT, free_port

ECHO = ROOT / "tests" / "server" / "echo"
# Models are kept under their fingerprints, so every home of every run can share one folder of them.
MODELS = (ROOT / ".model_cache").resolve()


def wait_for(condition, seconds=120, what="the condition"):
    deadline = time.monotonic() + seconds
    while not (result := condition()):
        assert time.monotonic() < deadline, f"waited {seconds} s for {what}"
        time.sleep(0.05)
    return result


def gone(processes):
    def ended(process):
        try:
            return process.status() == psutil.STATUS_ZOMBIE
        except psutil.NoSuchProcess:
            return True

    return all(map(ended, processes))


@contextmanager
def daemon(command, port, **options):
    def accepts():
        assert process.poll() is None, f"{command[0]} ended"
        with socket.socket() as probe:
            return probe.connect_ex(("127.0.0.1", port)) == 0

    process = subprocess.Popen(list(map(str, command)), stdout=subprocess.DEVNULL, **options)
    try:
        wait_for(accepts, 600, command[0])
        yield process
    finally:
        process.send_signal(signal.SIGINT)
        try:
            process.wait(60)
        finally:
            process.kill()


def share_models(home):
    home.mkdir(mode=0o700, parents=True, exist_ok=True)
    for name, shared in (("models", MODELS), *((name, MODELS / name) for name in ("understanding", "derived"))):
        shared.mkdir(exist_ok=True)
        if not (home / name).exists():
            (home / name).symlink_to(shared)


class Server:
    """A context manager; `start` and `stop` may also be called again and again on the same home and ports."""

    def __init__(self, home, project=ROOT, env=None, public=False, arguments=()):
        self.home = Path(home)
        share_models(self.home)
        self.port = free_port()
        self.url = f"http://127.0.0.1:{self.port}"
        self.command = [sys.executable, "-m", "adjutant", "serve", "--port", str(self.port), "--project", str(project)]
        self.command += arguments
        if public:
            self.public_url = f"http://127.0.0.1:{free_port()}"
            self.command += ["--public", self.public_url.removeprefix("http://")]
        self.env = {"ADJUTANT_HOME": str(self.home), "ADJUTANT_TURN_TIMEOUT": "120"} | (env or {})
        self._log = self.home.with_name(f"{self.home.name}-{self.port}.log")

    def __enter__(self):
        return self.start()

    def __exit__(self, *_):
        self.stop()

    def spawn(self):
        with self._log.open("ab") as log:
            self.process = subprocess.Popen(
                self.command, cwd=ROOT, env=os.environ | self.env, stdin=subprocess.DEVNULL, stdout=log, stderr=log
            )
        return self

    def start(self):
        return self.spawn().wait_until_healthy()

    def wait_until_healthy(self):
        try:
            wait_for(lambda: self.process.poll() is not None or self.healthy(), 1000, "the server")
            assert self.process.poll() is None, self.output
        except BaseException:
            self.stop(signal.SIGKILL)
            raise
        return self

    def healthy(self):
        try:
            return requests.get(f"{self.url}/health", timeout=30).ok
        except requests.RequestException:
            return False

    def stop(self, how=signal.SIGTERM):
        self.process.send_signal(how)
        try:
            return self.process.wait(180)
        finally:
            self.process.kill()

    @property
    def output(self):
        return self._log.read_text()

    def children(self):
        return psutil.Process(self.process.pid).children(recursive=True)

    def wait_for_turns_in_hand(self, count=1):
        wait_for(lambda: f"adjutant_conversations_in_hand {count}.0" in requests.get(f"{self.url}/metrics").text)

    def post(self, body, **options):
        return requests.post(f"{self.url}/webhooks/rest/webhook", json=body, timeout=180, **options)

    def say(self, text, sender=None, metadata=None):
        """The REPLY to one message over REST, in a new conversation unless `sender` is given."""
        response = self.post({"sender": sender or uuid.uuid4().hex, "message": text, "metadata": metadata})
        assert response.ok, response.text
        (reply,) = [message["custom"]["data"] for message in response.json() if "custom" in message]
        return reply

    def talk(self, *texts):
        sender = uuid.uuid4().hex
        return [self.say(text, sender) for text in texts]


@pytest.fixture(scope="session")
def server(tmp_path_factory):
    """The regulations project on the sample handbook. Tests share it, so they leave its library as it is."""
    from adjutant.neural.sources import ENCODER, RERANKER
    from adjutant.neural.weights import converted_folder

    folder = tmp_path_factory.mktemp("server")
    audit = {"PYTHONPATH": str(ROOT / "tests" / "server" / "audit"), "SOCKET_AUDIT": str(folder / "sockets.jsonl")}
    running = Server(folder / "home", env=audit, public=True)
    # The downloads of the set-up, which the audit is not about.
    for role in (RERANKER, ENCODER):
        converted_folder(Settings(home=running.home), role)
    with running:
        yield running


def speech_on(home):
    """The `env` of a Server that hears. Whisper is converted first, into the folder that all homes share."""
    from adjutant.speech.model import prepare

    share_models(Path(home))
    prepare(Settings(home=home))
    return {"ADJUTANT_SPEECH": "on"}


@pytest.fixture(scope="session")
def hearing_echo(tmp_path_factory):
    """The tiny project of tests/server/echo, with the real recogniser."""
    home = tmp_path_factory.mktemp("hearing") / "home"
    with Server(home, ECHO, speech_on(home), public=True) as running:
        yield running


@pytest.fixture(scope="session")
def echo(tmp_path_factory):
    """The tiny project of tests/server/echo."""
    env = {"ADJUTANT_ORIGINS": "https://listed.example", "ADJUTANT_HOSTS": "listed.example"}
    with Server(tmp_path_factory.mktemp("echo") / "home", ECHO, env, public=True) as running:
        yield running

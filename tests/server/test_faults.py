import errno
import gzip
import os
import shutil
import signal
import socket
import subprocess
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from pathlib import Path

import pytest
import requests

from adjutant.server.channels.rest import PATH
from adjutant.server.conversations.log import TurnLog
from adjutant.server.processes import supervisor
from adjutant.server.rasa.fingerprint import fingerprint
from adjutant.storage.database import open_database
from tests.running import ECHO, Server, gone, wait_for
from tests.server.stored import database_of, said_by
from tests.support import adjutant, need
from tests.web.clients import Clerk, Visitor

pytestmark = pytest.mark.slow


@pytest.fixture(scope="module")
def _fragile(tmp_path_factory):
    with Server(tmp_path_factory.mktemp("fragile") / "home", ECHO) as server:
        yield server


@pytest.fixture
def fragile(_fragile):
    """A server that a test may stop."""
    return _fragile.start() if _fragile.process.poll() is not None else _fragile.wait_until_healthy()


def test_a_killed_action_server_gives_an_error_and_is_restarted(fragile):
    fragile.say("one", "revived")
    (child,) = fragile.children()
    (fault := fragile.home / "warm-up-fault").write_text("Kept down.")
    with ThreadPoolExecutor() as pool:
        in_hand = pool.submit(fragile.say, "sleep 600")
        fragile.wait_for_turns_in_hand()
        child.kill()
        assert in_hand.result()["reason"] == "failed"
    assert fragile.say("meanwhile", "revived")["reason"] == "failed"
    assert requests.get(f"{fragile.url}/health").status_code == 503
    wait_for(lambda: "Kept down." in fragile.output)
    fault.unlink()
    wait_for(lambda: gone([child]) and "Starting it again" in fragile.output and fragile.healthy())
    assert fragile.say("two", "revived")["text"] == "2: two"


def test_an_action_server_that_hangs_is_replaced(settings, monkeypatch):
    monkeypatch.setenv("ADJUTANT_PROJECT", str(ECHO))
    monkeypatch.setattr(supervisor, "_SILENCE", 5)
    with supervisor.Supervisor() as running:
        running.wait_until_ready()
        hung = running._process
        hung.send_signal(signal.SIGSTOP)
        wait_for(lambda: running._process is not hung and running.calls)
    assert hung.returncode == -signal.SIGKILL


def test_an_action_server_that_cannot_be_spawned_is_tried_again(settings, monkeypatch, caplog):
    def no_memory(*_):
        raise OSError(errno.ENOMEM, os.strerror(errno.ENOMEM))

    monkeypatch.setenv("ADJUTANT_PROJECT", str(ECHO))
    with supervisor.Supervisor() as running:
        running.wait_until_ready()
        with monkeypatch.context() as starved:
            starved.setattr(supervisor, "start_child", no_memory)
            running._process.kill()
            wait_for(lambda: os.strerror(errno.ENOMEM) in caplog.text)
        wait_for(lambda: running.calls)


def test_health_is_503_until_a_turn_could_be_stored(fragile):
    with database_of(fragile).connect().execution_options(isolation_level="AUTOCOMMIT") as database:
        database.exec_driver_sql("CREATE TRIGGER bad BEFORE INSERT ON turns BEGIN SELECT RAISE(FAIL, 'bad page'); END")
        try:
            assert fragile.say("lost", "unlucky")["reason"] == "storage"
            assert "bad page" in requests.get(f"{fragile.url}/health").json()["cause"]
        finally:
            database.exec_driver_sql("DROP TRIGGER bad")
    assert fragile.healthy()
    assert said_by(fragile, "unlucky") == []


@pytest.mark.parametrize("start", [0.25, 0.5])
def test_a_half_overwritten_database_does_not_start(settings, start):
    database = open_database(settings)
    log = TurnLog(database, "echo")
    for number in range(1000):
        log.append(f"rest-{number}", "rest", "問" * 300, {"kind": "chat"}, None)
    database.dispose()
    with (settings.home / "adjutant.db").open("r+b") as file:
        size = file.seek(0, os.SEEK_END)
        file.seek(int(size * start))
        file.write(b"\xa5" * (size // 2))
    server = Server(settings.home, ECHO).spawn()
    try:
        wait_for(lambda: server.process.poll() is not None or server.healthy())
    finally:
        assert server.stop() == 1
    assert "adjutant restore" in server.output


def test_a_full_disk_is_named_and_service_resumes_when_there_is_room(tmp_path):
    disk = tmp_path / "disk"
    disk.mkdir()
    mounted = ["unshare", "-rm", "sh", "-c", 'mount -t tmpfs -o size=4m small "$0" && exec "$@"', str(disk)]
    need(shutil.which("unshare") and subprocess.run([*mounted, "true"]).returncode == 0, "user namespaces")
    server = Server(tmp_path / "home", ECHO, {"ADJUTANT_DATABASE_URL": f"sqlite:///{disk}/adjutant.db"})
    server.command[:0] = mounted
    with server:
        server.say("one", "crowded")
        clerk, visitor = Clerk(server), Visitor(server.url)
        turn = visitor.say("decline")["id"]
        filler = Path(f"/proc/{server.process.pid}/root{disk}/filler")
        with pytest.raises(OSError, match="No space left"):
            filler.write_bytes(bytes(2**23))
        for refused in (
            visitor.post("feedback", {"turn": turn, "helpful": False}),
            clerk.post("inbox/dismiss", {"turns": [turn], "dismissed": True}),
        ):
            assert refused.status_code == 503 and "disk is full" in refused.json()["error"]
        assert not server.healthy()
        assert "磁碟空間已滿" in server.say("two", "crowded")["text"]
        assert "disk is full" in requests.get(f"{server.url}/health").json()["cause"]
        assert "disk is full" in server.output
        filler.unlink()
        assert server.healthy()
        assert server.say("three", "crowded")["text"] == "2: three"


def test_after_kill_9_every_acknowledged_turn_is_there(fragile):
    acknowledged = []

    def chatter():
        with suppress(requests.RequestException):
            while True:
                fragile.say(text := f"turn {len(acknowledged)}", "survivor")
                acknowledged.append(text)

    thread = threading.Thread(target=chatter)
    thread.start()
    wait_for(lambda: len(acknowledged) >= 20)
    children = fragile.children()
    fragile.stop(signal.SIGKILL)
    thread.join()
    wait_for(lambda: gone(children), what="the action server to follow")
    fragile.start()
    stored = said_by(fragile, "survivor")
    assert stored[: len(acknowledged)] == acknowledged
    assert fragile.say("back", "survivor")["text"] == f"{len(stored) + 1}: back"


def test_sigterm_finishes_the_turns_in_hand_takes_no_more_and_leaves_no_process(fragile, tmp_path):
    children, go = fragile.children(), tmp_path / "go"
    replies = {f"looping{number}": [] for number in range(4)}

    def loop(sender):
        with requests.Session() as kept_alive, suppress(requests.ConnectionError):
            while True:
                messages = kept_alive.post(fragile.url + PATH, json={"sender": sender, "message": "again"}).json()
                replies[sender].append(messages[-1]["custom"]["data"].get("reason"))

    with ThreadPoolExecutor(5) as pool:
        try:
            in_hand = pool.submit(fragile.say, f"await {go}")
            fragile.wait_for_turns_in_hand()
            loops = pool.map(loop, replies)
            wait_for(lambda: all(replies.values()))
            # As systemd does it: to every process at once.
            children[0].terminate()
            fragile.process.terminate()
            wait_for(lambda: all("busy" in reasons for reasons in replies.values()))
        finally:
            go.touch()
            assert fragile.stop() == 0
        assert in_hand.result()["text"] == f"1: await {go}"
        list(loops)
    for sender, reasons in replies.items():
        assert len(said_by(fragile, sender)) == reasons.count(None) == reasons.index("busy")
    assert gone(children)


# Echo trains in an instant, so this component holds the run up half-way, for STALL seconds.
STALLING = """
import os, time
from typing import Any
from rasa.core.policies.rule_policy import RulePolicy
from rasa.engine.recipes.default_recipe import DefaultV1Recipe
from rasa.engine.storage.resource import Resource

@DefaultV1Recipe.register(DefaultV1Recipe.ComponentType.POLICY_WITHOUT_END_TO_END_SUPPORT, is_trainable=True)
class Stalling(RulePolicy):
    def train(self, training_trackers: Any, domain: Any, **options: Any) -> Resource:
        time.sleep(int(os.environ["STALL"]))
        return super().train(training_trackers, domain, **options)
"""


def test_a_killed_training_leaves_no_model_and_a_damaged_one_is_trained_again(tmp_path):
    models = tmp_path / "home" / "models"
    models.mkdir(parents=True)
    project = shutil.copytree(ECHO, tmp_path / "project")
    (project / "stalling.py").write_text(STALLING)
    (project / "config.yml").write_text((ECHO / "config.yml").read_text().replace("RulePolicy", "stalling.Stalling"))
    server = Server(tmp_path / "home", project, {"HOME": str(tmp_path), "STALL": "600"})

    def trainer_at_work():
        earlier = len(server.spawn().output)
        wait_for(lambda: "train component 'Stalling'" in server.output[earlier:] or server.process.poll(), 600)
        assert server.process.poll() is None, server.output
        return server.children()[0]

    trainer_at_work().kill()
    assert server.process.wait() == 1
    assert "Training failed" in server.output
    trainer = trainer_at_work()
    server.stop(signal.SIGKILL)
    wait_for(lambda: gone([trainer]), what="the training to follow")
    assert not list(models.rglob("*.tar.gz"))

    (folder,) = models.glob("rasa/*")
    model = folder / f"{fingerprint(project)}.tar.gz"
    model.write_bytes(gzip.compress(b"model" * 1000)[:-9])
    server.env["STALL"] = "0"
    with server:
        assert server.say("hi")["text"] == "1: hi"
    assert f"{model} is damaged" in server.output
    assert not (folder / "training").exists()
    assert not (tmp_path / ".config" / "rasa").exists(), "training turned telemetry on in the user's settings"


def test_a_port_in_use_is_named(settings):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        result = adjutant("serve", "--port", port, "--project", ECHO)
    assert result.returncode == 1
    assert f"Port {port} is already in use" in result.stderr
    assert "Traceback" not in result.stderr


def test_an_action_server_that_cannot_start_ends_the_command_with_its_cause(tmp_path):
    server = Server(tmp_path / "home", ECHO)
    (server.home / "warm-up-fault").write_text("The index is missing.")
    assert server.spawn().process.wait() == 1
    assert server.output.endswith("adjutant: The index is missing.\n")


def test_faulty_training_data_is_named(tmp_path):
    project = shutil.copytree(ECHO, tmp_path / "project")
    (project / "data" / "broken.yml").write_text("nlu:\n- intent: [")
    server = Server(tmp_path / "home", project).spawn()
    assert server.process.wait() == 1
    assert "broken.yml" in server.output
    assert "Traceback" not in server.output


@pytest.mark.parametrize(
    ("arguments", "env", "cause"),
    [
        (["--public", "8080"], {}, "not an address"),
        (["--public", "127.0.0.1:5005"], {}, "a port of its own"),
        (["--port", "0", "--project", "/nonexistent"], {}, "is not a folder"),
        ([], {"ADJUTANT_ORIGINS": "*"}, "ADJUTANT_ORIGINS"),
        ([], {"ADJUTANT_TRUSTED_PROXIES": "proxy.example"}, "ADJUTANT_TRUSTED_PROXIES"),
        ([], {"ADJUTANT_RETENTION_DAYS": "0"}, "ADJUTANT_RETENTION_DAYS"),
    ],
)
def test_a_wrong_option_or_setting_is_named(settings, arguments, env, cause):
    result = adjutant("serve", *arguments, env=env)
    assert result.returncode == 1
    assert cause in result.stderr

import gzip
import shutil
import signal
import socket
import subprocess
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from pathlib import Path

import psutil
import pytest
import requests

from adjutant.library.corrections import Corrections
from adjutant.server import supervisor
from adjutant.server.fingerprint import fingerprint
from tests.running import ECHO, Server, wait_for
from tests.server.stored import database_of, said_by
from tests.support import adjutant, need


@pytest.fixture(scope="module")
def _fragile(tmp_path_factory):
    with Server(tmp_path_factory.mktemp("fragile") / "home", ECHO) as server:
        yield server


@pytest.fixture
def fragile(_fragile):
    """A server that a test may stop."""
    return _fragile.start() if _fragile.process.poll() is not None else _fragile.wait_until_healthy()


def gone(processes):
    def ended(process):
        try:
            return process.status() == psutil.STATUS_ZOMBIE
        except psutil.NoSuchProcess:
            return True

    return all(map(ended, processes))


def wait_for_a_turn_in_hand(server):
    wait_for(lambda: "adjutant_conversations_in_hand 1.0" in requests.get(f"{server.url}/metrics").text)


def test_a_killed_action_server_gives_an_error_and_is_restarted(fragile):
    fragile.say("one", "revived")
    (child,) = fragile.children()
    with ThreadPoolExecutor() as pool:
        in_hand = pool.submit(fragile.say, "sleep 600")
        wait_for_a_turn_in_hand(fragile)
        child.kill()
        assert in_hand.result()["reason"] == "failed"
    wait_for(lambda: gone([child]) and "Starting it again" in fragile.output and fragile.healthy())
    assert fragile.say("two", "revived")["text"] == "2: two"


def test_an_action_server_that_hangs_is_replaced(settings, monkeypatch):
    monkeypatch.setenv("ADJUTANT_PROJECT", str(ECHO))
    monkeypatch.setattr(supervisor, "_SILENCE", 5)
    with supervisor.Supervisor() as running:
        running.wait_until_ready()
        hung = running._process
        hung.send_signal(signal.SIGSTOP)
        wait_for(lambda: running._process is not hung and running.url)
    assert hung.returncode == -signal.SIGKILL


def test_a_full_disk_is_named_and_service_resumes_when_there_is_room(tmp_path):
    disk = tmp_path / "disk"
    disk.mkdir()
    mounted = ["unshare", "-rm", "sh", "-c", 'mount -t tmpfs -o size=4m small "$0" && exec "$@"', str(disk)]
    need(shutil.which("unshare") and subprocess.run([*mounted, "true"]).returncode == 0, "user namespaces")
    server = Server(tmp_path / "home", ECHO, {"ADJUTANT_DATABASE_URL": f"sqlite:///{disk}/adjutant.db"})
    server.command[:0] = mounted
    with server:
        server.say("one", "crowded")
        filler = Path(f"/proc/{server.process.pid}/root{disk}/filler")
        with pytest.raises(OSError, match="No space left"):
            filler.write_bytes(bytes(2**23))
        assert "磁碟空間已滿" in server.say("two", "crowded")["text"]
        assert "disk is full" in requests.get(f"{server.url}/health").json()["cause"]
        assert "disk is full" in server.output
        filler.unlink()
        assert server.healthy()
        assert server.say("three", "crowded")["text"] == "2: three"


def test_after_kill_9_every_acknowledged_turn_and_correction_is_there(fragile):
    Corrections(database_of(fragile)).add("answer", "問", text="答")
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
    assert [correction.text for correction in Corrections(database_of(fragile)).all()] == ["答"]


def test_sigterm_finishes_the_turn_in_hand_and_leaves_no_process(fragile):
    children = fragile.children()
    with ThreadPoolExecutor() as pool:
        in_hand = pool.submit(fragile.say, "sleep 3")
        wait_for_a_turn_in_hand(fragile)
        # As systemd does it: to every process at once.
        children[0].terminate()
        assert fragile.stop() == 0
        assert in_hand.result()["text"] == "1: sleep 3"
    assert gone(children)


def test_a_killed_training_leaves_no_model_and_a_damaged_one_is_trained_again(tmp_path):
    models = tmp_path / "home" / "models"
    models.mkdir(parents=True)
    server = Server(tmp_path / "home", ECHO, {"HOME": str(tmp_path)}).spawn()
    (trainer,) = wait_for(server.children)
    server.stop(signal.SIGKILL)
    wait_for(lambda: gone([trainer]), what="the training to follow")
    assert not list(models.rglob("*.tar.gz"))

    (folder,) = models.glob("rasa/*")
    model = folder / f"{fingerprint(ECHO)}.tar.gz"
    model.write_bytes(gzip.compress(b"model" * 1000)[:-9])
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
    server = Server(tmp_path / "home", ECHO, {"ECHO_WARM_UP_FAULT": "The index is missing."}).spawn()
    assert server.process.wait() == 1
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
        (["--port", "0", "--project", "/nonexistent"], {}, "has no config.yml"),
        ([], {"ADJUTANT_ORIGINS": "*"}, "ADJUTANT_ORIGINS"),
        ([], {"ADJUTANT_RETENTION_DAYS": "0"}, "ADJUTANT_RETENTION_DAYS"),
    ],
)
def test_a_wrong_option_or_setting_is_named(settings, arguments, env, cause):
    result = adjutant("serve", *arguments, env=env)
    assert result.returncode == 1
    assert cause in result.stderr

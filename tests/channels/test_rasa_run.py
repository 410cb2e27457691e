"""The connectors under plain `rasa run`, which builds them from credentials.yml itself."""

import os
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest
import requests
import yaml

from adjutant.server.channels.wording import WORDING
from tests.channels.clients import Client
from tests.running import wait_for
from tests.support import ROOT, free_port

pytestmark = pytest.mark.slow


def listening(url):
    try:
        return requests.get(url, timeout=60).ok
    except requests.RequestException:
        return False


@pytest.fixture(scope="module")
def url(project_with, line, callback, others, offline):
    entry = {"channel_secret": line.SECRET, "channel_access_token": line.TOKEN, "api_url": line.url}
    project = project_with(
        {
            "adjutant.server.channels.line.LineInput": entry,
            "socketio": {"session_persistence": True},
            "callback": {"url": callback.url},
            "own.OwnInput": others.credentials()["own.OwnInput"],
            "rocketchat": others.credentials()["rocketchat"],
        }
    )
    # No action server runs, so the tests greet, which domain.yml answers by itself.
    endpoints = project / "endpoints.yml"
    endpoints.write_text(endpoints.read_text().replace("5055", str(free_port())))
    domain = project / "domain.yml"
    content = yaml.safe_load(domain.read_text())
    morning = {"text": "早安", "channel": "rocketchat", "buttons": [{"title": "再一次", "payload": "/greet"}]}
    content["responses"]["utter_greet"].append(morning)
    domain.write_text(yaml.safe_dump(content))
    env = os.environ | offline | {"ADJUTANT_HOME": str(project.with_name("home")), "PYTHONPATH": str(ROOT)}
    rasa, port = [sys.executable, "-m", "rasa"], free_port()
    subprocess.run([*rasa, "train"], cwd=project, env=env, check=True)
    with subprocess.Popen([*rasa, "run", "-i", "127.0.0.1", "-p", str(port)], cwd=project, env=env) as process:
        try:
            url = f"http://127.0.0.1:{port}"
            wait_for(lambda: process.poll() is not None or listening(url), 1000, "rasa run")
            yield url
        finally:
            process.kill()


def test_line_passes_the_gate(url, line, user):
    line.post(url, line.event(user, "hello"), line.event(user, "長" * 1001))
    notice, greeting, refusal = line.texts(user, 3)
    assert (notice, greeting) == (WORDING["notice"], "hello yourself")
    assert "太長" in refusal


def test_rasas_socketio_issues_its_ids(url):
    with Client(url) as first, Client(url) as second:
        session = first.session("mine")
        assert "mine" != session != second.session(session)
        assert first.say("hello", session) == "hello yourself"
        assert "太長" in second.say("長" * 1001, session)


def test_a_connector_that_trusts_any_caller_is_closed_to_a_proxy(url, callback, user):
    webhook, body = f"{url}/webhooks/callback/webhook", {"sender": user, "message": "hello"}
    assert requests.post(webhook, json=body, headers={"Via": "1.1 proxy"}).status_code == 403
    assert requests.post(webhook, json=body).ok
    assert callback.texts(user, 1) == ["hello yourself"]


def test_rasas_own_connector_numbers_its_options_and_holds_up_no_other(url, others, user):
    def rocket(room, text):
        body = {"channel_id": room, "user_id": user, "user_name": "a", "text": text}
        return requests.post(f"{url}/webhooks/rocketchat/webhook", json=body, timeout=120)

    others.stalled.add(stalled := f"stalled-{user[::-1]}")
    with ThreadPoolExecutor() as pool:
        waiting = pool.submit(rocket, stalled, "hello")
        wait_for(lambda: stalled in others.hanging)
        assert requests.post(f"{url}/webhooks/own/webhook", json={"from": user, "text": "hello"}).ok
        assert not waiting.done()
        others.stalled.remove(stalled)
    rocket(user, "hello")
    assert others.texts(user, 2) == ["hello yourself", f"早安\n{WORDING['choose']}\n1. 再一次"]

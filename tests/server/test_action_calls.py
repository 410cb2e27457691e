import asyncio
import json

import pytest
from rasa.utils.endpoints import ClientResponseError

from adjutant.errors import AdjutantError
from adjutant.server.processes.supervisor import Supervisor
from adjutant.server.rasa.action_client import ActionClient, NotOfferedError
from tests.running import ECHO


@pytest.fixture
def run(settings, monkeypatch):
    """Runs a coroutine function with a client of the echo project's action server."""
    monkeypatch.setenv("ADJUTANT_PROJECT", str(ECHO))

    async def with_client(work):
        client = ActionClient(supervisor)
        try:
            await work(client)
        finally:
            await client.close()

    with Supervisor() as supervisor:
        supervisor.wait_until_ready()
        yield lambda work: asyncio.run(with_client(work))


async def echo(client, text, action="action_echo"):
    tracker = {"sender_id": "user", "latest_message": {"text": text}, "slots": {"count": 0}}
    return (await client.request(json={"next_action": action, "tracker": tracker}))["responses"][0]["text"]


def test_calls_pass_each_other_and_one_given_up_reaches_no_one(run, tmp_path):
    async def work(client):
        held, given_up = (asyncio.create_task(echo(client, f"await {tmp_path / name}")) for name in "ab")
        long = "一行\n" * 100_000
        assert await echo(client, long) == f"1: {long}"
        assert not held.done()
        given_up.cancel()
        for name in "ba":
            (tmp_path / name).touch()
        assert await held == f"1: await {tmp_path / 'a'}"
        assert await echo(client, "after") == "1: after"

    run(work)


def test_each_kind_of_failure_is_told_apart_and_echoes_nothing(run):
    async def work(client):
        with pytest.raises(AdjutantError, match=r"failed with ValueError\.$"):
            await echo(client, "fail 秘密")
        with pytest.raises(NotOfferedError, match="action_absent"):
            await echo(client, "", "action_absent")
        with pytest.raises(NotOfferedError, match="no query absent"):
            await client.query("absent")
        with pytest.raises(ClientResponseError) as refused:
            await echo(client, "refuse")
        assert (refused.value.status, json.loads(refused.value.text)["action_name"]) == (400, "action_echo")

    run(work)

import asyncio
import time
from types import SimpleNamespace

import pytest

from adjutant.server.channels.events import PATIENCE, Event
from adjutant.server.channels.line import LineInput
from adjutant.server.channels.messaging.outbox import Outbox, erase_owed
from adjutant.server.channels.retrying import DeliveryError
from adjutant.server.channels.telegram import TelegramInput
from adjutant.server.conversations import origins
from adjutant.server.conversations.log import TurnLog
from adjutant.storage.database import open_database

EVENT = Event("1", "7 7", "7", "text", "問")


@pytest.fixture
def log(settings):
    return TurnLog(open_database(settings), "test")


def test_a_living_process_keeps_what_it_owes_and_erasing_reaches_it(tmp_path, log):
    (living := Outbox(tmp_path, "line")).open(log)
    for user in ("line-a", "line-b"):
        living.add(EVENT, user)
    assert Outbox(tmp_path, "line").open(log) == []
    erase_owed(tmp_path, ["line-a"])
    assert [file.stem.rpartition(".")[2] for file in tmp_path.glob("outbox/*/*.json")] == ["line-b"]


def test_a_file_that_a_power_cut_left_empty_does_not_keep_the_others_back(tmp_path, log):
    Outbox(tmp_path, "line").open(log)
    (tmp_path / "outbox/line/ended.1.line-a.json").touch()
    (tmp_path / "outbox/line/ended.2.line-b.json").write_text(
        '{"event": {"id": "1", "sender": "U", "chat": "U", "kind": "welcome"}, "messages": null}'
    )
    assert [owed.name for owed in Outbox(tmp_path, "line").open(log)] == ["2.line-b"]


def test_a_message_taken_back_is_erased_however_long_the_server_was_down(settings, log):
    turn_id = log.append(conversation := log.pseudonym("line", "U1"), "line", "收回", {"kind": "chat"}, None)
    origins.record(log, turn_id, "line", "U1 message 1", None)
    channel = LineInput.from_credentials(
        {"channel_secret": "a", "channel_access_token": "b", "api_url": "http://127.0.0.1:9"}
    )
    tasks = []
    gate = SimpleNamespace(log=log, listener=None, background=lambda work: tasks.append(asyncio.create_task(work)))

    async def take_back():
        channel._deliveries.attach(SimpleNamespace(ctx=SimpleNamespace(gate=gate)), None)
        channel._deliveries.owe(Event("2", "U1", "U1", "unsend", message="U1 message 1", received=0))
        await asyncio.wait(tasks)

    asyncio.run(take_back())
    assert not log.history(conversation)


def test_trying_again_ends_at_the_deadline(settings, telegram, number):
    given = {"access_token": telegram.TOKEN, "verify": "bot", "webhook_url": "https://assistant.example"}
    channel = TelegramInput.from_credentials(given | {"api_url": telegram.url})
    telegram.faults[number] = [{"error_code": 502, "description": "Bad Gateway"}] * 99
    event = Event("1", "7 7", str(number), "text", received=time.time() - PATIENCE + 1)

    async def deliver():
        try:
            await channel._deliveries._deliver(event, [{"text": "答"}])
        finally:
            await channel._bot.session.close()

    with pytest.raises(DeliveryError, match="For an hour"):
        asyncio.run(deliver())
    assert len(telegram.faults[number]) >= 96

"""The limits and the queue before the recogniser."""

import asyncio
from types import SimpleNamespace

import pytest

from adjutant.server.speech import listener as module
from adjutant.server.speech.listener import MOST_IN_HAND, MOST_OF_ONE_CONVERSATION, Listener, NotHeardError
from adjutant.speech.limits import MOST_BYTES
from tests.recordings import fake_listener, heard

HELLO = heard("你好")


async def outcome(listener, conversation="one", audio=b"hello"):
    try:
        return (await listener.hear(conversation, audio)).text
    except NotHeardError as error:
        return error.reason


def slow_listener(release):
    async def recognise(_audio):
        await release.wait()
        return HELLO

    return Listener(recognise)


@pytest.mark.parametrize(("size", "reason"), [(0, "unreadable"), (10, "silence"), (MOST_BYTES + 1, "too_large")])
def test_what_gives_no_text(size, reason):
    assert asyncio.run(outcome(fake_listener({}), audio=bytes(size))) == reason


@pytest.mark.parametrize(("reason", "limit"), [("too_long", "60 秒"), ("too_large", "6 MB"), ("too_fast", "7 則")])
def test_a_refusal_states_its_limit(reason, limit):
    assert limit in NotHeardError(reason, per_minute=7).message


def test_each_conversation_has_its_own_rate():
    async def talk():
        listener = fake_listener({b"hello": HELLO}, per_minute=2)
        return [await outcome(listener, name) for name in ("one", "one", "one", "other")]

    assert asyncio.run(talk()) == ["你好", "你好", "too_fast", "你好"]


@pytest.mark.parametrize(
    ("names", "taken"),
    [(["one"] * 5, MOST_OF_ONE_CONVERSATION), ([str(n) for n in range(MOST_IN_HAND + 2)], MOST_IN_HAND)],
)
def test_the_queue_is_short_and_one_sender_cannot_fill_it(names, taken):
    async def crowd():
        listener = slow_listener(release := asyncio.Event())
        outcomes = asyncio.gather(*(outcome(listener, name) for name in names))
        await asyncio.sleep(0)
        release.set()
        return [*await outcomes, await outcome(listener)]

    assert asyncio.run(crowd()) == ["你好"] * taken + ["busy"] * 2 + ["你好"]


def test_callers_that_hang_up_give_up_their_places():
    async def leave():
        listener = slow_listener(release := asyncio.Event())
        calls = [asyncio.create_task(outcome(listener, str(n))) for n in range(MOST_IN_HAND)]
        await asyncio.sleep(0)
        for call in calls:
            call.cancel()
        await asyncio.wait(calls)
        release.set()
        return await outcome(listener)

    assert asyncio.run(leave()) == "你好"


def test_a_recording_that_has_waited_too_long_is_not_heard(monkeypatch):
    monkeypatch.setattr(module, "time", clock := SimpleNamespace(monotonic=lambda: 0))

    async def slowly(_audio):
        await asyncio.sleep(0)
        clock.monotonic = lambda: 61
        return HELLO

    async def wait():
        listener = Listener(slowly)
        return await asyncio.gather(outcome(listener, "first"), outcome(listener, "second"))

    assert asyncio.run(wait()) == ["你好", "busy"]

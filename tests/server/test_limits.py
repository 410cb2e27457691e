import asyncio

import pytest

from adjutant.server import limits
from adjutant.server.limits import MOST_WAITING, BusyError, Queues, RateLimit


def test_a_bucket_empties_refills_and_is_forgotten(monkeypatch):
    now = [0.0]
    monkeypatch.setattr(limits.time, "monotonic", lambda: now[0])
    rate = RateLimit(3)
    assert [rate.allows("a") for _ in range(4)] == [True, True, True, False]
    assert rate.allows("b")
    now[0] = 21
    assert [rate.allows("a") for _ in range(2)] == [True, False]
    now[0] = 200
    rate.allows("c")
    assert list(rate._buckets) == ["c"]


@pytest.mark.parametrize(
    ("senders", "served"), [("abc", [0, 1]), ("abab", [0, 1, 2, 3]), ("a" * 12, list(range(MOST_WAITING)))]
)
def test_queues_keep_order_and_refuse_past_their_limits(senders, served):
    queues, done = Queues(capacity=2), []

    async def send(index, sender):
        async with queues.turn(sender):
            await asyncio.sleep(0)
            done.append(index)

    async def send_all():
        return await asyncio.gather(*(send(*pair) for pair in enumerate(senders)), return_exceptions=True)

    results = asyncio.run(send_all())
    assert done == served
    assert sum(isinstance(result, BusyError) for result in results) == len(senders) - len(served)
    assert len(queues) == 0

import asyncio
from types import SimpleNamespace

import pytest
from sanic.compat import Header

from adjutant.server.gate import limits
from adjutant.server.gate.addresses import USERS_AN_ADDRESS, AddressLimit
from adjutant.server.gate.limits import MOST_WAITING, BusyError, Queues, RateLimit
from adjutant.server.settings import ServerSettings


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


@pytest.mark.parametrize(("peer", "believed"), [("127.0.0.1", True), ("172.18.0.1", True), ("192.0.2.9", False)])
def test_only_a_trusted_proxy_is_believed_about_its_callers(peer, believed):
    limit = AddressLimit(ServerSettings(rate_limit=1, trusted_proxies="10.0.0.1, 172.16.0.0/12"))
    headers = (Header({"X-Forwarded-For": f"198.51.100.{n}"}) for n in range(2 * USERS_AN_ADDRESS))
    assert all(limit.allows(SimpleNamespace(ip=peer, headers=each)) for each in headers) == believed

"""Two instances on real PostgreSQL, Redis and OpenSearch servers."""

import json
import signal
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, contextmanager

import pytest
import redis
import requests

from tests.loopback import serving
from tests.running import ECHO, Server, wait_for
from tests.search.opensearch import opensearch  # noqa: F401
from tests.search.proxy import Proxy
from tests.server.stored import said_by
from tests.support import ROOT, adjutant, free_port
from tests.web.clients import Clerk, Visitor

pytestmark = pytest.mark.slow


@contextmanager
def pair(folder, project, env):
    servers = [Server(folder / name, project, env) for name in ("first", "second")]
    with ExitStack() as stack:
        for server in servers:
            stack.callback(server.spawn().stop)
        yield [server.wait_until_healthy() for server in servers]


@pytest.fixture
def shared_stores(postgres, redis_url):
    return {"ADJUTANT_DATABASE_URL": postgres, "ADJUTANT_REDIS_URL": redis_url}


def test_a_conversation_alternates_and_outlives_an_instance_killed_in_mid_turn(tmp_path, shared_stores, redis_url):
    with pair(tmp_path, ECHO, shared_stores) as (first, second), ThreadPoolExecutor(8) as pool:
        replies = pool.map(lambda server: server.say("sleep 0.1", "both"), [first, second] * 4)
        assert sorted(reply["text"] for reply in replies) == [f"{count}: sleep 0.1" for count in range(1, 9)]

        # A turn longer than the lock's lifetime keeps the lock.
        long = pool.submit(first.say, "sleep 7", "both")
        wait_for(redis.from_url(redis_url).keys)
        assert second.say("waited", "both")["text"] == "10: waited"
        assert long.result()["text"] == "9: sleep 7"

        # A web chat message that is sent again, to the other instance, while it is still in hand.
        visitor, text = Visitor(first.url), f"await {tmp_path}/go"
        elsewhere = Visitor(second.url, Authorization=f"Bearer {visitor.token}")
        original = pool.submit(visitor.say, text)
        wait_for(redis.from_url(redis_url).keys)
        resent = pool.submit(elsewhere.say, text, again=True)
        second.wait_for_turns_in_hand()
        (tmp_path / "go").touch()
        assert original.result() == resent.result()

        lost = pool.submit(first.say, "sleep 600", "both")
        wait_for(redis.from_url(redis_url).keys)
        first.stop(signal.SIGKILL)
        assert isinstance(lost.exception(), requests.ConnectionError)
        assert second.say("still here", "both")["text"] == "11: still here"
        assert len(said_by(second, "both")) == 11


def test_instances_see_each_others_documents_and_entries(tmp_path, shared_stores, opensearch):  # noqa: F811
    env = shared_stores | {
        "ADJUTANT_SEARCH_INDEX": "pair",
        "ADJUTANT_RERANKER": "off",
    }
    articles = ["圖書室每日八時至二十一時開放。", "圖書每人每次得借閱三本，借期十四日。", "圖書遺失者，應照價賠償。"]
    rows = ({"document": "圖書室借閱規定", "article": f"第 {n} 條", "text": t} for n, t in enumerate(articles, 1))
    (file := tmp_path / "rules.jsonl").write_text("\n".join(map(json.dumps, rows)))
    proxy = Proxy(opensearch)
    with serving(proxy) as url, pair(tmp_path, ROOT, env | {"ADJUTANT_SEARCH_URL": url}) as (first, second):
        assert adjutant("import", file, env=first.env).returncode == 0
        assert "三本" in second.say("圖書每次可以借閱幾本", "reader")["passages"][0]["text"]
        assert first.say("不是這個", "reader")["rejected"]

        proxy.fault = "down"
        assert "The search server" in requests.get(f"{second.url}/health").json()["cause"]
        proxy.fault = None
        assert second.healthy()

        entry = {"title": "影印卡去哪裡買", "text": "請洽一樓服務台。"}
        assert Clerk(first).post("entries/save", entry).ok
        first.stop(signal.SIGKILL)
        assert second.say("影印卡去哪裡買", "reader")["passages"][0]["text"] == "請洽一樓服務台。"


def test_an_unreachable_redis_is_named(tmp_path):
    server = Server(tmp_path / "home", ECHO, {"ADJUTANT_REDIS_URL": f"redis://127.0.0.1:{free_port()}"}).spawn()
    assert server.process.wait() == 1
    assert "Redis cannot be reached" in server.output

"""Imports and a failing search server, as the users of a running assistant meet them."""

import uuid

import pytest

from adjutant.datafiles import read_jsonl
from tests.loopback import serving
from tests.running import Server, wait_for
from tests.search.proxy import Proxy
from tests.support import SAMPLES, adjutant

pytestmark = pytest.mark.slow


def quoted(server, question):
    """A busy machine's search server may be too slow for a turn, and the user then asks again."""
    reply = wait_for(lambda: (said := server.say(question))["kind"] != "error" and said, what="a reply")
    assert reply["kind"] == "answer", reply
    return reply["passages"][0]


def test_an_import_is_picked_up_and_answers_resume_after_an_outage(opensearch, tmp_path):
    proxy = Proxy(opensearch)
    questions = read_jsonl(SAMPLES / "single.jsonl")
    with serving(proxy) as url:
        env = {"ADJUTANT_SEARCH_URL": url, "ADJUTANT_SEARCH_INDEX": f"t{uuid.uuid4().hex[:8]}"}
        with Server(tmp_path / "home", env=env) as server:
            assert adjutant("import", SAMPLES / "files", env=server.env).returncode == 0
            for item in questions:
                (gold,), passage = item["gold"], quoted(server, item["question"])
                assert (passage["document"], passage["article"]) == (gold["document"], gold["article"])
                assert gold["answer"] in passage["text"]
            proxy.fault = "down"
            assert server.say("營區會客是幾點")["kind"] == "error"
            proxy.fault = None
            assert quoted(server, questions[0]["question"])["document"] == "營區會客規定"

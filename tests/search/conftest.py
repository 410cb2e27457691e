import uuid

import pytest

from adjutant.search.lexical.connection import Connection
from tests.loopback import serving
from tests.search.opensearch import opensearch  # noqa: F401
from tests.search.proxy import Proxy


@pytest.fixture(autouse=True)
def _patience(monkeypatch):
    """On a busy machine the server is slower than a user would be kept waiting."""
    monkeypatch.setattr(Connection, "answer_seconds", 120)


@pytest.fixture(params=["opensearch", "elasticsearch"])
def proxied(request, settings):
    """Settings for a search server, and the proxy that stands before it."""
    proxy = Proxy(request.getfixturevalue("opensearch"), elastic=request.param == "elasticsearch")
    with serving(proxy) as url:
        yield settings.copy(update={"search_url": url, "search_index": f"t{uuid.uuid4().hex[:8]}"}), proxy


@pytest.fixture(params=["embedded", "opensearch", "elasticsearch"])
def anywhere(request, settings):
    """Settings for each kind of index."""
    if request.param == "embedded":
        yield settings
        return
    target = request.getfixturevalue("opensearch")
    with serving(Proxy(target, elastic=True)) as url:
        chosen = url if request.param == "elasticsearch" else target
        yield settings.copy(update={"search_url": chosen, "search_index": f"t{uuid.uuid4().hex[:8]}"})

import json
import stat

import psutil
import pytest
import requests

from adjutant.server.channels.rest import PATH
from adjutant.server.http.guards import MOST_BODY_BYTES
from tests.running import ECHO, Server

pytestmark = pytest.mark.slow

HELLO = {"sender": "guards", "message": "hi"}
JSON = {"Content-Type": "application/json"}


def listening(process):
    return [c.laddr for c in process.net_connections() if c.status == psutil.CONN_LISTEN]


@pytest.mark.parametrize(
    "body",
    [
        {"message": "hi"},
        {"sender": "", "message": "hi"},
        {"sender": ["a"], "message": "hi"},
        {"sender": "a" * 257, "message": "hi"},
        {"sender": "\ud800", "message": "hi"},
        {"sender": "a", "message": 5},
        HELLO | {"metadata": "text"},
        HELLO | {"metadata": {"long": "x" * 2000}},
        HELLO | {"metadata": {"deep": json.loads("[" * 500 + "]" * 500)}},
        [HELLO],
    ],
)
def test_rest_refuses_a_malformed_message_with_the_cause(echo, body):
    response = echo.post(body)
    assert response.status_code == 400
    assert "must" in response.text or "required" in response.text or "at most" in response.text


@pytest.mark.parametrize("body", [b"", b"{", b"\xff\xfe\xfd", b"[" * 100_000], ids=["empty", "cut", "bytes", "nested"])
def test_rest_refuses_what_is_not_json(echo, body):
    assert requests.post(echo.url + PATH, body, headers=JSON).status_code == 400


@pytest.mark.parametrize("kind", ["text/plain", "application/x-www-form-urlencoded", None])
def test_rest_requires_a_json_content_type(echo, kind):
    assert requests.post(echo.url + PATH, json.dumps(HELLO), headers={"Content-Type": kind}).status_code == 415


@pytest.mark.parametrize("chunked", [False, True])
def test_a_body_past_the_limit_is_refused_with_the_limit(echo, chunked):
    body = b" " * (MOST_BODY_BYTES + 1)
    response = requests.post(echo.url + PATH, iter([body]) if chunked else body, headers=JSON)
    assert response.status_code == 413
    assert "1,048,576" in response.text


@pytest.mark.parametrize("path", [PATH, "/webhooks/rest", "/metrics", "/health", "/console", "/console/", "/status"])
@pytest.mark.parametrize("method", ["GET", "POST"])
def test_the_public_listener_has_no_private_route(echo, method, path):
    headers = {"Host": echo.url.removeprefix("http://")}
    assert requests.request(method, echo.public_url + path, json=HELLO, headers=headers).status_code == 404


@pytest.mark.parametrize(
    ("host", "status"),
    [
        ("localhost:1", 200),
        ("[::1]:1", 200),
        ("listed.example:8443", 200),
        ("other.example", 403),
        ("localhost.other.example", 403),
        ("[", 403),
    ],
)
def test_the_private_listener_refuses_an_unlisted_host(echo, host, status):
    assert requests.get(f"{echo.url}/health", headers={"Host": host}).status_code == status


@pytest.mark.parametrize("origin", ["https://other.example", "null", "http://localhost:1", "http://listed.example"])
def test_other_origins_are_refused(echo, origin):
    response = echo.post(HELLO, headers={"Origin": origin})
    assert response.status_code == 403
    assert "Access-Control-Allow-Origin" not in response.headers
    assert "Access-Control-Allow-Origin" not in requests.options(echo.url + PATH, headers={"Origin": origin}).headers


def test_the_own_and_a_listed_origin_are_served(echo):
    assert echo.post(HELLO, headers={"Origin": echo.url}).ok
    listed = {"Origin": "https://listed.example"}
    for response in (requests.options(echo.url + PATH, headers=listed), echo.post(HELLO, headers=listed)):
        assert response.ok
        assert response.headers["Access-Control-Allow-Origin"] == listed["Origin"]
    assert requests.get(f"{echo.url}/metrics", headers=listed).status_code == 403


@pytest.mark.parametrize("header", [{"X-Forwarded-For": "127.0.0.1"}, {"Host": "listed.example"}])
def test_rest_and_metrics_stay_off_through_a_proxy(echo, header):
    for response in (echo.post(HELLO, headers=header), requests.get(f"{echo.url}/metrics", headers=header)):
        assert response.status_code == 403
        assert "ADJUTANT_REST_TOKEN" in response.text


def test_bound_beyond_loopback_rest_is_off_until_it_has_a_token(tmp_path):
    server = Server(tmp_path / "home", ECHO, arguments=["--host", "0.0.0.0"])
    with server:
        assert server.post(HELLO).status_code == 403
    server.env["ADJUTANT_REST_TOKEN"] = "open-sesame"
    with server:
        assert server.post(HELLO).status_code == 401
        assert server.post(HELLO, headers={"Authorization": "Bearer wrong\xe9"}).status_code == 401
        assert server.post(HELLO, headers={"Authorization": "Bearer open-sesame"}).ok
        assert server.post(HELLO, params={"token": "open-sesame"}).ok
    assert "open-sesame" not in server.output


def test_everything_listens_on_loopback_and_the_home_is_private(echo):
    addresses = [a for process in (psutil.Process(echo.process.pid), *echo.children()) for a in listening(process)]
    assert [address.ip for address in addresses] == ["127.0.0.1"] * 2
    assert stat.S_IMODE(echo.home.stat().st_mode) == 0o700


def test_the_action_server_can_be_reached_by_no_one_else(echo):
    (child,) = (each for each in echo.children() if each.cmdline()[-1].endswith("action_host"))
    assert [c for c in child.net_connections("all") if c.laddr] == []

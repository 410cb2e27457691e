import re
import time
from contextlib import closing
from http.client import HTTPConnection

import pytest
import requests

from adjutant.errors import AdjutantError
from adjutant.server.console import access
from adjutant.server.console.accounts.clerks import CHANGES
from tests.support import ROOT
from tests.web.clients import Clerk, Visitor, secret_of

SOURCE = "".join(path.read_text() for path in (ROOT / "adjutant/server/console").rglob("*routes.py"))
GUARDED = [route for route in re.findall(r'@routes\.(\w+)\("(/api/[^"]+)"', SOURCE) if route[1] != "/api/sign-in"]
GUARDED += [("post", f"/api/accounts/{how}") for how in CHANGES]


def test_every_route_needs_a_session(clerk):
    assert len(GUARDED) > 25
    server = clerk.server
    for token in ("", "null", secret_of(server), Visitor(server.url).token):
        for method, path in GUARDED:
            headers = {"Authorization": f"Bearer {token}".strip()}
            assert requests.request(method, f"{server.url}/console{path}", headers=headers).status_code == 401, path


def test_the_public_listener_has_no_console(clerk):
    headers = {"Authorization": f"Bearer {clerk.token}"}
    for method, path in [("get", ""), ("get", "/static/console.js"), ("post", "/api/sign-in"), *GUARDED]:
        assert requests.request(method, f"{clerk.server.public_url}/console{path}", headers=headers).status_code == 404


def test_no_other_site_uses_or_frames_the_console(chat, site):
    clerk = Clerk(chat)
    body = {"turns": [], "dismissed": True}
    assert clerk.post("inbox/dismiss", body).ok
    # Not even one that may embed the chat.
    assert clerk.post("inbox/dismiss", body, {"Origin": f"http://localhost:{site[1]}"}).status_code == 403
    assert clerk.post("inbox/dismiss", body, {"Content-Type": "text/plain"}).status_code == 415
    assert clerk.post("inbox/dismiss", body, {"Host": "rebound.example"}).status_code == 403
    assert requests.get(f"{chat.url}/console").headers["Content-Security-Policy"].endswith("frame-ancestors 'none'")


def test_signing_out_ends_the_session(chat):
    clerk = Clerk(chat)
    assert clerk.post("sign-out", {}).ok
    assert clerk.get("inbox").status_code == 401


def test_a_project_without_documents_has_only_conversations(chat):
    clerk = Clerk(chat)
    assert clerk.get("about").json()["library"] is False
    assert (clerk.get("statistics").status_code, clerk.get("documents").status_code) == (200, 404)


def test_guessing_is_slowed_whatever_address_is_claimed(chat):
    def sign_in():
        # From an address of its own, so that the other tests can still sign in.
        with closing(HTTPConnection("127.0.0.1", chat.port, source_address=("127.0.0.2", 0))) as connection:
            headers = {"X-Forwarded-For": str(time.time()), "Content-Type": "application/json"}
            connection.request("POST", "/console/api/sign-in", '{"secret": "wrong"}', headers)
            return connection.getresponse().status

    assert {sign_in() for _ in range(access.MOST_TRIES + 5)} == {401, 429}
    signed_in = requests.post(f"{chat.url}/console/api/sign-in", json={"secret": secret_of(chat)})
    assert signed_in.ok and "Set-Cookie" not in signed_in.headers


def test_the_secret_is_generated_once_and_kept_private(tmp_path):
    file = tmp_path / "console-secret"
    secret, new = access.console_secret(file)
    assert new and len(secret) == 32 and file.stat().st_mode & 0o777 == 0o600
    assert access.console_secret(file) == (secret, False)
    assert access.console_secret(tmp_path / "other")[0] != secret


def test_a_secret_of_ones_own_must_be_long(tmp_path):
    file = tmp_path / "console-secret"
    file.write_bytes(b"\xef\xbb\xbfsaved in Notepad, on Windows\r\n")
    assert access.console_secret(file) == ("saved in Notepad, on Windows", False)
    for short in ("", "1234"):
        file.write_text(short)
        with pytest.raises(AdjutantError, match="fewer than 16"):
            access.console_secret(file)

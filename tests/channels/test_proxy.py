"""The proxy as docs/deployment.md sets it up."""

import re
import shutil

import requests

from adjutant.server.channels.rest import PATH
from tests.channels.clients import Client
from tests.running import daemon
from tests.support import ROOT, free_port, need


def test_the_documented_proxy_serves_web_chat_websockets_and_nothing_private(served, tmp_path):
    need(shutil.which("nginx"), "nginx")
    (site,) = re.findall(r"```nginx\n(.*?)```", (ROOT / "docs" / "deployment.md").read_text(), re.DOTALL)
    port = free_port()
    site = re.sub(r" *ssl_.*\n", "", site).replace("443 ssl", f"127.0.0.1:{port}")
    site = site.replace("http://127.0.0.1:8080", served.public_url)
    folders = "".join(f"{kind}_temp_path {kind};" for kind in ("client_body", "proxy", "fastcgi", "uwsgi", "scgi"))
    (tmp_path / "nginx.conf").write_text(f"daemon off; pid pid; events {{}} http {{ {folders} {site} }}")
    url = f"http://127.0.0.1:{port}"
    with daemon(["nginx", "-p", tmp_path, "-c", "nginx.conf", "-e", "stderr"], port):
        assert "<html" in requests.get(url, headers={"Origin": url}).text
        assert requests.post(url + PATH, json={"sender": "a", "message": "hi"}).status_code == 404
        assert [requests.get(url + path).status_code for path in ("/console", "/metrics")] == [404, 404]
        with Client(url, "websocket") as client:
            assert client.say("問") == "1: 問"

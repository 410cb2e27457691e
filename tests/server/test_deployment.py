"""The regulations project as docs/deployment.md sets it up."""

import ipaddress
import re
import shutil

import psutil
import requests

from adjutant.server.rest import PATH
from tests.running import daemon
from tests.support import ROOT, free_port, need


def test_a_running_assistant_holds_no_socket_beyond_loopback(server):
    processes = [psutil.Process(server.process.pid), *server.children()]
    seen = set()
    for text in ("你好", "會客時間是幾點", "不是這個", "火星上有水嗎"):
        assert server.say(text)["kind"] != "error"
        sockets = [socket for process in processes for socket in process.net_connections("inet")]
        seen |= {address.ip for socket in sockets for address in (socket.laddr, socket.raddr) if address}
    assert seen
    assert all(ipaddress.ip_address(address).is_loopback for address in seen)


def test_the_documented_proxy_serves_web_chat_and_nothing_private(echo, tmp_path):
    need(shutil.which("nginx"), "nginx")
    (site,) = re.findall(r"```nginx\n(.*?)```", (ROOT / "docs" / "deployment.md").read_text(), re.DOTALL)
    port = free_port()
    site = re.sub(r" *ssl_.*\n", "", site).replace("443 ssl", f"127.0.0.1:{port}")
    site = site.replace("http://127.0.0.1:8080", echo.public_url)
    folders = "".join(f"{kind}_temp_path {kind};" for kind in ("client_body", "proxy", "fastcgi", "uwsgi", "scgi"))
    (tmp_path / "nginx.conf").write_text(f"daemon off; pid pid; events {{}} http {{ {folders} {site} }}")
    url = f"http://127.0.0.1:{port}"
    with daemon(["nginx", "-p", tmp_path, "-c", "nginx.conf", "-e", "stderr"], port):
        assert "<html" in requests.get(url, headers={"Origin": url}).text
        assert requests.post(url + PATH, json={"sender": "a", "message": "hi"}).status_code == 404
        assert [requests.get(url + path).status_code for path in ("/console", "/metrics")] == [404, 404]

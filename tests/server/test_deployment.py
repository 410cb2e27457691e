"""The regulations project as docs/deployment.md sets it up."""

import ipaddress
import re
from contextlib import suppress
from importlib.metadata import PackageNotFoundError, requires
from pathlib import Path

import psutil
import tomli
from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

from adjutant.datafiles import read_jsonl
from tests.support import ROOT


def test_a_running_assistant_holds_no_socket_beyond_loopback(server):
    processes = [psutil.Process(server.process.pid), *server.children()]
    seen = set()
    for text in ("你好", "會客時間是幾點", "不是這個", "火星上有水嗎"):
        assert server.say(text)["kind"] != "error"
        sockets = [socket for process in processes for socket in process.net_connections("inet")]
        seen |= {address.ip for socket in sockets for address in (socket.laddr, socket.raddr) if address}
    assert seen
    assert all(ipaddress.ip_address(address).is_loopback for address in seen)


def test_no_process_has_looked_up_or_called_anything_beyond_loopback_since_it_began(server):
    """This sees what is over too soon for a snapshot, and a snapshot sees what native code opens."""
    server.talk("你好", "會客時間是幾點", "不是這個")
    records = read_jsonl(Path(server.env["SOCKET_AUDIT"]))
    assert {server.process.pid, *(child.pid for child in server.children())} <= {record["pid"] for record in records}
    assert {record["host"] for record in records} <= {None, "127.0.0.1", "::1", "localhost"}


def test_the_image_leaves_out_all_that_only_development_and_ckip_need():
    project = tomli.loads((ROOT / "pyproject.toml").read_text())["project"]
    kept = [*project["dependencies"], *project["optional-dependencies"]["speech"], "tensorflow-cpu"]
    pending, needed = list(map(Requirement, kept)), set()
    while pending:
        wanted = pending.pop()
        for extra in ("", *wanted.extras):
            if (key := (canonicalize_name(wanted.name), extra)) not in needed:
                needed.add(key)
                # The lock leaves out parts of TensorFlow.
                with suppress(PackageNotFoundError):
                    its = map(Requirement, requires(wanted.name) or ())
                    pending += [each for each in its if not each.marker or each.marker.evaluate({"extra": extra})]
    # Those with a marker are the platforms' builds of TensorFlow.
    locked = set(re.findall(r"(?m)^([\w-]+)==\S+$", (ROOT / "requirements.lock").read_text()))
    (left_out,) = re.findall(r'LEFT_OUT="([^"]+)"', (ROOT / "Dockerfile").read_text())
    assert set(re.findall(r"[\w-]+", left_out)) == locked - {name for name, _ in needed}

"""A real OpenSearch on a free port. .ci/services/opensearch.sh installs it."""

import os
import shutil
import subprocess
import tempfile
from contextlib import contextmanager
from pathlib import Path

import pytest
import requests

from tests.running import wait_for
from tests.support import free_port, need

PREFIX = Path(os.environ.get("TEST_OPENSEARCH", "/opt/adjutant-opensearch"))
HOME = PREFIX / "libexec" / "opensearch"
_JVM = """-Xms512m
-Xmx512m
-XX:+UseSerialGC
-Djava.io.tmpdir={folder}
-javaagent:agent/opensearch-agent.jar
"""
_CONFIG = """discovery.type: single-node
network.host: 127.0.0.1
http.port: {port}
transport.port: {transport}
path.data: {folder}/data
path.logs: {folder}/logs
cluster.routing.allocation.disk.threshold_enabled: false
"""


@contextmanager
def running_opensearch():
    port = free_port()
    url = f"http://127.0.0.1:{port}"
    # It refuses to run as root, and pytest's folders are closed to other users.
    user = "nobody" if os.geteuid() == 0 else None
    with tempfile.TemporaryDirectory(prefix="opensearch-") as name:
        folder = Path(name)
        config = Path(shutil.copytree(HOME / "config", folder / "config"))
        (config / "jvm.options").write_text(_JVM.format(folder=folder))
        (config / "opensearch.yml").write_text(_CONFIG.format(port=port, transport=free_port(), folder=folder))
        for path in (folder, *folder.rglob("*")) if user else ():
            shutil.chown(path, user)
        env = {"OPENSEARCH_PATH_CONF": str(config), "OPENSEARCH_JAVA_HOME": str(PREFIX / "lib" / "jvm")}
        env |= {"OPENSEARCH_TMPDIR": name, "PATH": os.defpath}
        with (folder / "output").open("wb") as log:
            process = subprocess.Popen(
                HOME / "bin" / "opensearch", cwd=folder, env=env, user=user, stdout=log, stderr=log
            )
        try:
            wait_for(lambda: process.poll() is not None or _is_ready(url), 600, "OpenSearch")
            assert process.poll() is None, (folder / "output").read_text()
            yield url
        finally:
            process.kill()
            process.wait()


def _is_ready(url):
    try:
        return requests.get(f"{url}/_cluster/health?wait_for_status=green", timeout=60).ok
    except requests.RequestException:
        return False


@pytest.fixture(scope="session")
def opensearch():
    """Its URL. Tests share the server, so each sets an ADJUTANT_SEARCH_INDEX of its own."""
    need((HOME / "plugins").is_dir(), "OpenSearch (source .ci/services/opensearch.sh)")
    with running_opensearch() as url:
        yield url

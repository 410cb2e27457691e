import os
import shutil
import subprocess
import tempfile
import uuid
from pathlib import Path

import pytest
import sqlalchemy as sa

from tests.running import daemon, wait_for
from tests.support import free_port, need


@pytest.fixture(scope="module")
def postgres():
    """The URL of an empty database on a real PostgreSQL server."""
    programs = max(Path("/usr/lib/postgresql").glob("*/bin"), default=None)
    need(programs, "PostgreSQL")
    port = free_port()
    # PostgreSQL refuses to run as root, and its own user cannot enter pytest's folders.
    with tempfile.TemporaryDirectory() as folder:
        as_owner = {"cwd": folder, "user": "postgres" if os.geteuid() == 0 else None}
        if as_owner["user"]:
            shutil.chown(folder, "postgres")
        init = [programs / "initdb", "-D", "data", "-U", "adjutant", "-A", "trust", "-E", "UTF8", "--no-sync"]
        subprocess.run([*init, "--locale=C"], check=True, capture_output=True, **as_owner)
        # With -F it does not wait for the disk, since no test cuts its power.
        command = [programs / "postgres", "-F", "-D", "data", "-h", "127.0.0.1", "-p", port, "-k", ""]
        with daemon(command, port, **as_owner):
            ready = [programs / "pg_isready", "-q", "-h", "127.0.0.1", "-p", str(port)]
            wait_for(lambda: subprocess.run(ready).returncode == 0, what="PostgreSQL")
            yield f"postgresql://adjutant@127.0.0.1:{port}/postgres"


@pytest.fixture(params=["sqlite", "postgres"])
def stored(request, settings, monkeypatch):
    """The settings of a new home with a new database of each kind, also for child processes."""
    if request.param == "sqlite":
        return settings
    server, schema = request.getfixturevalue("postgres"), f"test_{uuid.uuid4().hex}"
    with sa.create_engine(server, poolclass=sa.pool.NullPool).begin() as connection:
        connection.exec_driver_sql(f"CREATE SCHEMA {schema}")
    monkeypatch.setenv("ADJUTANT_DATABASE_URL", url := f"{server}?options=-csearch_path={schema}")
    return settings.copy(update={"database_url": url})


@pytest.fixture(scope="module")
def redis_url(tmp_path_factory):
    need(shutil.which("redis-server"), "Redis")
    port = free_port()
    command = ["redis-server", "--bind", "127.0.0.1", "--port", port, "--save", ""]
    with daemon(command, port, cwd=tmp_path_factory.mktemp("redis")):
        yield f"redis://127.0.0.1:{port}/0"

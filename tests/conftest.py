import os
import signal
from contextlib import suppress
from pathlib import Path

import pytest

from adjutant.errors import AdjutantError
from adjutant.library.readers import read
from adjutant.settings import Settings
from adjutant.storage.database import open_database
from tests.support import OUTSIDE, need

pytest_plugins = ["tests.running"]

# A run that a shell put in the background ignores Ctrl-C, and so would the commands that tests stop with it.
signal.signal(signal.SIGINT, signal.default_int_handler)
os.environ["RASA_TELEMETRY_ENABLED"] = "false"
for name in [name for name in os.environ if name.startswith("ADJUTANT_")]:
    del os.environ[name]
# Child processes inherit it, so a test that names no stand-in fails without ever reaching the Ministry.
os.environ["ADJUTANT_MOJ_URL"] = "no-stand-in://the-ministry"


# Each of these starts a program or reads the outside data, so a test that needs one is slow.
_SLOW_FIXTURES = {
    *("server", "echo", "hearing_echo", "served", "chat", "_office", "_staffed", "counter", "browser"),
    *("postgres", "redis_url", "opensearch", "soffice", "outside"),
}
# The folders of one worker, which take about half of the time. Tests share servers, so were they dealt out as
# workers fall free, each run would have an order of its own, and could fail in a way of its own.
_OF_FIRST_WORKER = {"web", "server", "channels", "projects", "office", "speech"}


def pytest_make_parametrize_id(val, argname):
    """A file's bytes may hold the time, and both workers must give a test the same name."""
    return argname if isinstance(val, bytes) else None


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    for item in items:
        parameters = item.callspec.params.values() if hasattr(item, "callspec") else ()
        if _SLOW_FIXTURES & {*item.fixturenames, *(each for each in parameters if isinstance(each, str))}:
            item.add_marker("slow")
        item.add_marker(pytest.mark.xdist_group("a" if _OF_FIRST_WORKER & set(item.nodeid.split("/")[:2]) else "b"))


@pytest.fixture(scope="session", autouse=True)
def _never_the_real_home(tmp_path_factory):
    os.environ["ADJUTANT_HOME"] = str(tmp_path_factory.mktemp("home"))


@pytest.fixture(scope="session")
def outside() -> Path:
    need(OUTSIDE.is_dir(), "the outside data of docs/data.md")
    return OUTSIDE


@pytest.fixture
def settings(tmp_path, monkeypatch):
    """A new, empty home, also for child processes."""
    monkeypatch.setenv("ADJUTANT_HOME", str(tmp_path / "home"))
    loaded = Settings.load()
    yield loaded
    # A process keeps each home's connections open, and the tests have thousands of homes.
    if (loaded.home / "adjutant.db-wal").exists():
        with suppress(AdjutantError):
            open_database(loaded).dispose()


@pytest.fixture
def older_readers(monkeypatch):
    """Imports go through `change`, as if other readers had made them. Reading again uses today's."""

    def install(change):
        monkeypatch.setattr("adjutant.library.importing.file_reader", lambda *_: lambda path: change(read(path)))

    return install

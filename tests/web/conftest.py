import shutil
import threading
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

import pytest
from playwright.sync_api import expect, sync_playwright

from adjutant.server.console.accounts import tables
from adjutant.server.console.library.upload_states import uploads
from adjutant.server.conversations.log import turns
from adjutant.settings import Settings
from adjutant.storage.database import open_database
from tests.running import ECHO, Server
from tests.support import need
from tests.updates.stand_in import ministry_at
from tests.web.clients import DESKTOP, PATIENCE, Clerk


@pytest.fixture(scope="session")
def site(tmp_path_factory):
    """Another site's folder and port. As `localhost` it is a listed origin, and as `127.0.0.1` it is not."""
    folder = tmp_path_factory.mktemp("site")
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(SimpleHTTPRequestHandler, directory=folder)) as http:
        threading.Thread(target=http.serve_forever, daemon=True).start()
        yield folder, http.server_port
        http.shutdown()


@pytest.fixture(scope="session")
def chat(tmp_path_factory, site):
    """The echo project, which has no library."""
    env = {"ADJUTANT_ORIGINS": f"http://localhost:{site[1]}", "ADJUTANT_RATE_LIMIT": "20"}
    with Server(tmp_path_factory.mktemp("chat") / "home", ECHO, env, public=True) as running:
        yield running


@pytest.fixture
def embedding(chat, site):
    """The address of a page, with a strict policy of its own, that embeds the chat."""
    folder, port = site
    policy = f"default-src 'none'; script-src {chat.public_url}; frame-src {chat.public_url}"
    (folder / "index.html").write_text(
        '<meta charset="utf-8"><meta name="viewport" content="width=device-width">'
        f'<meta http-equiv="Content-Security-Policy" content="{policy}">'
        f'<script src="{chat.public_url}/embed.js"></script>'
    )
    return f"http://{{}}:{port}/"


@pytest.fixture(scope="session")
def _ministry(tmp_path_factory):
    with ministry_at(tmp_path_factory.mktemp("ministry")) as stand_in:
        yield stand_in


@pytest.fixture(scope="session")
def _office(tmp_path_factory, _ministry):
    env = {"ADJUTANT_RERANKER": "off", "ADJUTANT_MOJ_URL": _ministry.url}
    with Server(tmp_path_factory.mktemp("office") / "home", env=env, public=True) as running:
        yield Clerk(running)


@pytest.fixture
def clerk(_office):
    """Signed in to the regulations project, which each test finds on the sample handbook with no entries or turns."""
    yield _office
    # One whose server was killed cannot be dismissed until it has long been silent.
    with open_database(Settings(home=_office.server.home)).begin() as connection:
        connection.execute(uploads.delete())
        # Or the inbox would group one test's questions with another's.
        connection.execute(turns.delete())
    _office.post("entries/undo", {"ids": [row["id"] for row in _office.entries() if row["id"] > 0]})
    library = _office.get("documents").json()
    for document in [] if library["sample"] else library["documents"]:
        _office.post("documents/remove", {"name": document["name"]})


@pytest.fixture(scope="session")
def _staffed(tmp_path_factory):
    with Server(tmp_path_factory.mktemp("staffed") / "home", ECHO) as running:
        yield running


@pytest.fixture
def new_console(_staffed):
    """A server on which a test may make accounts. It has none, and an empty record."""
    with open_database(Settings(home=_staffed.home)).begin() as connection:
        for table in (tables.sessions, tables.clerks, tables.actions):
            connection.execute(table.delete())
    return _staffed


@pytest.fixture
def chief(new_console):
    """The first administrator."""
    return Clerk(new_console).become_administrator("林科長")


# Not for the session: Playwright keeps an event loop running, beside which no other test could start one.
@pytest.fixture(scope="module")
def browser():
    need(chromium := shutil.which("chromium"), "chromium")
    expect.set_options(timeout=PATIENCE)
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium)


@pytest.fixture
def new_page(browser):
    """Opens a page in a profile of its own. An uncaught error or a breach of the page's policy fails the test."""
    contexts, faults = [], []

    def open_page(**options):
        contexts.append(browser.new_context(**DESKTOP | options))
        contexts[-1].set_default_timeout(PATIENCE)
        page = contexts[-1].new_page()
        page.on("pageerror", lambda error: faults.append(error.message))
        page.on("console", lambda line: "-src" in line.text and faults.append(line.text))
        return page

    yield open_page
    for context in contexts:
        context.close()
    assert not faults

"""What the web chat's and the console's pages do, over plain HTTP and in a browser."""

import requests
from playwright.sync_api import expect

PATIENCE = 120_000  # milliseconds
PHONE = {"viewport": {"width": 360, "height": 700}, "is_mobile": True, "has_touch": True}
DESKTOP = {"viewport": {"width": 1280, "height": 800}}
MARKUP = '<img src=x onerror="document.title=1"><b>粗體</b>'
PASSWORD = "correct horse 電池"
# The console takes its news and their 復原 away after 15 s, which a test on a busy machine may not meet.
LASTING_NEWS = """{
  const later = setTimeout;
  window.setTimeout = (work, wait, ...given) => (given[0]?.id === "news" ? 0 : later(work, wait, ...given));
}"""


def secret_of(server):
    return (server.home / "console-secret").read_text().strip()


class Visitor:
    def __init__(self, url, **headers):
        self.url, self.headers = url, headers
        self.token = self.post("session", {}).json()["token"]
        self.headers["Authorization"] = f"Bearer {self.token}"

    def post(self, path, body):
        return requests.post(f"{self.url}/chat/{path}", json=body, headers=self.headers, timeout=180)

    def say(self, text, **more):
        return self.post("messages", {"text": text, **more}).json()

    def history(self):
        return self.post("session", {}).json()["turns"]


class Clerk:
    """Signed in to an account or, with no name, by the secret, which serves until the server has an account."""

    def __init__(self, server, name=None, password=PASSWORD):
        self.server, self.name, self.password = server, name, password
        self.sign_in()

    def sign_in(self):
        self.token = ""
        given = {"name": self.name, "password": self.password} if self.name else {"secret": secret_of(self.server)}
        response = self.post("sign-in", given)
        assert response.ok, response.text
        self.token = response.json()["token"]

    def become_administrator(self, name):
        """From the secret's session, as the first account."""
        self.name = name
        self.token = self.post("accounts/first", {"name": name, "password": self.password}).json()["token"]
        return self

    def colleague(self, name, administrator=False):
        """A new account, whose owner has replaced its temporary password."""
        added = self.post("accounts/add", {"name": name, "administrator": administrator}).json()
        other = Clerk(self.server, name, added["password"])
        other.token = other.post("password", {"current": other.password, "password": PASSWORD}).json()["token"]
        other.password = PASSWORD
        return other

    def deeds(self, **query):
        """The record, oldest first."""
        lines = self.get("record", **query).json()["lines"]
        return [(line["clerk"], line["action"], line["subject"]) for line in reversed(lines)]

    def _call(self, method, path, headers=None, **options):
        headers = {"Authorization": f"Bearer {self.token}"} | (headers or {})
        return requests.request(
            method, f"{self.server.url}/console/api/{path}", headers=headers, timeout=300, **options
        )

    def get(self, path, **query):
        return self._call("GET", path, params=query)

    def post(self, path, body, headers=None):
        return self._call("POST", path, headers, json=body)

    def messages(self):
        """How many the charts count."""
        return sum(sum(day["kinds"].values()) for day in self.get("statistics").json()["days"])

    def entries(self):
        return self.get("entries").json()["entries"]

    def import_entries(self, name, content):
        return self._call("POST", "entries/import", data=content, params={"name": name})

    def upload(self, name, content, **query):
        return self._call("POST", "documents/upload", data=content, params={"name": name, **query})

    def open(self, page, name):
        """A console page in a browser, in this clerk's session."""
        page.context.add_init_script(f"localStorage.setItem('adjutant:console', '{self.token}')")
        page.context.add_init_script(LASTING_NEWS)
        page.goto(f"{self.server.url}/console#{name}")
        return page


def press(scope, name):
    scope.get_by_role("button", name=name, exact=True).click()


def ask(page, text):
    """Type a message into the chat, in a page or a frame, and return its reply."""
    expect(page.locator("#send")).to_have_attribute("aria-disabled", "false")
    count = page.locator("#log .reply").count()
    page.get_by_role("textbox").fill(text)
    page.get_by_role("textbox").press("Enter")
    expect(page.locator("#log .reply")).to_have_count(count + 1)
    return page.locator("#log .reply").nth(count)


def fits(page):
    """Whether nothing makes the page scroll sideways."""
    boxes = "[document.documentElement, ...document.querySelectorAll('main, dialog[open]')]"
    return page.evaluate(f"{boxes}.every((box) => box.scrollWidth <= box.clientWidth)")

import json
import threading
from collections import Counter, defaultdict
from urllib.parse import parse_qsl

from tests.loopback import serving
from tests.running import wait_for


def utf16(text):
    return sum(2 if ord(character) > 0xFFFF else 1 for character in text)


class StandIn:
    """Keeps every call in `calls`. `handle` returns a status, a body and any headers, or None to hang up."""

    def __init__(self, tls=None):
        self.calls = []
        self.faults = defaultdict(list)  # for a chat, what its next calls meet; None lets one pass
        self.chats = defaultdict(list)  # what each chat has been shown
        self.downloads = Counter()
        self._recordings = {}
        self._lock = threading.Lock()
        self._serving = serving(self._answer, tls)

    def __enter__(self):
        self.url = self._serving.__enter__()
        return self

    def __exit__(self, *error):
        return self._serving.__exit__(*error)

    def _answer(self, _method, path, headers, raw):
        body = json.loads(raw) if "json" in headers.get("content-type", "") else dict(parse_qsl(raw.decode()))
        with self._lock:
            result = self.handle(path, headers, body)
        if not result:
            return None
        status, content, *more = result
        content = content if isinstance(content, bytes) else json.dumps(content).encode()
        return status, {"Content-Type": "application/json"} | dict(*more), content

    def held(self, audio, *faults):
        """The id of a recording. Its first downloads meet the `faults`, each of which is what `handle` returns."""
        name = str(10**17 + len(self._recordings))
        self._recordings[name] = [*faults, (200, audio, {"Content-Type": "application/octet-stream"})]
        return name

    def download(self, name):
        self.downloads[name] += 1
        results = self._recordings[name]
        return results.pop(0) if len(results) > 1 else results[0]

    def handle(self, path, headers, body):
        self.chats[body["recipient_id"]].append(body)
        return 200, {}

    def fault(self, chat):
        return self.faults[chat].pop(0) if self.faults[chat] else None

    def shown(self, chat, messages):
        """The chat, once it has so many messages."""
        wait_for(lambda: len(self.chats[chat]) >= messages, what=f"message {messages}")
        return list(self.chats[chat])

    def texts(self, chat, messages):
        return [message["text"] for message in self.shown(chat, messages)]

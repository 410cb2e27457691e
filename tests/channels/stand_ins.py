"""Loopback stand-ins for LINE and Telegram. They refuse what the platforms document that they refuse.

The limits are written out here rather than imported, so that a wrong constant in a connector fails a test.
"""

import base64
import hashlib
import hmac
import json
import threading
import time
import uuid
from collections import defaultdict
from itertools import count
from urllib.parse import parse_qsl

import requests

from tests.loopback import serving
from tests.running import wait_for


def utf16(text):
    return sum(2 if ord(character) > 0xFFFF else 1 for character in text)


class StandIn:
    """Keeps every call in `calls`. A subclass's `handle` returns a status and a body, or None to hang up."""

    def __init__(self):
        self.calls = []
        self.chats = defaultdict(list)  # what each chat has been shown
        self._lock = threading.Lock()
        self._serving = serving(self._answer)

    def __enter__(self):
        self.url = self._serving.__enter__()
        return self

    def __exit__(self, *error):
        return self._serving.__exit__(*error)

    def _answer(self, _method, path, headers, raw):
        body = json.loads(raw) if "json" in headers.get("content-type", "") else dict(parse_qsl(raw.decode()))
        with self._lock:
            result = self.handle(path, headers, body)
        return result and (result[0], {"Content-Type": "application/json"}, json.dumps(result[1]).encode())

    def handle(self, path, headers, body):
        self.chats[body["recipient_id"]].append(body)
        return 200, {}

    def shown(self, chat, messages):
        """The chat, once it has so many messages."""
        wait_for(lambda: len(self.chats[chat]) >= messages, what=f"message {messages}")
        return list(self.chats[chat])

    def texts(self, chat, messages):
        return [message["text"] for message in self.shown(chat, messages)]


class Line(StandIn):
    SECRET = "5d41402abc4b2a76b9719d911017c592"
    TOKEN = "line-access-token/for+tests="

    def __init__(self):
        super().__init__()
        self._tokens = {}
        self._used = set()
        self.faults = defaultdict(list)  # for a chat, what its next calls meet: a status and its cause, "lost" or None

    def event(self, user, text=None, group=None, age=0, **fields):
        token = uuid.uuid4().hex
        self._tokens[token] = (group or user, time.time() - age)
        source = {"type": "group", "groupId": group} if group else {"type": "user"}
        return {
            "type": "message",
            "mode": "active",
            "timestamp": int((time.time() - age) * 1000),
            "webhookEventId": uuid.uuid4().hex[:26].upper(),
            "deliveryContext": {"isRedelivery": False},
            "replyToken": token,
            "source": source | ({"userId": user} if user else {}),
            **({} if text is None else {"message": {"type": "text", "id": "1", "text": text}}),
        } | fields

    @classmethod
    def sign(cls, body, secret=SECRET):
        return base64.b64encode(hmac.new(secret.encode(), body, hashlib.sha256).digest()).decode()

    def post(self, url, *events):
        body = json.dumps({"destination": "U" + "0" * 32, "events": events}, ensure_ascii=False).encode()
        headers = {"X-Line-Signature": self.sign(body), "Content-Type": "application/json; charset=utf-8"}
        return requests.post(f"{url}/webhooks/line/webhook", body, headers=headers, timeout=120)

    def calls_for(self, chat):
        return [(call, status) for to, call, status in self.calls if to == chat]

    def handle(self, path, headers, body):
        call = {"/v2/bot/message/reply": "reply", "/v2/bot/message/push": "push"}[path]
        chat = body["to"] if call == "push" else self._tokens[body["replyToken"]][0]
        fault = self.faults[chat].pop(0) if self.faults[chat] else None
        fault = (fault, "A fault") if isinstance(fault, int) else fault
        status, cause = fault if isinstance(fault, tuple) else self._accept(call, chat, headers, body)
        self.calls.append((chat, call, status))
        if status == 200:
            self.chats[chat] += body["messages"]
        return None if fault == "lost" else (status, {"message": cause} if cause else {})

    def _accept(self, call, chat, headers, body):
        key = headers["X-Line-Retry-Key"]
        if headers["Authorization"] != f"Bearer {self.TOKEN}":
            return 401, "Authentication failed"
        if not within_line_limits(body["messages"]) or (key and call == "reply"):
            return 400, "The request body has 1 error(s)"
        if call == "reply":
            key = body["replyToken"]
            if key in self._used or time.time() - self._tokens[key][1] > 60:
                return 400, "Invalid reply token"
        elif key and str(uuid.UUID(key)) in self._used:
            return 409, "The retry key is already accepted"
        self._used.add(key)
        return 200, None


def within_line_limits(messages):
    def fits(message):
        actions = [item["action"] for item in message.get("quickReply", {}).get("items", ())]
        return (
            message["type"] == "text"
            and 1 <= utf16(message["text"]) <= 5000
            and ("quickReply" not in message or 1 <= len(actions) <= 13)
            and all(1 <= len(a["label"]) <= 20 and 1 <= utf16(a["data"]) <= 300 for a in actions)
            and all(len(a["displayText"]) <= 300 and "text" not in a for a in actions)
        )

    return 1 <= len(messages) <= 5 and all(map(fits, messages))


class Telegram(StandIn):
    BOT = 123456
    TOKEN = f"{BOT}:telegram-token-for-tests"

    def __init__(self):
        super().__init__()
        self.webhook = None
        self.faults = defaultdict(list)  # for a chat, what its next calls meet: an error, "cut" or None
        self._ids = count(1)

    def update(self, user, text=None, group=None, **fields):
        chat = {"id": group or user, "type": "supergroup" if group else "private"}
        message = {"message_id": 1, "date": 0, "chat": chat, "from": {"id": user, "is_bot": False, "first_name": "A"}}
        return {"update_id": next(self._ids), "message": message | ({"text": text} if text else {}) | fields}

    def post(self, url, update):
        secret = wait_for(lambda: self.webhook, what="setWebhook")["secret_token"]
        headers = {"X-Telegram-Bot-Api-Secret-Token": secret}
        return requests.post(f"{url}/webhooks/telegram/webhook", json=update, headers=headers, timeout=120)

    def handle(self, path, headers, body):
        bot, method = path.split("/")[1:]
        self.calls.append((method, body))
        if bot != f"bot{self.TOKEN}":
            return 401, {"ok": False, "error_code": 401, "description": "Unauthorized"}
        if method == "setWebhook":
            self.webhook = body
        if method != "sendMessage":
            return 200, {"ok": True, "result": True}
        chat, markup = int(body["chat_id"]), json.loads(body.get("reply_markup", "{}"))
        if fault := self.faults[chat].pop(0) if self.faults[chat] else None:
            return None if fault == "cut" else (fault["error_code"], {"ok": False} | fault)
        data = [button["callback_data"] for row in markup.get("inline_keyboard", ()) for button in row]
        if not (1 <= utf16(body["text"]) <= 4096 and all(1 <= len(item.encode()) <= 64 for item in data)):
            return 400, {"ok": False, "error_code": 400, "description": "Bad Request: message is too long"}
        self.chats[chat].append(body | markup)
        return 200, {"ok": True, "result": {"message_id": 1}}

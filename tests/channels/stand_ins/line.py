import base64
import hashlib
import hmac
import json
import re
import time
import uuid

import requests

from tests.channels.stand_ins.base import StandIn, utf16


class Line(StandIn):
    """A fault is a status, a status with its cause, or "lost"."""

    SECRET = "5d41402abc4b2a76b9719d911017c592"
    TOKEN = "line-access-token/for+tests="

    def __init__(self, tls=None):
        super().__init__(tls)
        self._tokens = {}
        self._used = set()
        self.unprepared = set()  # the recordings whose transcoding has failed

    def event(self, user, text=None, group=None, age=0, **fields):
        token = uuid.uuid4().hex
        self._tokens[token] = (group or user, time.time() - age)
        source = {"type": "group", "groupId": group} if group else {"type": "user"}
        # Of a group's members, LINE names only the one who sends a message.
        named = user and (not group or fields.get("type", "message") == "message")
        return {
            "type": "message",
            "mode": "active",
            "timestamp": int((time.time() - age) * 1000),
            "webhookEventId": uuid.uuid4().hex[:26].upper(),
            "deliveryContext": {"isRedelivery": False},
            "replyToken": token,
            "source": source | ({"userId": user} if named else {}),
            **({} if text is None else {"message": {"type": "text", "id": "1", "text": text}}),
        } | fields

    def voice(self, user, recording, seconds=3, provider=None, **fields):
        message = {"type": "audio", "id": recording, "contentProvider": provider or {"type": "line"}}
        return self.event(user, message=message | ({"duration": seconds * 1000} if seconds else {}), **fields)

    def tap(self, user, action, group=None):
        """The event of a quick reply's action."""
        if action["type"] == "message":
            return self.event(user, action["text"], group)
        return self.event(user, group=group, type="postback", postback={"data": action["data"]})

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
        if content := re.fullmatch(r"/v2/bot/message/(\d+)/content(/transcoding)?", path):
            if headers["Authorization"] != f"Bearer {self.TOKEN}":
                return 401, {"message": "Authentication failed"}
            state = "failed" if content[1] in self.unprepared else "processing"
            return (200, {"status": state}) if content[2] else self.download(content[1])
        call = {"/v2/bot/message/reply": "reply", "/v2/bot/message/push": "push"}[path]
        chat = body["to"] if call == "push" else self._tokens[body["replyToken"]][0]
        fault = self.fault(chat)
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
    def acts(action):
        if not 1 <= len(action["label"]) <= 20:
            return False
        if action["type"] == "message":
            return 1 <= utf16(action["text"]) <= 300
        return 1 <= utf16(action["data"]) <= 300 and len(action["displayText"]) <= 300 and "text" not in action

    def shows(message):
        if message["type"] == "image":
            addresses = message["originalContentUrl"], message["previewImageUrl"]
            return all(url.startswith("https://") and url.isascii() and len(url) <= 2000 for url in addresses)
        return message["type"] == "text" and 1 <= utf16(message["text"]) <= 5000

    def fits(message):
        actions = [item["action"] for item in message.get("quickReply", {}).get("items", ())]
        return shows(message) and ("quickReply" not in message or 1 <= len(actions) <= 13) and all(map(acts, actions))

    return 1 <= len(messages) <= 5 and all(map(fits, messages))

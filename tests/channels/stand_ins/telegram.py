import json
import re
import time
from itertools import count

import requests

from tests.channels.stand_ins.base import StandIn, utf16
from tests.running import wait_for


class Telegram(StandIn):
    """A fault is an error's body, or "cut". A topic's messages are in `chats` under (chat, topic)."""

    BOT = 123456
    TOKEN = f"{BOT}:telegram-token-for-tests"

    def __init__(self, tls=None):
        super().__init__(tls)
        self.webhook = None
        self.commands = {None: [{"command": "hours", "description": "服務時間"}]}  # by scope
        self.topics = set()
        self._ids = count(1)

    def update(self, user, text=None, group=None, **fields):
        chat = {"id": group or user, "type": "supergroup" if group else "private"}
        sender = {"id": user, "is_bot": False, "first_name": "A"}
        message = {"message_id": next(self._ids), "date": int(time.time()), "chat": chat, "from": sender}
        if fields.get("is_topic_message"):
            self.topics.add((chat["id"], fields["message_thread_id"]))
        return {"update_id": next(self._ids), "message": message | ({"text": text} if text else {}) | fields}

    def voice(self, user, recording, seconds=3, kind="voice", size=None, **fields):
        audio = {"file_id": recording, "file_unique_id": "x", "duration": seconds, "mime_type": "audio/ogg"}
        return self.update(user, **{kind: audio | ({"file_size": size} if size else {})}, **fields)

    def edit(self, update, **fields):
        """An edit's update, which a reaction also raises."""
        edited = update["message"] | {"edit_date": int(time.time())} | fields
        return {"update_id": next(self._ids), "edited_message": edited}

    def tap(self, user, button, group, **fields):
        update = self.update(self.BOT, "哪一個？", group, **fields)
        tap = {"id": f"tap{user}", "from": {"id": user}, "data": button["callback_data"]}
        return {"callback_query": tap | {"message": update.pop("message")}} | update

    def passes_privacy_mode(self, update):
        """Of a group's messages, a bot gets only commands for it, and replies to it."""
        message = update["message"]
        replied_to = message.get("reply_to_message", {}).get("from", {}).get("id")
        return bool(re.match(r"/\w+(@rules_bot)?(\s|$)", message["text"])) or replied_to == self.BOT

    def post(self, url, update):
        secret = wait_for(lambda: self.webhook, what="setWebhook")["secret_token"]
        headers = {"X-Telegram-Bot-Api-Secret-Token": secret}
        return requests.post(f"{url}/webhooks/telegram/webhook", json=update, headers=headers, timeout=120)

    def handle(self, path, headers, body):
        if file := re.fullmatch(rf"/file/bot{self.TOKEN}/voice/file_(\d+)\.oga", path):
            return self.download(file[1])
        bot, method = path.split("/")[1:]
        self.calls.append((method, body))
        if bot != f"bot{self.TOKEN}":
            return 401, {"ok": False, "error_code": 401, "description": "Unauthorized"}
        if method == "getFile":
            if fault := self.fault(body["file_id"]):
                return fault["error_code"], {"ok": False} | fault
            return 200, {"ok": True, "result": body | {"file_path": f"voice/file_{body['file_id']}.oga"}}
        if method == "setWebhook":
            self.webhook = body
        scope = json.loads(body.get("scope", "{}")).get("type")
        if method == "getMyCommands":
            return 200, {"ok": True, "result": self.commands.get(scope, [])}
        if method == "setMyCommands":
            self.commands[scope] = json.loads(body["commands"])
        if method not in ("sendMessage", "sendPhoto"):
            return 200, {"ok": True, "result": True}
        chat, markup = int(body["chat_id"]), json.loads(body.get("reply_markup", "{}"))
        if fault := self.fault(chat):
            return None if fault == "cut" else (fault["error_code"], {"ok": False} | fault)
        data = [button["callback_data"] for row in markup.get("inline_keyboard", ()) for button in row]
        place = (chat, int(body["message_thread_id"])) if "message_thread_id" in body else chat
        refusals = {
            "message is too long": method == "sendMessage" and not 1 <= utf16(body["text"]) <= 4096,
            "BUTTON_DATA_INVALID": not all(1 <= len(item.encode()) <= 64 for item in data),
            "message thread not found": place != chat and place not in self.topics,
            "failed to get HTTP URL content": "missing" in body.get("photo", ""),
        }
        for cause in filter(refusals.get, refusals):
            return 400, {"ok": False, "error_code": 400, "description": f"Bad Request: {cause}"}
        self.chats[place].append(body | markup)
        return 200, {"ok": True, "result": {"message_id": 1}}

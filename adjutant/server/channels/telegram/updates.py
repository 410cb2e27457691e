"""What one of Telegram's updates asks of the assistant."""

import re
from dataclasses import replace

from adjutant.server.channels.choices import is_key
from adjutant.server.channels.events import Event
from adjutant.server.replies import JsonObject

ASK = "ask"
_COMMAND = re.compile(r"/(\w+)(?:@(\w+))?", re.ASCII)
_NOT_TEXT = {"sticker", "photo", "animation", "video", "video_note", "document", "location", "contact"}


def read_update(update: JsonObject, bot_id: int, username: str) -> Event | None:
    tap = update.get("callback_query", {})
    message = tap.get("message") or update.get("message") or update.get("edited_message")
    # A tap on an old message comes without that message's sender.
    if not message or "from" not in (tap or message):
        return None
    event = _addressed(f"{bot_id} {update['update_id']}", message, tap or message)
    if tap:
        data = tap.get("data", "")
        return replace(event, kind="option" if is_key(data) else "text", text=data, token=tap["id"])
    if message["from"].get("is_bot") and "sender_chat" not in message:
        return None
    event = replace(event, message=f"{event.chat} message {message['message_id']}", edited="message" not in update)
    whole = message.get("text") or message.get("caption", "")
    text, mentions = re.subn(rf"@{re.escape(username)}\b", "", whole, flags=re.IGNORECASE | re.ASCII)
    command = _COMMAND.match(text)
    if command and command[2]:
        # It names another bot.
        return None
    asks = command is not None and command[1].lower() == ASK
    if event.in_group and not (asks or mentions or _replies_to(message, bot_id)):
        return None
    if (audio := message.get("voice", message.get("audio"))) is not None:
        # An edit is of its caption, or is a reaction.
        return None if event.edited else _spoken(event, audio)
    if "text" not in message:
        return replace(event, kind="only_text") if _NOT_TEXT & message.keys() and not event.edited else None
    if command and command[1] == "start":
        return replace(event, kind="welcome")
    text = text[command.end() :] if command and asks else text
    # Choosing the command from Telegram's menu sends it at once, with no question.
    return replace(event, kind="ask_by_reply" if asks and not text.strip() else "text", text=text)


def _spoken(event: Event, audio: JsonObject) -> Event:
    seconds, size = float(audio.get("duration") or 0), int(audio.get("file_size") or 0)
    return replace(event, kind="voice", recording=audio.get("file_id"), seconds=seconds, size=size)


def _addressed(event_id: str, message: JsonObject, act: JsonObject) -> Event:
    chat, user = str(message["chat"]["id"]), act["from"]["id"]
    # A reply outside any topic has a message_thread_id too, to which nothing can be sent.
    if message.get("is_topic_message"):
        chat += f"/{message['message_thread_id']}"
    in_group = message["chat"]["type"] != "private"
    if "sender_chat" in act:
        # Everyone who writes anonymously, or as a channel, has the same `from`.
        return Event(event_id, f"{chat} {event_id}", chat, "text", in_group=in_group)
    sender, private = f"{chat} {user}", f"{user} {user}"
    return Event(event_id, sender, chat, "text", in_group=in_group, member=private if sender != private else None)


def _replies_to(message: JsonObject, bot_id: int) -> bool:
    earlier = message.get("reply_to_message", {})
    # Every message of a topic counts as a reply to the one that opened it.
    return earlier.get("from", {}).get("id") == bot_id and "forum_topic_created" not in earlier

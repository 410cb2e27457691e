"""The REST channel: Rasa's request and reply, without its trust in the caller."""

import json
from typing import Any

from sanic import Request, response
from sanic.response import HTTPResponse

from adjutant.server.gate.gate import Gate
from adjutant.server.gate.outcome import Outcome
from adjutant.server.gate.spoken import WORDS
from adjutant.server.http.bodies import read_json
from adjutant.server.http.guards import RefusedError, check_json
from adjutant.server.replies import JsonObject

PATH = "/webhooks/rest/webhook"
MOST_SENDER_CHARACTERS = 256
MOST_METADATA_CHARACTERS = 2000
MOST_METADATA_DEPTH = 8


async def receive(request: Request, gate: Gate, shell: bool = False) -> HTTPResponse:
    sender, text, metadata = _read(request)
    outcome = await gate.respond("rest", sender, text, metadata)
    parts = _for_shell(outcome) if shell else [*outcome.messages, {"custom": {"data": outcome.reply}}]
    messages = [{"recipient_id": sender} | part for part in parts]
    status, headers = (429, {"Retry-After": "1"}) if outcome.reason == "too_fast" else (200, {})
    if request.args.get("stream", "").lower() == "true":
        lines = "".join(json.dumps(message) + "\n" for message in messages)
        return response.text(lines, status, headers, content_type="text/event-stream")
    return response.json(messages, status, headers, "application/json; charset=utf-8", ensure_ascii=False)


def _read(request: Request) -> tuple[str, str | None, JsonObject | None]:
    check_json(request)
    body = read_json(request)
    if not isinstance(body, dict):
        raise RefusedError(400, 'The body must be an object such as {"sender": "me", "message": "你好"}.')
    sender, text, metadata = body.get("sender"), body.get("message"), body.get("metadata")
    sender = str(sender) if type(sender) is int else sender
    if not (isinstance(sender, str) and sender.strip() and sender.isprintable()):
        raise RefusedError(400, "`sender` is required: printable text that names the conversation.")
    if len(sender) > MOST_SENDER_CHARACTERS:
        raise RefusedError(400, f"`sender` may have at most {MOST_SENDER_CHARACTERS} characters.")
    if not isinstance(text, str | None):
        raise RefusedError(400, "`message` must be text.")
    check_metadata(metadata)
    return sender, text, metadata


def check_metadata(metadata: Any) -> None:
    if not isinstance(metadata, dict | None):
        raise RefusedError(400, "`metadata` must be an object.")
    # A minute of speech has more words than would fit, and the gate keeps only those that spell the message.
    counted = {key: value for key, value in (metadata or {}).items() if key != WORDS}
    if _too_deep(metadata) or len(json.dumps(counted, ensure_ascii=False)) > MOST_METADATA_CHARACTERS:
        limits = f"{MOST_METADATA_CHARACTERS} characters and {MOST_METADATA_DEPTH} levels"
        raise RefusedError(400, f"`metadata` may have at most {limits}.")


def _too_deep(value: Any, levels: int = MOST_METADATA_DEPTH) -> bool:
    if not isinstance(value, dict | list):
        return False
    return not levels or any(_too_deep(v, levels - 1) for v in (value.values() if isinstance(value, dict) else value))


def _for_shell(outcome: Outcome) -> list[JsonObject]:
    """Rasa's shell prints a message's buttons before its text, and makes a menu of the last message's."""
    texts = [{key: value for key, value in message.items() if key != "buttons"} for message in outcome.messages]
    buttons = [button for message in outcome.messages for button in message.get("buttons", ())]
    if not buttons:
        return texts
    if outcome.reply["kind"] == "clarify":
        return [*texts, {"text": "", "buttons": buttons}]
    # After an answer most people type their next question, which a menu would swallow.
    return [*texts, {"buttons": buttons}, {}]

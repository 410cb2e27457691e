"""Hearing what the web chat's microphone recorded. Neither the recording nor its text is stored here."""

import asyncio
from itertools import accumulate
from pathlib import Path
from typing import Any

from sanic.exceptions import PayloadTooLarge
from sanic.response import HTTPResponse

from adjutant.datafiles import read_yaml
from adjutant.server.context import Context
from adjutant.server.gate.addresses import AddressLimit
from adjutant.server.gate.masking import mask
from adjutant.server.http.bodies import as_json
from adjutant.server.speech.listener import NotHeardError, not_heard
from adjutant.speech.heard import Heard
from adjutant.speech.limits import MOST_BYTES, MOST_SECONDS

# The listener counts a recording only once it has arrived, and anyone can begin to send many.
MOST_BYTES_ARRIVING = 10 * MOST_BYTES
SECONDS_TO_ARRIVE = 120
_WORDING = read_yaml(Path(__file__).with_name("wording.yml"))
# Each reason's status, and its cause for a programmer.
_REFUSALS = {
    "no_token": (401, "This conversation was not issued here. POST /chat/session for a token."),
    "off": (404, "Speech is off. Start the server with ADJUTANT_SPEECH=on."),
    "stalled": (408, f"The recording did not arrive within {SECONDS_TO_ARRIVE} seconds."),
    "too_large": (413, f"The recording is too large: the limit is {MOST_BYTES:,} bytes."),
    "too_long": (413, f"The recording is too long: the limit is {MOST_SECONDS} seconds."),
    "unreadable": (
        415,
        "The body is empty or not readable audio. Send the file itself, not a form or JSON.",
    ),
    "too_fast": (429, "Too many recordings in a minute. Wait, and send it again."),
    "busy": (503, "Too many recordings are waiting. Wait, and send it again."),
    "failed": (503, "The recogniser failed. The server's log says why."),
}


class Recordings:
    """Answers `POST /chat/speech`."""

    def __init__(self, context: Context) -> None:
        self._context = context
        self._rate = AddressLimit(context.settings)
        self._arriving = 0

    @property
    def limits(self) -> dict[str, int] | None:
        """For the page, which has a microphone only if there are some."""
        return {"most_seconds": MOST_SECONDS, "most_bytes": MOST_BYTES} if self._context.gate.listener else None

    async def answer(self, request: Any, conversation: str | None) -> HTTPResponse:
        """The body is still unread, so that a refused caller costs nothing."""
        request.stream.request_max_size = MOST_BYTES  # Sanic lifts the limit of a streamed route
        if not conversation:
            return _refusal("no_token")
        if not (listener := self._context.gate.listener):
            return _refusal("off")
        try:
            if not self._rate.allows(request):
                raise not_heard("too_fast", self._rate.per_minute)
            if (audio := await self._received(request)) is None:
                return _refusal("stalled")
            heard = await listener.hear(conversation, audio)
        except NotHeardError as error:
            if error.reason != "silence":
                return _refusal(error.reason, error.message)
            return as_json(_as_shown(Heard("", 0.0, ()), "") | {"reason": error.reason, "message": error.message})
        # As with typing, the numbers are left only for a form that has just asked for one.
        last = await asyncio.to_thread(self._context.log.on_offer, conversation)
        return as_json(_as_shown(heard, heard.text if last and last.reply.get("personal") else mask(heard.text)))

    async def _received(self, request: Any) -> bytes | None:
        """None if the sender has stalled."""
        audio = bytearray()

        async def read() -> None:
            async for chunk in request.stream:
                if self._arriving + len(chunk) > MOST_BYTES_ARRIVING:
                    raise not_heard("busy")
                audio.extend(chunk)
                self._arriving += len(chunk)

        try:
            await asyncio.wait_for(read(), SECONDS_TO_ARRIVE)
        except PayloadTooLarge:
            raise not_heard("too_large") from None
        except asyncio.TimeoutError:
            request.stream.keep_alive = False
            return None
        finally:
            self._arriving -= len(audio)
        return bytes(audio)


def _as_shown(heard: Heard, shown: str) -> dict[str, Any]:
    """`shown` is the text with asterisks in places. A number spans several words, so they are cut from it anew."""
    ends = accumulate(len(word.text) for word in heard.words)
    words = [
        {"text": shown[end - len(word.text) : end], "confidence": word.confidence}
        for word, end in zip(heard.words, ends, strict=True)
    ]
    return {"text": shown, "confidence": heard.confidence, "words": words}


def _refusal(reason: str, message: str | None = None) -> HTTPResponse:
    status, cause = _REFUSALS[reason]
    return as_json({"error": cause, "reason": reason, "message": message or _WORDING[reason]}, status)

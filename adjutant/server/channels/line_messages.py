"""A turn's messages as LINE's message objects, within the limits of docs/channels.md."""

import logging
from typing import Any

from rasa.core.channels.channel import OutputChannel

from adjutant.server.channels.lengths import shorten, split, units
from adjutant.server.replies import JsonObject

logger = logging.getLogger(__name__)
MOST_MESSAGES = 5
MOST_TEXT = 5000
MOST_BUTTONS = 13
MOST_LABEL = 20
MOST_DATA = 300
MOST_DISPLAY_TEXT = 300


class LineOutput(OutputChannel):
    """Gathers a turn, since its reply token works once. Rasa turns images and cards into text and buttons."""

    def __init__(self) -> None:
        self._texts: list[str] = []
        self._buttons: list[JsonObject] = []

    async def send_text_message(self, recipient_id: str, text: str, **kwargs: Any) -> None:
        self._texts.append(text)

    async def send_text_with_buttons(
        self, recipient_id: str, text: str, buttons: list[JsonObject], **kwargs: Any
    ) -> None:
        self._texts.append(text)
        self._buttons += buttons

    def calls(self) -> list[list[JsonObject]]:
        """The messages of each API call. A second call is needed only when five full messages cannot hold the text."""
        titles = [str(button["title"]) for button in self._buttons]
        cut = any(units(title) > MOST_LABEL for title in titles)
        labels = [f"{number}. {title}" for number, title in enumerate(titles, 1)] if cut else titles
        texts = list(self._texts)
        # A label may be cut, and LINE on a computer shows no quick replies at all.
        if (cut or len(titles) > 1) and not all(title in texts[-1] for title in titles):
            texts[-1] += "".join(f"\n{label}" if cut else f"\n・{label}" for label in labels)
        pieces = [piece for text in texts for piece in split(text, MOST_TEXT)]
        if len(pieces) > MOST_MESSAGES:
            pieces = split("\n\n".join(texts), MOST_TEXT)
        messages: list[JsonObject] = [{"type": "text", "text": piece} for piece in pieces]
        if messages and (items := _quick_replies(self._buttons, labels)):
            messages[-1]["quickReply"] = {"items": items}
        return [messages[start : start + MOST_MESSAGES] for start in range(0, len(messages), MOST_MESSAGES)]


def _quick_replies(buttons: list[JsonObject], labels: list[str]) -> list[JsonObject]:
    actions = [
        {
            "type": "postback",
            "label": shorten(label, MOST_LABEL),
            "data": button["payload"],
            "displayText": shorten(str(button["title"]), MOST_DISPLAY_TEXT),
        }
        for button, label in zip(buttons, labels, strict=True)
        if label.strip() and 0 < units(button.get("payload", "")) <= MOST_DATA
    ][:MOST_BUTTONS]
    if len(actions) < len(buttons):
        # LINE would refuse the whole reply for the sake of one button.
        logger.warning(
            "LINE takes %d buttons with payloads of %d characters: some are left out.", MOST_BUTTONS, MOST_DATA
        )
    return [{"type": "action", "action": action} for action in actions]

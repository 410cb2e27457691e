"""Rasa's messages as the texts, images and options that every service can show."""

import json
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace

from adjutant.server.channels.choices import Choice, numbered
from adjutant.server.channels.wording import WORDING
from adjutant.server.gate.outcome import link_lines
from adjutant.server.replies import JsonObject, data_of

# Whether a service must list these options in the text, since its buttons alone will not do.
Lists = Callable[[Sequence[Choice]], bool]
# On a message whose text has each option as a numbered item, in words other than the option's title.
NUMBERED = "numbered"


@dataclass(frozen=True)
class Part:
    """One of: a text with the options that it offers, an image's address, or what was written for one service."""

    text: str = ""
    choices: tuple[Choice, ...] = ()
    buttons: tuple[JsonObject, ...] = ()  # the options and the links, as the response gave them
    image: str = ""
    native: JsonObject | None = None  # a message of Rasa's with `custom`, `attachment` or `elements`

    @property
    def as_text(self) -> str:
        """For a service that cannot show it."""
        (content,) = self.native.values() if self.native else [self.text or self.image]
        return content if isinstance(content, str) else json.dumps(content, ensure_ascii=False)


@dataclass(frozen=True)
class Layout:
    """A turn. Its buttons go under its last part, since a later message would take them away."""

    parts: tuple[Part, ...]
    choices: tuple[Choice, ...]


def lay_out(messages: Sequence[JsonObject], lists: Lists) -> Layout:
    pieces: list[tuple[Part, bool]] = []
    choices: tuple[Choice, ...] = ()
    for message in messages:
        for part in _parts(message):
            own = numbered((button for button in part.buttons if button.get("payload")), len(choices) + 1)
            choices += own
            text = "\n".join([part.text, *link_lines(part.buttons)]).strip()
            pieces.append((replace(part, text=text, choices=own), bool(message.get(NUMBERED))))
    listed = bool(choices) and lists(choices)
    parts = (_listing(part, itemised) if listed else part for part, itemised in pieces)
    parts = (replace(part, text=WORDING["buttons"]) if part.choices and not part.text else part for part in parts)
    return Layout(tuple(part for part in parts if part.text or part.image or part.native), choices)


def _parts(message: JsonObject) -> Iterator[Part]:
    """In the order in which Rasa's own connectors send them."""
    buttons = (*message.get("buttons", ()), *message.get("quick_replies", ()))
    yield Part(str(message.get("text") or ""), buttons=buttons)
    if message.get("custom") and not data_of(message):
        yield Part(native={"custom": message["custom"]})
    yield Part(image=str(message.get("image") or ""))
    if message.get("attachment"):
        yield Part(native={"attachment": message["attachment"]})
    for card in message.get("elements", ()):
        if "title" in card or card.get("buttons"):
            text = f"{card.get('title', '')}\n{card.get('subtitle') or ''}"
            yield Part(image=str(card.get("image_url") or ""))
            yield Part(text, buttons=tuple(card.get("buttons") or ()))
        else:
            yield Part(native={"elements": [card]})


def _listing(part: Part, itemised: bool) -> Part:
    """With each option that the text does not number already."""
    text = f"\n{part.text}\n"
    missing = [c.label for c in part.choices if (f"\n{c.number}. " if itemised else f"\n{c.label}\n") not in text]
    if not missing:
        return part
    # A quotation may end in a numbered list of its own.
    heading = [WORDING["choose"]] if len(missing) == len(part.choices) else []
    return replace(part, text="\n".join([part.text, *heading, *missing]).strip())

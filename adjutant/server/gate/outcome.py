"""What a turn comes to: the messages that a channel shows, and the one REPLY that stands for them all."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from rasa.core.channels.channel import OutputChannel

from adjutant.datafiles import read_yaml
from adjutant.reply import Option, Reply
from adjutant.server.http import metrics
from adjutant.server.office.desk import Caller
from adjutant.server.replies import JsonObject, data_of, readable

_CONTENT = ("text", "buttons", "quick_replies", "image", "attachment", "elements", "custom")
_WORDING = read_yaml(Path(__file__).parents[1] / "wording.yml")


class BufferedOutput(OutputChannel):
    """Keeps a turn's messages back until the turn is stored, so that whatever a user has seen survives a crash."""

    def __init__(self, channel: str, caller: Caller | None = None) -> None:
        self._channel = channel
        self.caller = caller  # from a connector that can also send a later reply
        self.messages: list[JsonObject] = []
        self.turn_id: int | None = None  # told to a connector that gathers a turn in one of these
        self.logged: str | None = None  # and so is the user's message, as the log keeps it

    def name(self) -> str:
        return self._channel

    async def send_response(self, recipient_id: str, message: JsonObject) -> None:
        content = {key: message[key] for key in _CONTENT if message.get(key)}
        # Rasa's connectors expect a text wherever there are buttons.
        self.messages.append(({"text": ""} if content.keys() & {"buttons", "quick_replies"} else {}) | content)


@dataclass(frozen=True)
class Outcome:
    """`messages` is what any channel can show, and is empty only in a silent turn; `reply` is the turn's REPLY."""

    messages: tuple[JsonObject, ...]
    reply: dict[str, Any]
    turn_id: int | None = None  # None when the turn is not in the log
    reason: str | None = None  # a key of wording.yml, when the gate itself replied
    logged: bool = False  # `reply` is an earlier one, as the log keeps it
    text: str | None = None  # the user's message as the log keeps it
    reminding: bool = False  # the turn scheduled or cancelled a reminder

    @classmethod
    def of(cls, reply: Reply) -> "Outcome":
        return cls((readable(reply),) if reply.text else (), reply.as_json())

    @classmethod
    def of_messages(cls, messages: Sequence[JsonObject]) -> "Outcome":
        """With the last REPLY that an action sent. A response from domain.yml has none of its own."""
        shown = tuple(message for message in messages if message and not data_of(message))
        if shown and (replies := [data for message in messages if (data := data_of(message))]):
            return cls(shown, replies[-1])
        return cls(shown, Reply.plain("chat", _text_of(shown)).as_json() | {"options": _options_of(shown)})

    def adding(self, **fields: Any) -> "Outcome":
        return replace(self, reply=self.reply | fields)

    def reworded(self, reply: dict[str, Any]) -> "Outcome":
        """With another REPLY, also in the message that shows it. A project's further messages stay."""
        shown = readable(Reply.plain(reply["kind"], reply["text"], tuple(Option(**each) for each in reply["options"])))
        messages = tuple(shown if m.get("text") == self.reply["text"] else m for m in self.messages)
        return replace(self, messages=messages, reply=reply)

    def whole(self) -> "Outcome":
        """With what was said round an action's REPLY put into it, such as a form's question after an answer."""
        texts = [message.get("text") for message in self.messages]
        if len(texts) < 2 or self.reply["text"] not in texts or self.reply["text"] == _text_of(self.messages):
            return self
        place = texts.index(self.reply["text"])
        before, after = self.messages[:place], self.messages[place + 1 :]
        return self.adding(
            text=_text_of(self.messages),
            message=self.reply["message"] or ("" if self.reply["passages"] else self.reply["text"]),
            options=[*_options_of(before), *self.reply["options"], *_options_of(after)],
            foreword=_text_of(before) or None,
            afterword=_text_of(after) or None,
        )


def refusal(reason: str, **details: int) -> Outcome:
    metrics.REFUSALS.labels(reason).inc()
    reply = Reply.plain("chat" if reason == "empty" else "error", _WORDING[reason].format(**details))
    return replace(Outcome.of(reply), reason=reason).adding(reason=reason)


def buttons_of(message: JsonObject) -> list[JsonObject]:
    """In the order in which every channel numbers them."""
    on_cards = [button for card in message.get("elements") or () for button in card.get("buttons") or ()]
    return [*(message.get("buttons") or ()), *(message.get("quick_replies") or ()), *on_cards]


def link_lines(buttons: Iterable[JsonObject]) -> list[str]:
    """A button that only opens an address is shown as a line of text."""
    return [f"{b.get('title', '')} {b['url']}" for b in buttons if b.get("url") and not b.get("payload")]


def _options_of(messages: Sequence[JsonObject]) -> list[JsonObject]:
    buttons = [button for message in messages for button in buttons_of(message) if button.get("payload")]
    # YAML reads `title: 2` as a number.
    return [vars(Option(str(button.get("title", "")), str(button["payload"]))) for button in buttons]


def _text_of(messages: Sequence[JsonObject]) -> str:
    return "\n".join(str(line) for message in messages for line in _lines(message) if line)


def _lines(message: JsonObject) -> Iterator[object]:
    """Pictures and links become their addresses."""
    yield from (message.get("text"), message.get("image"))
    yield from (card.get(key) for card in message.get("elements") or () for key in ("title", "subtitle"))
    yield from link_lines(buttons_of(message))

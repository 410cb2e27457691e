"""A running assistant, spoken to over REST as a user would."""

import secrets
from dataclasses import dataclass, field, fields
from typing import Any, TypeVar

import requests

from adjutant.errors import AdjutantError
from adjutant.reply import Option, Passage, Reply

T = TypeVar("T", Option, Passage, Reply)
# The assistant would refuse these messages too.
_OF_THE_MESSAGE = ("empty", "too_long")


@dataclass(frozen=True)
class Conversation:
    """What one sender has said so far."""

    sender: str = field(default_factory=lambda: secrets.token_hex(16))
    said: tuple[str, ...] = ()


class RunningAssistant:
    """Has the `hear` of an Assistant, so that one set of trials measures either."""

    def __init__(self, url: str, token: str | None = None) -> None:
        self._url = url.rstrip("/") + "/webhooks/rest/webhook"
        self._http = requests.Session()
        self._http.trust_env = False  # a proxy would take the questions off the machine, and add to the time
        self._http.headers.update({"Authorization": f"Bearer {token}"} if token else {})
        self._latest: Conversation | None = None

    def hear(self, text: str, before: Conversation | None = None) -> tuple[Reply, Conversation]:
        """The server cannot take a turn back, so an earlier point of a conversation is reached by saying it again."""
        if before is None or before != self._latest:
            said, before = before.said if before else (), Conversation()
            for earlier in said:
                self._send(before.sender, earlier)
            before = Conversation(before.sender, said)
        self._latest = Conversation(before.sender, (*before.said, text))
        return self._send(before.sender, text), self._latest

    def _send(self, sender: str, text: str) -> Reply:
        try:
            response = self._http.post(self._url, json={"sender": sender, "message": text}, timeout=60)
            response.raise_for_status()
            messages = response.json()
        except requests.RequestException as error:
            raise AdjutantError(
                f"{self._url} did not answer ({error}). Give the address that `adjutant serve` printed, "
                "and its ADJUTANT_REST_TOKEN if it has one."
            ) from error
        replies = [message["custom"]["data"] for message in messages if "data" in message.get("custom", {})]
        if not replies:  # a response of the project's own
            return Reply.plain("chat", "\n".join(message.get("text", "") for message in messages))
        reply = replies[-1]
        if (reason := reply.get("reason")) not in (None, *_OF_THE_MESSAGE):
            raise AdjutantError(
                f"The server replied `{reason}` in the assistant's place, so the figures would be wrong. "
                "docs/serving.md says what that means. Remove the cause, and try again."
            )
        passages = tuple(_known(Passage, passage) for passage in reply.get("passages") or ())
        options = tuple(_known(Option, option) for option in reply.get("options") or ())
        return _known(Reply, reply | {"passages": passages, "options": options})


def _known(kind: type[T], values: dict[str, Any]) -> T:
    """A later version may add fields."""
    return kind(**{each.name: values[each.name] for each in fields(kind) if each.name in values})

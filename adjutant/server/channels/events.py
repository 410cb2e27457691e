"""What a messaging platform's webhook asks of the assistant."""

import re
import time
from dataclasses import dataclass, field
from typing import Literal

# For how many seconds an answer is still worth sending.
PATIENCE = 3600


@dataclass(frozen=True)
class Event:
    """One message, tap or greeting that calls for an answer, or the taking back of a message."""

    id: str  # the same when the platform delivers it again
    sender: str  # whose conversation it is: in a group, "CHAT USER", so that each member has their own
    chat: str  # where the answer goes: in a thread or topic, "CHAT/THREAD"
    # An `option` means nothing unless it is on offer to this sender. The last three are keys of wording.yml.
    kind: Literal["text", "voice", "option", "unsend", "welcome", "only_text", "ask_by_reply"]
    text: str = ""
    in_group: bool = False
    member: str | None = None  # in a group, the `sender` of the same user's private chat
    message: str | None = None  # names the message, where its user can take it back
    token: str | None = None  # what the platform wants back with the answer
    token_expires: float = 0  # when the platform may begin to refuse the token for its age
    edited: bool = False  # the message has come before, perhaps with other words
    recording: str | None = None  # of a `voice`: what to fetch it by, unless the platform does not hold it
    seconds: float = 0  # and its length and its size in bytes, where the platform states them
    size: int = 0
    received: float = field(default_factory=time.time)

    @property
    def reader(self) -> str:
        """The sender, whichever thread of the chat they write in."""
        return re.sub(r"/\S+(?= )", "", self.sender)

    @property
    def seconds_left(self) -> float:
        return self.received + PATIENCE - time.time()

"""What a messaging platform's webhook asks of the assistant."""

import time
from dataclasses import dataclass, field
from typing import Literal

# For how many seconds an answer is still worth sending.
PATIENCE = 3600


@dataclass(frozen=True)
class Event:
    """One message, tap or greeting that calls for an answer, or the taking back of a message."""

    id: str  # the same when the platform delivers it again
    sender: str  # whose conversation it is: in a group, each member has their own
    chat: str  # where the answer goes
    kind: Literal["text", "welcome", "only_text", "unsend"]  # the middle two are keys of wording.yml
    text: str = ""
    in_group: bool = False
    member: str | None = None  # in a group, the `sender` of the same user's private chat
    message: str | None = None  # names the message, where its user can take it back
    token: str | None = None  # what the platform wants back with the answer
    token_expires: float = 0  # when the platform may begin to refuse the token for its age
    received: float = field(default_factory=time.time)

    @property
    def seconds_left(self) -> float:
        return self.received + PATIENCE - time.time()

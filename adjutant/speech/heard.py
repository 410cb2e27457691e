"""What a recording comes to: text with confidences, or the reason why there is none."""

from dataclasses import dataclass
from typing import Any, Literal


@dataclass(frozen=True)
class Word:
    """A stretch of the text, and the probability that it was heard rightly."""

    text: str
    confidence: float


@dataclass(frozen=True)
class Heard:
    """`words` spell `text`, which is in Traditional characters and is not masked."""

    text: str
    confidence: float
    words: tuple[Word, ...]

    @property
    def metadata(self) -> dict[str, Any]:
        """What a message carries to the dialogue manager's register."""
        words = [{"text": word.text, "confidence": word.confidence} for word in self.words]
        return {"asr_confidence": self.confidence, "asr_words": words}


class NoWordsError(Exception):
    """The recording itself gives no text."""

    def __init__(self, reason: Literal["silence", "unreadable", "too_long"]) -> None:
        super().__init__(reason)
        self.reason = reason

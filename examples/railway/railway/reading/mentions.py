"""Finding values in a message, one kind after another."""

import re
from dataclasses import dataclass, replace

from adjutant.text.normalise import fold_aligned

STATION, DAY_MARK, HOUR_MARK, OTHER = "■▲●◆"
CORRECTION, UNCLEAR_CORRECTION = "↺↻"
VALUE_MARKS = STATION + DAY_MARK + HOUR_MARK + OTHER
GUESSED = 0.5  # under the register's threshold, so the assistant confirms it
_REACH = 8
_WORDS = re.compile(rf"[a-z0-9]{{1,16}}|\w{{1,{_REACH}}}")
_LAST_WORDS = re.compile(r"\w+$")


@dataclass(frozen=True)
class Mention:
    """A value that a message gives for one name of the register, and where it does so."""

    name: str
    value: str
    start: int  # in the message as written
    end: int
    confidence: float = 1.0

    def moved(self, by: int) -> "Mention":
        return replace(self, start=self.start + by, end=self.end + by)


class Scan:
    """The folded message, with each value that has been found blotted out by the mark of its kind.

    The marks keep 週五十點 from being read twice, and let a pattern ask what kind of thing stands beside it.
    """

    def __init__(self, message: str) -> None:
        self._aligned = fold_aligned(message)
        self.text = self.folded = self._aligned.text

    def take(self, pattern: re.Pattern[str], mark: str) -> list[re.Match[str]]:
        matches = list(pattern.finditer(self.text))
        self.text = pattern.sub(lambda match: mark * len(match[0]), self.text)
        return matches

    def blot(self, start: int, end: int, mark: str) -> None:
        self.text = self.text[:start] + mark * (end - start) + self.text[end:]

    def free_span(self, start: int, end: int) -> tuple[int, int] | None:
        """Where a part of the message as written stands in the folded text, unless a value has been found there."""
        places = [place for place, written in enumerate(self._aligned.starts) if start <= written < end]
        if not places or any(self.text[place] in VALUE_MARKS for place in places):
            return None
        return places[0], places[-1] + 1

    def before(self, span: tuple[int, int], cue: re.Pattern[str]) -> bool:
        """Whether the cue, which ends in `$`, stands just before the span."""
        return bool(cue.search(self.text[max(span[0] - 12, 0) : span[0]]))

    def after(self, span: tuple[int, int], cue: re.Pattern[str]) -> bool:
        return bool(cue.match(self.text, span[1]))

    def clause(self, span: tuple[int, int]) -> tuple[int, int]:
        """The span, with the words on either side as far as a pause or another value."""
        head, tail = _LAST_WORDS.search(self.text, max(span[0] - _REACH, 0), span[0]), _WORDS.match(self.text, span[1])
        return head.start() if head else span[0], tail.end() if tail else span[1]

    def written(self, span: tuple[int, int]) -> tuple[int, int]:
        """Where a part of the folded text stands in the message as written."""
        return self._aligned.span(*span)

    def mention(self, name: str, value: str, span: tuple[int, int], confidence: float = 1.0) -> Mention:
        return Mention(name, value, *self.written(span), confidence)

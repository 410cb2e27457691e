"""Going through the export's JSON a regulation at a time. Parsed whole, it would take four times its size."""

import json
import re
from collections.abc import Iterator
from io import TextIOWrapper
from typing import IO, Any

from adjutant.library.readers.limits import RECORD

_FILLED = re.compile(r"\S")
_DECODER = json.JSONDecoder()


def members(file: IO[bytes]) -> Iterator[tuple[str, Any]]:
    """Those of the outermost object, if it is one. A list comes as its key with each of its items in turn."""
    encoding = json.detect_encoding(file.read(4))
    file.seek(0)
    source = _Source(TextIOWrapper(file, encoding))
    for _ in source.between("{", "}") if source.peek() == "{" else ():
        key = source.value()
        source.take(":")
        for _ in source.between("[", "]") if source.peek() == "[" else range(1):
            yield key, source.value()
    if source.has_begun and source.peek():
        raise ValueError("something follows its end")


class _Source:
    """Keeps a whole regulation's length of text ahead, so that the standard decoder can take one value of it."""

    def __init__(self, file: IO[str]) -> None:
        self._file, self._text, self._at = file, "", 0
        self._is_all_read = self.has_begun = False

    def peek(self) -> str:
        """The next character that is no space, or nothing at the end."""
        while True:
            self._at = filled.start() if (filled := _FILLED.search(self._text, self._at)) else len(self._text)
            if self._is_all_read or len(self._text) - self._at > RECORD.most:
                return self._text[self._at : self._at + 1]
            more = self._file.read(RECORD.most)
            self._text, self._at, self._is_all_read = self._text[self._at :] + more, 0, not more

    def take(self, mark: str) -> None:
        if (found := self.peek()) != mark:
            raise ValueError(f"{found or 'its end'} stands where {mark} should")
        self._at, self.has_begun = self._at + 1, True

    def between(self, opening: str, closing: str) -> Iterator[None]:
        """Stops at each item, which the caller reads."""
        self.take(opening)
        if self.peek() != closing:
            yield
        while self.peek() != closing:
            self.take(",")
            yield
        self.take(closing)

    def value(self) -> Any:
        self.peek()
        start = self._at
        try:
            value, self._at = _DECODER.raw_decode(self._text, start)
        except json.JSONDecodeError as error:
            # It may only have run past the text in hand.
            is_cut = error.msg.startswith("Unterminated") and not self._is_all_read
            RECORD.check((len(self._text) if is_cut else error.pos + 6) - start)
            raise ValueError(f"{error.msg}: {self._text[error.pos : error.pos + 40]!r}") from error
        RECORD.check(self._at - start)
        return value

"""Finding the names of the library's documents in a text. Nothing here is trained."""

import re
from collections.abc import Iterable

from adjutant.text.normalise import normalise, normalise_aligned
from adjutant.understanding.parse import Entity

DOCUMENT = "document"
_KEPT = re.compile(r"[^\W_]")
# The Ministry of Justice adds a remark to some names, as in 某某辦法（民國90年訂定）, which nobody types.
_REMARK = re.compile(r"[(（][^()（）]*[)）]\s*$")
# A file called 請假.docx does not make every 請假 a citation.
_SHORTEST = 3
_TWO_CHARACTER_LAW = re.compile(".法")


def _key(name: str) -> str:
    return "".join(_KEPT.findall(normalise(name)))


class DocumentNames:
    """Matches whatever the script, width, numerals, spacing or punctuation. The longest name wins."""

    def __init__(self, names: Iterable[str]) -> None:
        keys = {_key(form) for name in names for form in {name, _REMARK.sub("", name)}}
        self._keys = {key for key in keys if len(key) >= _SHORTEST or _TWO_CHARACTER_LAW.fullmatch(key)}
        lengths: dict[str, set[int]] = {}
        for key in self._keys:
            lengths.setdefault(key[:2], set()).add(len(key))
        self._lengths = {opening: sorted(sizes, reverse=True) for opening, sizes in lengths.items()}

    def find(self, text: str) -> list[Entity]:
        aligned = normalise_aligned(text)
        kept = [match.start() for match in _KEPT.finditer(aligned.text)]
        squeezed = "".join(aligned.text[i] for i in kept)
        found = []
        at = 0
        while at < len(squeezed):
            pieces = (squeezed[at : at + length] for length in self._lengths.get(squeezed[at : at + 2], ()))
            name = next((piece for piece in pieces if piece in self._keys), "")
            if name:
                start, end = aligned.span(kept[at], kept[at + len(name) - 1] + 1)
                found.append(Entity(DOCUMENT, text[start:end], start, end))
            at += len(name) or 1
        return found

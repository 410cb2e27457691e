"""A speaker's corrections within one message, as in 八點，啊不是，九點."""

import re
from collections.abc import Sequence

from adjutant.text.patterns import folded_pattern
from railway.reading.mentions import CORRECTION, GUESSED, UNCLEAR_CORRECTION, VALUE_MARKS, Scan
from railway.wording import pattern, phrase

_VALUE = re.compile(f"[{VALUE_MARKS}]")
_CLEAR = pattern("correction")
# In 啊不是台北，是板橋 it only denies.
_UNCLEAR = folded_pattern(rf"{phrase('unclear_correction')}(?![從到去]?[{VALUE_MARKS}]+,?是)")
_WITHDRAWN, _REPLACED = folded_pattern(phrase("withdrawn") + "$"), pattern("replaced")
_LEADS_UP = re.compile(f"([{CORRECTION}{UNCLEAR_CORRECTION}])[^{VALUE_MARKS}{CORRECTION}{UNCLEAR_CORRECTION}]{{0,6}}$")


def take_corrections(scan: Scan) -> None:
    """Marks the words that take a value back. The values must have been found, since one has to come before them."""
    if first := _VALUE.search(scan.text):
        for words, mark in ((_CLEAR, CORRECTION), (_UNCLEAR, UNCLEAR_CORRECTION)):
            for match in words.finditer(scan.text, first.end()):
                scan.blot(match.start(), match.end(), mark)


def taken_back(scan: Scan, span: tuple[int, int]) -> bool:
    """As 台北 is in 不是台北 and in 台北改成板橋."""
    return scan.before(span, _WITHDRAWN) or scan.after(span, _REPLACED)


def opens_correction(scan: Scan, start: int) -> float:
    """How surely the value that begins here is put in the place of an earlier one: 0 if it is not."""
    match = _LEADS_UP.search(scan.text, max(start - 8, 0), start)
    return 0.0 if not match else 1.0 if match[1] == CORRECTION else GUESSED


def correction_between(scan: Scan, earlier: tuple[int, int], later: tuple[int, int]) -> bool:
    return any(mark in scan.text[earlier[1] : later[0]] for mark in (CORRECTION, UNCLEAR_CORRECTION))


def uncorrected(scan: Scan, matches: Sequence[re.Match[str]]) -> list[re.Match[str]]:
    """Values of one kind, without those that the next of them corrects."""
    following = zip(matches, [*matches[1:], None], strict=False)
    return [one for one, other in following if not (other and correction_between(scan, one.span(), other.span()))]

"""Warnings for whoever imports a file: what was not read, or not with certainty, and where.

A reader words each kind in its own module, with the cause and the next step, and returns it with its places:

    _PICTURE = Caution("picture", "{places}: nothing was read. Run OCR.", "{places}是圖片，沒有收錄。請先做文字辨識。")
    Contents(document, articles, warnings=_PICTURE.at(pages([2, 3, 7])))
"""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from itertools import groupby

_MOST_NAMED = 20


@dataclass(frozen=True)
class Place:
    """Somewhere in a file, in the words of the command line and of the console."""

    english: str
    chinese: str


@dataclass(frozen=True)
class Caution:
    """A warning in the words of the command line and of the console. `{places}` in them is filled by `at`."""

    kind: str
    english: str
    chinese: str

    def at(self, *places: Place | None) -> tuple["Caution", ...]:
        """This warning with its places, or none if there are none. Results can be added together."""
        if not (found := [place for place in places if place]):
            return ()
        english, chinese = "; ".join(p.english for p in found), "；".join(p.chinese for p in found)
        english, chinese = self.english.replace("{places}", english), self.chinese.replace("{places}", chinese)
        return (replace(self, english=english, chinese=chinese),)


def pages(numbers: Iterable[int]) -> Place | None:
    return _numbered(numbers, "page", "頁")


def lines(numbers: Iterable[int]) -> Place | None:
    return _numbered(numbers, "line", "行")


def rows(numbers: Iterable[int], of_sheet: str = "") -> Place | None:
    place = _numbered(numbers, "row", "列")
    if not (place and of_sheet):
        return place
    return Place(f"{place.english} of {sheet(of_sheet).english}", f"{sheet(of_sheet).chinese}{place.chinese}")


def sheet(name: str) -> Place:
    return Place(f"sheet {name}", f"工作表「{name}」")


def quoted(texts: Iterable[str]) -> Place | None:
    """By the opening words of the first few, where there are no pages or row numbers to give."""
    found = list(dict.fromkeys(filter(None, (" ".join(text.split()) for text in texts))))
    if not found:
        return None
    named, more = [f"「{text[:24]}{'…' * (len(text) > 24)}」" for text in found[:5]], len(found[5:])
    return Place(
        ", ".join(named) + (f" and {more} more" if more else ""),
        "、".join(named) + (f"等 {len(found)} 處" if more else ""),
    )


def _numbered(numbers: Iterable[int], english: str, chinese: str) -> Place | None:
    """Such as `pages 2-4, 7`."""
    if not (found := sorted(set(numbers))):
        return None
    runs = [[n for _, n in run] for _, run in groupby(enumerate(found), lambda pair: pair[1] - pair[0])]
    named = [f"{run[0]}-{run[-1]}" if run[1:] else str(run[0]) for run in runs[:_MOST_NAMED]]
    more = sum(map(len, runs[_MOST_NAMED:]))
    return Place(
        f"{english}{'s' if found[1:] else ''} {', '.join(named)}" + (f" and {more} more" if more else ""),
        f"第 {'、'.join(named)} {chinese}" + (f"等 {len(found)} {chinese}" if more else ""),
    )

"""What a page draws, in points from its top left corner."""

from bisect import bisect_left
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import TypeVar

_Shape = TypeVar("_Shape", bound="Box")


@dataclass(frozen=True, slots=True)
class Box:
    """A rectangle. A rule is a thin one."""

    left: float
    top: float
    right: float
    bottom: float
    order: int = 0  # when the file draws it
    lightness: float = 0  # 0 is black and 1 is white

    @property
    def width(self) -> float:
        return self.right - self.left

    @property
    def height(self) -> float:
        return self.bottom - self.top

    @property
    def x(self) -> float:
        return (self.left + self.right) / 2

    @property
    def y(self) -> float:
        return (self.top + self.bottom) / 2

    def holds(self, other: "Box") -> bool:
        """Whether the other's centre is inside."""
        return self.left <= other.x < self.right and self.top <= other.y < self.bottom

    def meets(self, other: "Box", slack: float = 0) -> bool:
        across = self.left - slack < other.right and other.left - slack < self.right
        return across and self.top - slack < other.bottom and other.top - slack < self.bottom


@dataclass(frozen=True, slots=True)
class Glyph(Box):
    """One character. A struck one has no text, and keeps its place so that its line keeps its shape."""

    text: str = ""
    size: float = 0
    descent: float = 0  # of its box below the baseline
    turn: int = 0  # quarter turns clockwise that set it upright

    @property
    def baseline(self) -> float:
        return self.bottom - self.descent


class Glyphs:
    """A page's glyphs, found by place without a pass over them all."""

    def __init__(self, glyphs: Iterable[Glyph]) -> None:
        self._glyphs = sorted(glyphs, key=lambda glyph: glyph.y)
        self._heights = [glyph.y for glyph in self._glyphs]

    def within(self, box: Box, above: float = 0, below: float = 0) -> list[Glyph]:
        """Those whose centre is in the box, made taller by `above` and `below`."""
        start, end = (bisect_left(self._heights, y) for y in (box.top - above, box.bottom + below))
        return [glyph for glyph in self._glyphs[start:end] if box.left <= glyph.x < box.right]


def around(boxes: Iterable[Box]) -> Box:
    left, top, right, bottom, order = zip(*((b.left, b.top, b.right, b.bottom, b.order) for b in boxes), strict=True)
    return Box(min(left), min(top), max(right), max(bottom), min(order))


def turned(shapes: Iterable[_Shape], turns: int, page: Box) -> list[_Shape]:
    """Where they are once the page has been given so many quarter turns clockwise."""
    result, width, height = list(shapes), page.right, page.bottom
    for _ in range(turns):
        result = [replace(s, left=height - s.bottom, top=s.left, right=height - s.top, bottom=s.right) for s in result]
        width, height = height, width
    return result


def usual_turn(glyphs: Iterable[Glyph]) -> int:
    turns = Counter(glyph.turn for glyph in glyphs)
    return max(sorted(turns), key=turns.__getitem__, default=0)
